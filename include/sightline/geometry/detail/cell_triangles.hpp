#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Turns the cells of a mesh that are not hidden into counter-clockwise triangles.
class CellTriangles {
 public:
  /// Afterwards `points()` lists the mesh's points that are in use, and `indices()` counts in that list.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void build(const CellMesh& mesh) {
    places_.clear();
    Index* const places = places_.extend(mesh.point_count());
    std::fill_n(places, mesh.point_count(), 0);
    for (Index edge = 0; edge < mesh.edge_count(); ++edge)
      places[mesh[edge].from] |= Index{!mesh.cell(mesh[edge].cell).is_hidden};
    for (const CellMesh::Fold& fold : mesh.folds()) std::fill(places + fold.first, places + fold.last, 1);

    points_.clear();
    Index* const points = points_.extend(mesh.point_count());
    Index count = 0;
    for (Index point = 0; point < mesh.point_count(); ++point) {
      points[count] = point;
      count += std::exchange(places[point], count);
    }
    points_.retract(mesh.point_count() - count);

    const std::size_t most = std::size_t{mesh.edge_count()} + mesh.point_count();
    indices_.clear();
    std::uint32_t* const first = indices_.extend(3 * most);
    std::uint32_t* next = first;
    ring_.clear();
    ring_.extend(mesh.edge_count());
    for (const Index cell : order_cells(mesh)) {
      if (!mesh.cell(cell).is_hidden) next = add_cell(mesh, mesh.cell(cell).edge, next);
    }
    for (const CellMesh::Fold& fold : mesh.folds()) {
      const Index apex = places[fold.apex];
      for (Index point = places[fold.first], last = places[fold.last]; point < last; ++point)
        next = add(apex, point, point + 1, next);
    }
    indices_.retract(3 * most - static_cast<std::size_t>(next - first));
  }

  std::span<const Index> points() const { return points_.items(); }
  std::span<const std::uint32_t> indices() const { return indices_.items(); }
  /// Where a point that is in use is in `points()`.
  Index place_of(Index point) const { return places_[point]; }

 private:
  struct Corner {
    std::uint32_t distance;  ///< From the first of its cell, as bits that rise with it.
    Index place;
  };

  /// A mesh that outgrows the cache is read by each cell's newest edge, since cells that were cut together share
  /// memory.
  std::span<const Index> order_cells(const CellMesh& mesh) {
    order_.clear();
    Index* next = order_.extend(mesh.cell_count());
    if (mesh.edge_count() < 1 << 16) {
      std::iota(next, next + mesh.cell_count(), 0);
      return order_.items();
    }
    is_ordered_.assign(mesh.cell_count(), 0);
    next += mesh.cell_count();
    for (Index edge = mesh.edge_count(); edge-- > 0;) {
      if (std::exchange(is_ordered_[mesh[edge].cell], 1) == 0) *--next = mesh[edge].cell;
    }
    return order_.items();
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
    const Real2 start = mesh.start(first);
    Corner* past = &ring_[0];
    std::uint64_t farthest = 0;
    mesh.for_each_edge_from(first, [&](Index edge) {
      const std::uint32_t distance = magnitude_bits(static_cast<float>(taxicab(mesh.start(edge) - start)));
      const bool may_end = mesh[edge].is_straight == 0 && mesh[edge].next != first;
      farthest = greater(farthest,
                         std::uint64_t{distance & every_bit_if(may_end)} << 32 | static_cast<Index>(past - &ring_[0]));
      *past++ = {distance, places_[mesh[edge].from]};
    });
    ring_[clamped<std::size_t>(farthest & none, 2, static_cast<std::size_t>(past - &ring_[2]))].distance = none;
    return zip(&ring_[1], past - 1, add(past[-1].place, ring_[0].place, ring_[1].place, next));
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
  Scratch<Index> points_;
  Scratch<std::uint32_t> indices_;
  Scratch<Corner> ring_;
  Scratch<Index> order_;
  std::vector<std::uint8_t> is_ordered_;
};

}  // namespace sightline::detail
