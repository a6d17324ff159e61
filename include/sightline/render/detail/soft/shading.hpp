#pragma once

#include <sightline/geometry/detail/pair.hpp>
#include <sightline/render/detail/soft/sheet.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace sightline::detail {

/// Gives each point of a sheet its coverage, after cutting the sheet finely enough for straight interpolation to follow
/// the penumbras: along rays from each corner, and across them where a wedge has doubled in width.
///
///                      .  +
///               .  +  `   |
///     corner +  -  + - - -+
///               `  +  .   |
///                      `  +
class Shading {
 public:
  SIGHTLINE_DETAIL_NOINLINE void shade(CellMesh& mesh, std::span<const Occluder> occluders) {
    // Wedges that all overlap would take quadratic time. Past this, those that are left stay coarse, and then hard.
    const std::ptrdiff_t allowance = 8192 + 64 * static_cast<std::ptrdiff_t>(mesh.cell_count());
    credit_ = allowance;
    for (const Occluder& occluder : occluders) {
      if (occluder.high == 1) cut_side(mesh, occluder, 1, greater(occluder.seam_length, cut_along(mesh, occluder, 1)));
      if (occluder.low == -1) cut_side(mesh, occluder, -1, occluder.fin_length);
    }
    credit_ = 2 * allowance;
    covered_.clear();
    for (Index i = 0; i < occluders.size() && credit_ > 0; ++i) flood(mesh, occluders[i], i);
    measure(mesh, occluders);
  }

  /// From a point, corners hide the light from its two ends. On each side only the one that hides most counts.
  double coverage(Index point) const { return greater(shares_[point].seen[0] + shares_[point].seen[1] - 1, 0.0); }

 private:
  struct Shares {
    std::array<double, 2> seen{1, 1};
    Index measured_for = none;
  };

  struct Covered {
    Index cell;
    Index occluder;
  };

  /// Cuts the lit or the dark half of a wedge into bands. One that stays narrow beside the light needs fewer.
  void cut_side(CellMesh& mesh, const Occluder& occluder, double side, double length) {
    static constexpr std::array<double, 6> places{0.6, 0.8, 0.45, 0.88, 0.64, 0.34};
    const double width = length / occluder.penumbra.distance;
    const std::size_t count = std::size_t{width > 0.125} + std::size_t{width > 0.6} + std::size_t{width > 2};
    for (const double place : std::span(places).subspan(count * (count - 1) / 2, count)) {
      if (occluder.low + 0.1 < side * place && side * place < occluder.high - 0.1)
        cut_along(mesh, occluder, side * place);
    }
  }

  /// Turns about the start of `edge` to the edge whose cell a direction leads into, or `none` if there is none.
  Index edge_toward(const CellMesh& mesh, Index edge, Real2 way) {
    const Real2 pivot = mesh.start(edge);
    while (--credit_ > 0) {
      const Real2 right = mesh.end(edge) - pivot;
      const bool is_past_right = cross(right, way) <= 0;
      const bool is_past_left = cross(mesh.start(mesh[edge].previous) - pivot, way) > 0;
      if (!is_past_right && !is_past_left) return edge;
      // What is behind a straight side is past both its halves.
      const bool turns_right = is_past_right && (!is_past_left || dot(right, way) > 0);
      const Index twin = mesh[turns_right ? edge : mesh[edge].previous].twin;
      if (twin == none) break;
      edge = turns_right ? mesh[twin].next : twin;
    }
    return none;
  }

  /// Cuts the cells along a ray from the corner. It goes by way of any point that it would only just miss. Returns how
  /// far it got.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT double cut_along(CellMesh& mesh, const Occluder& occluder,
                                                                  double place) {
    const Penumbra& penumbra = occluder.penumbra;
    const Real2 way = penumbra.toward(place);
    double reached = 0;
    for (Index edge = occluder.at_corner; (edge = edge_toward(mesh, edge, way)) != none;) {
      const Real2 pivot = mesh.start(edge);
      const auto side_of = [&](Index other) {
        const Real2 point = mesh.start(other);
        const double side = cross(way, point - pivot);
        const double slack = unfused(0.03 * penumbra.spread * dot(way, point - penumbra.corner)) + mesh.slack_at(point);
        return std::abs(side) <= slack && dot(way, point - pivot) > 0 ? 0 : side;
      };
      Index exit = mesh[edge].next;
      double before = 0;
      double after = side_of(exit);
      if (after != 0 && side_of(mesh[edge].previous) == 0) exit = mesh[edge].previous, after = 0;
      for (; after < 0 && exit != edge; after = side_of(exit)) before = after, exit = mesh[exit].next;
      if (exit == edge || (after > 0 && before == 0)) break;
      if (after > 0) exit = mesh.split(mesh[exit].previous, before, after);
      if (exit != mesh[edge].next && exit != mesh[edge].previous) mesh.connect(edge, exit);
      const double distance = dot(way, mesh.start(exit) - penumbra.corner);
      if (distance <= std::exchange(reached, distance)) break;
      edge = exit;
    }
    return reached;
  }

  /// Lists the cells of a wedge, and divides their long edges.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void flood(CellMesh& mesh, const Occluder& occluder, Index name) {
    if (occluder.in_wedge == none) return;
    const Penumbra& penumbra = occluder.penumbra;
    const Real2 rim = penumbra.toward(greater(occluder.high - 0.05, -1.0));
    // Nearer than this, a wedge is narrower than a quarter of the light, or than rounding.
    const double least_distance = greater(penumbra.distance / 16, 8 * mesh.slack_at(penumbra.corner) / penumbra.spread);
    // How far a point is behind the corner, and within the rim.
    const Pair corner = Pair::of(penumbra.corner);
    const Pair behind = Pair::of(penumbra.direction);
    const Pair within = Pair::of(left_of(rim) * -penumbra.lit_side);
    const auto place_of = [&](Real2 point) {
      return sums((Pair::of(point) - corner) * behind, (Pair::of(point) - corner) * within);
    };
    const auto is_inside = [](Pair place) { return Index{above(place, Pair::all(0)) == 3}; };
    const auto reach_if = [&](Index is_reached, Index cell) {
      Index& mark = mesh.cell(cell).mark;
      *covered_.extend(1) = {cell, name};
      covered_.retract(1 - (is_reached & Index{mark != name}));
      mark ^= (mark ^ name) & (0 - is_reached);
    };
    std::size_t next = covered_.size();
    for (reach_if(1, mesh[occluder.in_wedge].cell); next < covered_.size(); ++next, --credit_) {
      const Index cell = covered_[next].cell;
      Pair from = place_of(mesh.start(mesh.cell(cell).edge));
      mesh.for_each_edge(cell, [&](Index edge) {
        Pair to = place_of(mesh.end(edge));
        const Index twin = mesh[edge].twin;
        reach_if(is_inside(from) | is_inside(to), mesh[twin == none ? edge : twin].cell);
        if (is_long(from.first(), to.first(), least_distance)) [[unlikely]] {
          divide(mesh, edge, from.first(), to.first(), least_distance);
          to = place_of(mesh.end(edge));
        }
        from = to;
      });
    }
  }

  static bool is_long(double from, double to, double least_distance) {
    return lesser(greater(from, to) - unfused(3 * greater(lesser(from, to), least_distance)),
                  lesser(from, to) + least_coordinate) > 0;
  }

  /// The ends of the edge are so far behind the corner. What is left of it is divided when its turn comes.
  static void divide(CellMesh& mesh, Index edge, double from, double to, double least_distance) {
    while (is_long(from, to, least_distance)) {
      const double middle = greater(from, to) / 2.25;
      mesh.split(edge, from - middle, to - middle);
      to = middle;
    }
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void measure(CellMesh& mesh, std::span<const Occluder> occluders) {
    shares_.clear();
    std::fill_n(shares_.extend(mesh.point_count()), mesh.point_count(), Shares{});
    at_corners_.clear();
    for (std::size_t next = 0; next < covered_.size();) {
      const Index name = covered_[next].occluder;
      const Index corner = mesh[occluders[name].at_corner].from;
      shares_[corner].measured_for = name;
      points_.clear();
      for (; next < covered_.size() && covered_[next].occluder == name; ++next) {
        mesh.for_each_edge(covered_[next].cell, [&](Index edge) {
          const Index point = mesh[edge].from;
          *at_corners_.extend(1) = {edge, name};
          at_corners_.retract(std::size_t{point != corner});
          *points_.extend(1) = point;
          points_.retract(std::size_t{std::exchange(shares_[point].measured_for, name) == name});
        });
      }
      const Penumbra& penumbra = occluders[name].penumbra;
      for (std::size_t i = 0; i < points_.size(); i += 2) {
        const Index other = points_[lesser(i + 1, points_.size() - 1)];
        const Pair shares = penumbra.shares_seen(mesh.point(points_[i]), mesh.point(other));
        hide(points_[i], penumbra, shares.first());
        hide(other, penumbra, shares.second());
      }
    }
    // Every share meets at a corner, so each cell there gets a copy of it. That has the share of the cell's outer side,
    // which leaves no step where a penumbra meets full light or full dark.
    for (const auto& [edge, occluder] : at_corners_.items()) {
      const Penumbra& penumbra = occluders[occluder].penumbra;
      const auto [a, b] = penumbra.shares_seen(mesh.end(edge), mesh.start(mesh[edge].previous)).real();
      const Shares others = shares_[mesh[edge].from];
      *shares_.extend(1) = others;
      mesh[edge].from = mesh.add_point(mesh.start(edge));
      const double half_covered = 1.5 - others.seen[penumbra.lit_side > 0 ? 0 : 1];
      hide(mesh[edge].from, penumbra, std::abs(a - half_covered) > std::abs(b - half_covered) ? a : b);
    }
  }

  void hide(Index point, const Penumbra& penumbra, double share) {
    double& seen = shares_[point].seen[penumbra.lit_side > 0 ? 1 : 0];
    seen = lesser(seen, share);
  }

  std::ptrdiff_t credit_ = 0;
  Scratch<Covered> covered_;
  Scratch<Shares> shares_;
  Scratch<Index> points_;
  Scratch<std::array<Index, 2>> at_corners_;  ///< An edge that starts at a corner, and its occluder.
};

}  // namespace sightline::detail
