#pragma once

// The definitions for `adapters/box2d.hpp`, which includes this.

#include <algorithm>
#include <utility>

namespace sightline {

template <typename T>
Status Box2dMirror<T>::sync(const b2World& world) {
  Status status = detail::first_error(mirrored_.scene().status(), detail::validate_tolerance(circle_tolerance_));
  if (status != Status::ok) return status;
  match_bodies(world);
  mirrored_.begin_frame([&](BodyId id) { return body_of(id) != nullptr; });
  for (Entry& entry : entries_) status = detail::first_error(status, update(entry));
  mirrored_.end_frame();
  return status;
}

template <typename T>
BodyId Box2dMirror<T>::id_of(const b2Body* body) const {
  const auto found = serials_.find(body);
  const Entry* const entry = found == serials_.end() ? nullptr : entry_of(found->second);
  return entry != nullptr && mirrored_.is_in_scene(entry->twin) ? entry->twin.id : BodyId{};
}

template <typename T>
b2Body* Box2dMirror<T>::body_of(BodyId id) const {
  const Entry* const entry = entry_of(mirrored_.serial_of(id));
  // Box2D 2.4.1 gives a body's user data only through a pointer that is not const.
  return entry != nullptr && entry->twin.id == id ? const_cast<b2Body*>(entry->body) : nullptr;
}

template <typename T>
auto Box2dMirror<T>::entry_of(std::uint64_t serial) const -> const Entry* {
  const auto is_older = [&](const Entry& entry) { return entry.twin.serial < serial; };
  const auto found = std::partition_point(entries_.begin(), entries_.end(), is_older);
  return found != entries_.end() && found->twin.serial == serial ? &*found : nullptr;
}

template <typename T>
void Box2dMirror<T>::match_bodies(const b2World& world) {
  unmatched_.clear();
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) unmatched_.push_back(body);
  for (Entry& entry : entries_) {
    !unmatched_.empty() && unmatched_.back() == entry.body ? unmatched_.pop_back() : drop(entry);
  }
  // A body that is older than one which stayed has stayed too. The newest have only their shapes to go by.
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    if (entry->body == nullptr) continue;
    form_.describe(*entry->body);
    if (form_.may_follow(entry->form)) break;
    unmatched_.push_back(entry->body);
    drop(*entry);
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.body == nullptr; });
  for (auto body = unmatched_.rbegin(); body != unmatched_.rend(); ++body) {
    const auto twin = mirrored_.new_twin();
    serials_[*body] = twin.serial;
    entries_.push_back({*body, twin});
  }
}

template <typename T>
void Box2dMirror<T>::drop(Entry& entry) {
  mirrored_.remove(entry.twin);
  serials_.erase(std::exchange(entry.body, nullptr));
}

template <typename T>
Status Box2dMirror<T>::update(Entry& entry) {
  const b2Body& body = *entry.body;
  form_.describe(body);
  if (form_ != entry.form) {
    mirrored_.note_new_shape(entry.twin);
    entry.form = detail::Box2dForm(form_);
  }
  if (!form_.blocks_anything()) {
    mirrored_.remove(entry.twin);
    return Status::ok;
  }
  // A sleeping body has not moved unless it was teleported, which does not wake it.
  const b2Transform& pose = body.GetTransform();
  return mirrored_.update(
      entry.twin, [&] { return parts_of(body); }, {point(pose.p), point({pose.q.c, pose.q.s})},
      body.GetType() == b2_staticBody, body.IsEnabled());
}

template <typename T>
std::vector<Part<T>> Box2dMirror<T>::parts_of(const b2Body& body) const {
  std::vector<Part<T>> parts;
  detail::for_each_fixture(body, [&](const b2Fixture& fixture, std::span<const b2Vec2> points, bool is_one_sided) {
    if (!detail::blocks_sight(fixture)) return;
    const b2Shape::Type type = fixture.GetType();
    Part<T>& part = parts.emplace_back(
        Part<T>{.shape = type == b2Shape::e_edge || type == b2Shape::e_chain ? Shape::polyline : Shape::polygon,
                .one_way = is_one_sided,
                .layers = fixture.GetFilterData().categoryBits});
    for (const b2Vec2& vertex : points) part.points.push_back(point(vertex));
    if (type == b2Shape::e_circle) {
      part.points = circle_points<T>({part.points[0], static_cast<T>(fixture.GetShape()->m_radius)}, circle_tolerance_);
    }
  });
  return parts;
}

}  // namespace sightline
