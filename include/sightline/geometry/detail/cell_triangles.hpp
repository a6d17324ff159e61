#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Turns the cells of a mesh that are not hidden into counter-clockwise triangles.
class CellTriangles {
 public:
  /// Numbers the points that are in use from `first`, adds their triangles to `indices`, and returns the next number.
  /// `write(point, number)` is called for the other points too, with a number that is given again or returned.
  template <typename Write>
  Index build(const CellMesh& mesh, Index first, Scratch<std::uint32_t>& indices, const Write& write) {
    Index* const places = mark_points_in_use(mesh);
    for (Index point = 0, count = mesh.point_count(); point < count; ++point) {
      write(point, first);
      first += std::exchange(places[point], first);
    }
    add_triangles(mesh, indices);
    return first;
  }

  /// The number of a point that is in use.
  Index place_of(Index point) const { return places_[point]; }

  /// The edges of those cells that have a tag.
  std::span<const Index> tagged_edges() const { return tagged_.items(); }

 private:
  struct Corner {
    std::uint32_t distance;  ///< From the first of its cell, as bits that rise with it.
    Index place;
    Index edge;
  };

  struct Ring {
    Index count;
    Index end;  ///< The furthest of its true corners that is no neighbour of the first.
  };

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index* mark_points_in_use(const CellMesh& mesh) {
    places_.clear();
    Index* const places = places_.extend(mesh.point_count());
    std::fill_n(places, mesh.point_count(), 0);
    tagged_.clear();
    Index* tagged = tagged_.room_for(mesh.edge_count() + 1);
    for (Index edge = 0, count = mesh.edge_count(); edge < count; ++edge) {
      const CellMesh::HalfEdge own = mesh[edge];
      if (mesh.cell(own.cell).is_hidden) [[unlikely]] {
        continue;
      }
      places[own.from] = 1;
      *tagged = edge;
      tagged += std::size_t{own.tag != none};
    }
    tagged_.end_at(tagged);
    for (const CellMesh::UncutFan& fan : mesh.uncut_fans()) std::fill(places + fan.first, places + fan.last, 1);
    return places;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_triangles(const CellMesh& mesh,
                                                                    Scratch<std::uint32_t>& indices) {
    std::size_t most = mesh.edge_count() - 2 * std::size_t{mesh.cell_count()};
    for (const CellMesh::UncutFan& fan : mesh.uncut_fans()) most += fan.last - fan.first;
    std::uint32_t* next = indices.room_for(3 * most);
    ring_.room_for(mesh.edge_count());
    const bool is_large = mesh.edge_count() >= 1 << 16;
    if (is_large) order_cells(mesh);
    for (Index i = 0, count = mesh.cell_count(); i < count; ++i) {
      const CellMesh::Cell& cell = mesh.cell(is_large ? order_[i] : i);
      if (!cell.is_hidden) next = add_cell(mesh, cell.edge, next);
    }
    for (const CellMesh::UncutFan& fan : mesh.uncut_fans()) {
      const Index apex = places_[fan.apex];
      for (Index point = places_[fan.first], last = places_[fan.last]; point < last; ++point)
        next = add(apex, point, point + 1, next);
    }
    indices.end_at(next);
  }

  /// A mesh that outgrows the cache is read by each cell's newest edge, since cells that were cut together share
  /// memory.
  SIGHTLINE_DETAIL_NOINLINE void order_cells(const CellMesh& mesh) {
    Index* next = order_.room_for(mesh.cell_count()) + mesh.cell_count();
    is_ordered_.assign(mesh.cell_count(), 0);
    for (Index edge = mesh.edge_count(); edge-- > 0;) {
      if (std::exchange(is_ordered_[mesh[edge].cell], 1) == 0) *--next = mesh[edge].cell;
    }
  }

  static std::uint32_t* add(Index a, Index b, Index c, std::uint32_t* next) {
    next[0] = a;
    next[1] = b;
    next[2] = c;
    return next + 3;
  }

  std::uint32_t* add_cell(const CellMesh& mesh, Index first, std::uint32_t* next) {
    const CellMesh::HalfEdge& own = mesh[first];
    if (mesh[own.next].next == own.previous)
      return add(places_[own.from], places_[mesh[own.next].from], places_[mesh[own.previous].from], next);

    // Many corners lie in a straight side. No triangle is flat if the zip starts and ends at true ones, with some
    // corner between them on each side.
    for (Index edge = first; mesh[edge].is_straight >= mesh[mesh[edge].next].is_straight;) {
      first = edge = mesh[edge].next;
      if (edge == mesh[own.next].previous) break;
    }
    Ring ring = list_corners(mesh, first);
    // From the middle of a long side, the zip would run down one side ahead of the other.
    if (ring.count > 11) ring = list_corners(mesh, ring_[ring.end].edge);
    ring_[ring.end].distance = none;
    const Corner* const last = &ring_[ring.count - 1];
    return zip(&ring_[1], last, add(last->place, ring_[0].place, ring_[1].place, next));
  }

  Ring list_corners(const CellMesh& mesh, Index first) {
    const Real2 start = mesh.start(first);
    Corner* const corners = &ring_[0];
    Index count = 0;
    std::uint64_t farthest = 0;
    mesh.for_each_edge_from(first, [&](Index edge) {
      const std::uint32_t distance = magnitude_bits(static_cast<float>(taxicab(mesh.start(edge) - start)));
      const bool may_end = mesh[edge].is_straight == 0 && mesh[edge].next != first && count > 1;
      farthest = greater(farthest, std::uint64_t{distance & every_bit_if(may_end)} << 32 | count);
      corners[count++] = {distance, places_[mesh[edge].from], edge};
    });
    return {count, clamped<Index>(static_cast<Index>(farthest), 2, count - 2)};
  }

  /// Zips a cell's two sides together, as in a merge of sorted lists.
  static std::uint32_t* zip(const Corner* right, const Corner* left, std::uint32_t* next) {
    for (std::ptrdiff_t count = left - right; count > 1; --count) {
      const auto goes_right = std::size_t{right[1].distance < left[-1].distance};
      next = add(left->place, right->place, choose(goes_right != 0, right + 1, left - 1)->place, next);
      right += goes_right;
      left += goes_right;
      --left;
    }
    return next;
  }

  Scratch<Index> places_;
  Scratch<Index> tagged_;
  Scratch<Corner> ring_;
  Scratch<Index> order_;
  std::vector<std::uint8_t> is_ordered_;
};

}  // namespace sightline::detail
