#pragma once

// The definitions for `adapters/box2d.hpp`, which includes this.

#include <algorithm>
#include <utility>

namespace sightline {

// Edges and chains have a skin too. They stay thin, so each solid takes theirs as well as its own.
template <typename T>
Box2dMirror<T>::Box2dMirror(Scene<T>& scene, const Box2dOptions<T>& options)
    : mirrored_(scene, options, 2 * b2_polygonRadius) {}

template <typename T>
Status Box2dMirror<T>::sync(const b2World& world) {
  Status status = mirrored_.status();
  if (status != Status::ok) return status;
  match_bodies(world);
  mirrored_.drop_strays([&](BodyId id) { return body_of(id) != nullptr; });
  for (Mirrored& entry : entries_) status = detail::first_error(status, update(entry));
  mirrored_.end_frame();
  return status;
}

template <typename T>
BodyId Box2dMirror<T>::id_of(const b2Body* body) const {
  const auto found = serials_.find(body);
  const Mirrored* const entry = found == serials_.end() ? nullptr : entry_of(found->second);
  return entry != nullptr && mirrored_.is_in_scene(entry->twin) ? entry->twin.id : BodyId{};
}

template <typename T>
b2Body* Box2dMirror<T>::body_of(BodyId id) const {
  const Mirrored* const entry = entry_of(mirrored_.serial_of(id));
  // Box2D 2.4.1 gives a body's user data only through a pointer that is not const.
  return entry != nullptr && entry->twin.id == id ? const_cast<b2Body*>(entry->body) : nullptr;
}

template <typename T>
auto Box2dMirror<T>::entry_of(std::uint64_t serial) const -> const Mirrored* {
  const auto is_older = [&](const Mirrored& entry) { return entry.twin.serial < serial; };
  const auto found = std::partition_point(entries_.begin(), entries_.end(), is_older);
  return found != entries_.end() && found->twin.serial == serial ? &*found : nullptr;
}

template <typename T>
void Box2dMirror<T>::match_bodies(const b2World& world) {
  unmatched_.clear();
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) unmatched_.push_back(body);
  for (Mirrored& entry : entries_) {
    !unmatched_.empty() && unmatched_.back() == entry.body ? unmatched_.pop_back() : drop(entry);
  }
  // A body that is older than one which stayed has stayed too. The newest have only their shapes to go by.
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    if (entry->body == nullptr) continue;
    detail::describe(*entry->body, form_);
    if (form_.may_follow(entry->twin.form)) break;
    unmatched_.push_back(entry->body);
    drop(*entry);
  }
  std::erase_if(entries_, [](const Mirrored& entry) { return entry.body == nullptr; });
  for (auto body = unmatched_.rbegin(); body != unmatched_.rend(); ++body) {
    const auto twin = mirrored_.new_twin();
    serials_[*body] = twin.serial;
    entries_.push_back({*body, twin});
  }
}

template <typename T>
void Box2dMirror<T>::drop(Mirrored& entry) {
  mirrored_.remove(entry.twin);
  serials_.erase(std::exchange(entry.body, nullptr));
}

template <typename T>
Status Box2dMirror<T>::update(Mirrored& entry) {
  detail::describe(*entry.body, form_);
  mirrored_.set_form(entry.twin, form_);
  // A sleeping body may have been teleported, which does not wake it.
  return mirrored_.update(entry.twin, entry.body->GetTransform(), entry.body->IsEnabled());
}

}  // namespace sightline
