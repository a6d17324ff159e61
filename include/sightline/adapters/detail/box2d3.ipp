#pragma once

// The definitions for `adapters/box2d3.hpp`, which includes this.

#include <cstddef>
#include <span>

namespace sightline {

// The skin is Box2D's linear slop, which it does not publish.
template <typename T>
Box2d3Mirror<T>::Box2d3Mirror(Scene<T>& scene, const Box2dOptions<T>& options, LayersOf layers_of)
    : mirrored_(scene, options, 0.005F * b2GetLengthUnitsPerMeter()),
      layers_of_(layers_of != nullptr ? layers_of : folded_categories) {}

template <typename T>
Status Box2d3Mirror<T>::sync(b2WorldId world) {
  Status status = b2World_IsValid(world) ? mirrored_.status() : Status::invalid_body;
  if (status != Status::ok) return status;
  // A new world gives out the body ids of the one that it replaced.
  for (auto next = entries_.begin(); next != entries_.end();) {
    const b2BodyId body = next++->second.body;
    if (!is_world(world) || !b2Body_IsValid(body)) drop(body);
  }
  if (!is_world(world)) search_ = {};
  world_ = world;

  const auto body_count = static_cast<std::size_t>(b2World_GetCounters(world).bodyCount);
  search_.find(world, shapes_, [&](b2BodyId body) { entry_of(body); }, [&] { return entries_.size() >= body_count; });

  mirrored_.drop_strays([&](BodyId id) { return B2_IS_NON_NULL(body_of(id)); });
  for (auto& [serial, entry] : entries_) status = detail::first_error(status, update(entry));
  mirrored_.end_frame();
  return status;
}

template <typename T>
Status Box2d3Mirror<T>::sync_moves(b2WorldId world) {
  if (!b2World_IsValid(world) || mirrored_.status() != Status::ok || !follows(world)) return sync(world);
  Status status = Status::ok;
  const b2BodyEvents events = b2World_GetBodyEvents(world);
  for (const b2BodyMoveEvent& event : std::span(events.moveEvents, static_cast<std::size_t>(events.moveCount))) {
    if (!b2Body_IsValid(event.bodyId)) {
      drop(event.bodyId);
      continue;
    }
    Mirrored& entry = entry_of(event.bodyId);
    status = detail::first_error(status, mirrored_.is_in_scene(entry.twin) ? place(entry) : update(entry));
  }
  mirrored_.end_frame();
  return status;
}

template <typename T>
Status Box2d3Mirror<T>::sync_body(b2BodyId body) {
  if (mirrored_.status() != Status::ok) return mirrored_.status();
  if (!b2Body_IsValid(body)) {
    drop(body);
    return Status::ok;
  }
  const b2WorldId world = b2Body_GetWorld(body);
  const Status others = follows(world) ? Status::ok : sync(world);
  const Status status = detail::first_error(update(entry_of(body)), others);
  mirrored_.take_in_new_bodies();
  return status;
}

template <typename T>
BodyId Box2d3Mirror<T>::id_of(b2BodyId body) const {
  const auto found = by_body_.find(b2StoreBodyId(body));
  const Mirrored* const entry = found == by_body_.end() ? nullptr : found->second;
  return entry != nullptr && mirrored_.is_in_scene(entry->twin) ? entry->twin.id : BodyId{};
}

template <typename T>
b2BodyId Box2d3Mirror<T>::body_of(BodyId id) const {
  const auto found = entries_.find(mirrored_.serial_of(id));
  return found != entries_.end() && found->second.twin.id == id ? found->second.body : b2BodyId{};
}

template <typename T>
auto Box2d3Mirror<T>::entry_of(b2BodyId body) -> Mirrored& {
  // The slot comes first, so that running out of memory cannot leave a body with two entries.
  Mirrored*& entry = by_body_[b2StoreBodyId(body)];
  if (entry == nullptr) {
    const auto twin = mirrored_.new_twin();
    entry = &entries_.emplace(twin.serial, Mirrored{body, twin}).first->second;
  }
  return *entry;
}

template <typename T>
void Box2d3Mirror<T>::drop(b2BodyId body) {
  const auto found = by_body_.find(b2StoreBodyId(body));
  if (found == by_body_.end()) return;
  if (Mirrored* const entry = found->second) {
    mirrored_.remove(entry->twin);
    entries_.erase(std::uint64_t{entry->twin.serial});
  }
  by_body_.erase(found);
}

template <typename T>
Status Box2d3Mirror<T>::update(Mirrored& entry) {
  detail::describe(entry.body, layers_of_, shapes_, form_);
  mirrored_.set_form(entry.twin, form_);
  return place(entry);
}

template <typename T>
Status Box2d3Mirror<T>::place(Mirrored& entry) {
  // An event's own transform is out of date if the body was teleported after the step.
  return mirrored_.update(entry.twin, b2Body_GetTransform(entry.body), b2Body_IsEnabled(entry.body));
}

}  // namespace sightline
