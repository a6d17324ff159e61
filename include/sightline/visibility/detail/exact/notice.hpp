#pragma once

#include <sightline/scene/detail/wall_index.hpp>

#include <vector>

namespace sightline::detail {

/// Lists the walls that a search comes across, for a caller that wants more than the horizon. By default it does
/// nothing.
template <typename T>
struct Notice {
  std::vector<const Wall<T>*>* list = nullptr;

  void operator()(const Wall<T>& wall) const {
    if (list != nullptr) [[unlikely]] {
      add(*list, wall);
    }
  }

  /// For the walls on an edge of the mesh.
  void on_edge(const WallIndex<T>& walls, Index neighbor) const {
    if (list != nullptr) [[unlikely]] {
      add(*list, walls, neighbor);
    }
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE static void add(std::vector<const Wall<T>*>& to, const Wall<T>& wall) {
    to.push_back(&wall);
  }

  SIGHTLINE_DETAIL_NOINLINE static void add(std::vector<const Wall<T>*>& to, const WallIndex<T>& walls,
                                            Index neighbor) {
    walls.first_on(neighbor, [&](const Wall<T>& wall) { return add(to, wall), false; });
  }
};

}  // namespace sightline::detail
