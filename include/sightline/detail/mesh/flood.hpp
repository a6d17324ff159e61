#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/pair.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// A small set of triangles, on the stack.
class FewTriangles {  // NOLINT(*-member-init): its items are written before they are read
 public:
  static constexpr std::size_t most = 96;

  /// Whether it is new. There is room for it.
  bool add(Index corner) {
    const Index triangle = corner / 3;
    const std::uint64_t bit = std::uint64_t{1} << triangle % 64;
    if ((hashes_ & bit) != 0 && std::find(items_.data(), &items_[count_], triangle) != &items_[count_]) return false;
    hashes_ |= bit;
    items_[count_++] = triangle;
    return true;
  }

  bool is_full() const { return count_ == most; }

 private:
  std::array<Index, most + 1> items_;
  std::size_t count_ = 0;
  std::uint64_t hashes_ = 0;
};

/// Spreads from a triangle over the edges that a convex shape touches, breadth first. Returns false if it gives up,
/// because that takes too many triangles.
///
/// `place_of(point)` gives a vertex in the terms in which `touches(place, place)` tests an edge. The shape may shrink
/// on the way. `visit(wall)` is called, perhaps twice, for each wall on an edge that it touches.
template <typename T, typename PlaceOf, typename Touches, typename Visit>
SIGHTLINE_DETAIL_HOT bool flood(const Mesh<T>& mesh, Index start, const PlaceOf& place_of, const Touches& touches,
                                const Visit& visit) {
  using M = Mesh<T>;
  struct Edge {
    Pair right;
    Pair left;
    Index neighbor;
  };
  std::array<Edge, 2 * FewTriangles::most + 2> queue;  // NOLINT(*-member-init): written before it is read
  Edge* past = queue.data();
  // Whether an edge is touched is a coin toss, so it is written and then counted or not.
  const auto push = [&](Pair right, Pair left, Index neighbor) {
    *past = {right, left, neighbor};
    past += std::size_t{touches(right, left)};
  };
  FewTriangles entered;
  entered.add(start);
  const Index first = start / 3 * 3;
  const std::array places{place_of(mesh.position(first)), place_of(mesh.position(first + 1)),
                          place_of(mesh.position(first + 2))};
  for (Index i = 0; i < 3; ++i) push(places[i], places[(i + 1) % 3], mesh.corners[first + i].onward[M::left]);
  for (const Edge* next = queue.data(); next != past; ++next) {
    Index neighbor = next->neighbor;
    if (M::is_constrained(neighbor)) {
      if (neighbor == none) continue;
      mesh.find_wall(neighbor, [&](Index wall) { return visit(wall), false; });
      neighbor = mesh.through(neighbor);
    }
    if (entered.is_full()) return false;
    if (!entered.add(neighbor)) continue;
    const Pair apex = place_of(mesh.position(neighbor));
    push(next->right, apex, mesh.corners[neighbor].onward[M::right]);
    push(apex, next->left, mesh.corners[neighbor].onward[M::left]);
  }
  return true;
}

}  // namespace sightline::detail
