#pragma once

#include <sightline/visibility/polygon.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// The sides of a view's frame, as walls.
template <typename T>
using Borders = std::array<Wall<T>, 4>;

template <typename T>
Borders<T> borders_of(const Outlook<T>& outlook) {
  Borders<T> borders;
  const auto frame = sides_of(outlook.frame);
  const auto bounds = sides_of(outlook.bounds);
  for (std::size_t i = 0; i < 4; ++i) {
    const bool is_bounds = i % 2 == 0 ? frame[i].a.y == bounds[i].a.y : frame[i].a.x == bounds[i].a.x;
    borders[i] = {frame[i], all_layers, 0, 0, Wall<T>::border};
    if (!is_bounds) borders[i].flags |= Wall<T>::clip;
  }
  return borders;
}

template <typename T>
Edge edge_of(const Wall<T>& border) {
  return {(border.flags & Wall<T>::clip) != 0 ? EdgeKind::clip : EdgeKind::bounds};
}

template <typename T>
Edge edge_of(const World<T>& world, const Wall<T>& wall) {
  return (wall.flags & Wall<T>::border) == 0 ? Edge{EdgeKind::wall, world.id_of(wall.body)} : edge_of(wall);
}

}  // namespace sightline::detail
