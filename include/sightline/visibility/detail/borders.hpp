#pragma once

#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/polygon.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// The sides of a view's frame, as walls.
template <typename T>
using Borders = std::array<Wall<T>, 4>;

template <typename T>
Borders<T> borders_of(const CheckedView<T>& checked) {
  Borders<T> borders;
  const auto frame = sides_of(checked.frame);
  const auto bounds = sides_of(checked.bounds);
  for (std::size_t i = 0; i < 4; ++i) {
    const bool is_bounds = i % 2 == 0 ? frame[i].a.y == bounds[i].a.y : frame[i].a.x == bounds[i].a.x;
    borders[i] = Wall<T>::border(frame[i]);
    borders[i].set(Trait::clip, !is_bounds);
  }
  return borders;
}

template <typename T>
Edge edge_of(const Wall<T>& border) {
  return {border.has(Trait::clip) ? EdgeKind::clip : EdgeKind::bounds};
}

template <typename T>
Edge edge_of(const SceneStore<T>& store, const Wall<T>& wall) {
  return wall.has(Trait::border) ? edge_of(wall)
                                 : Edge{EdgeKind::wall, store.id_of(wall.body), wall.part(), wall.number()};
}

}  // namespace sightline::detail
