#pragma once

#include <sightline/geometry/detail/pair.hpp>
#include <sightline/render/detail/soft/sheet.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace sightline::detail {

/// Gives each point of a sheet its coverage, after cutting the sheet finely enough for straight interpolation to follow
/// the penumbras: along rays from each corner, and across them as a wedge widens.
///
///                      .  +
///               .  +  `   |
///     corner +  -  + - - -+
///               `  +  .   |
///                      `  +
class Shading {
 public:
  /// From a point, corners hide the light from its two ends. On each side only the one that hides most counts.
  struct Shares {
    std::array<double, 2> seen{1, 1};
    Index measured_for = none;

    double coverage() const { return greater(seen[0] + seen[1] - 1, 0.0); }
  };

  SIGHTLINE_DETAIL_NOINLINE void shade(CellMesh& mesh, std::span<const Occluder> occluders) {
    // Wedges that all overlap would take quadratic time. Past this, those that are left stay coarse, and then hard.
    const std::ptrdiff_t allowance = 8192 + 64 * static_cast<std::ptrdiff_t>(mesh.cell_count());
    credit_ = allowance;
    for (const Occluder& occluder : occluders) {
      if (occluder.high == 1)
        cut_side(mesh, occluder, 1, greater(occluder.seam_length, cut_along(mesh, occluder, 1, false)));
      if (occluder.low == -1) cut_side(mesh, occluder, -1, occluder.fin_length);
    }
    credit_ = 2 * allowance;
    covered_.clear();
    at_corners_.clear();
    shares_.clear();
    std::fill_n(shares_.extend(mesh.point_count()), mesh.point_count(), Shares{});
    occluders_ = occluders;
    for (Index i = 0; i < occluders.size() && credit_ > 0; ++i) {
      if (occluders[i].in_wedge == none) continue;
      flood(mesh, i);
      measure(mesh, occluders[i].penumbra);
    }
    copy_corners(mesh);
  }

  /// For each point.
  std::span<const Shares> shares() const { return shares_.items(); }

 private:
  /// A wedge is cut across each time that it has grown so much wider.
  static constexpr double root_of_growth = 1.6;
  static constexpr double growth = root_of_growth * root_of_growth;

  /// A cell's mark is the last of its entries.
  struct Covered {
    Index cell;
    Index occluder;
    Index earlier;  ///< The cell's entry for another occluder, or `none`.
  };

  /// Cuts the lit or the dark half of a wedge into bands. One that stays narrow beside the light needs fewer, and so
  /// does one that is a mere line beside its own length.
  void cut_side(CellMesh& mesh, const Occluder& occluder, double side, double length) {
    static constexpr std::array<double, 6> places{0.6, 0.45, 0.8, 0.34, 0.64, 0.88};
    const double width = length / occluder.penumbra.distance;
    const std::size_t wanted = std::size_t{width > 0.125} + std::size_t{width > 0.6} + std::size_t{width > 2};
    const std::size_t count = lesser<std::size_t>(wanted, occluder.penumbra.spread < 0.001 ? 1 : 3);
    for (std::size_t i = 0; i < count; ++i) {
      const double place = side * places[count * (count - 1) / 2 + i];
      if (occluder.low + 0.1 < place && place < occluder.high - 0.1)
        cut_along(mesh, occluder, place, i % 2 == 0 && count > 1);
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
  ///
  /// The slope of coverage in a triangle goes by the band's width at its tip. If every other ray `is_staggered`, tips
  /// lie between those of the next ray, and the slopes of neighbours differ by just the root of `growth`.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT double cut_along(CellMesh& mesh, const Occluder& occluder,
                                                                  double place, bool is_staggered) {
    const Penumbra& penumbra = occluder.penumbra;
    const Real2 way = penumbra.toward(place);
    double reached = 0;
    Index last_cut = none;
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
      if (after > 0 && mesh.take_from_fold(mesh[exit].previous)) continue;
      if (after > 0) exit = mesh.split(mesh[exit].previous, before, after);
      if (exit != mesh[edge].next && exit != mesh[edge].previous) last_cut = mesh.connect(edge, exit);
      const double distance = dot(way, mesh.start(exit) - penumbra.corner);
      if (distance <= std::exchange(reached, distance)) break;
      edge = exit;
    }
    if (is_staggered && last_cut != none) {
      const double middle = reached / root_of_growth;
      const double before = dot(way, mesh.start(last_cut) - penumbra.corner) - middle;
      const double after = dot(way, mesh.end(last_cut) - penumbra.corner) - middle;
      if (lesser(-before, after) > unfused(0.1 * reached) + 8 * mesh.slack_at(penumbra.corner) / penumbra.spread)
        mesh.split(last_cut, before, after);
    }
    return reached;
  }

  /// Goes through the cells of a wedge, divides their long edges, and lists their points.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void flood(CellMesh& mesh, Index name) {
    const Occluder& occluder = occluders_[name];
    const Penumbra& penumbra = occluder.penumbra;
    const Real2 rim = penumbra.toward(greater(occluder.high - 0.05, -1.0));
    // Nearer than this, a wedge is narrower than a fifth of the light, or than rounding.
    const double least_distance = greater(penumbra.distance / 10, 8 * mesh.slack_at(penumbra.corner) / penumbra.spread);
    // How far a point is behind the corner, and within the rim.
    const Pair corner = Pair::of(penumbra.corner);
    const Pair behind = Pair::of(penumbra.direction);
    const Pair within = Pair::of(left_of(rim) * -penumbra.lit_side);
    const auto place_of = [&](Real2 point) {
      return sums((Pair::of(point) - corner) * behind, (Pair::of(point) - corner) * within);
    };
    const auto first = static_cast<Index>(covered_.size());
    const auto reach = [&](Index cell) {
      *covered_.extend(1) = {cell, name, mesh.cell(cell).mark};
      mesh.cell(cell).mark = static_cast<Index>(covered_.size() - 1);
    };

    const Index corner_point = mesh[occluder.at_corner].from;
    shares_[corner_point].measured_for = name;
    points_.clear();
    reach(mesh[occluder.in_wedge].cell);
    for (Index next = first; next < covered_.size(); ++next, --credit_) {
      const Index cell = covered_[next].cell;
      Index at_corner = none;
      Pair from = place_of(mesh.start(mesh.cell(cell).edge));
      mesh.for_each_edge(cell, [&](Index edge) {
        const Index point = mesh[edge].from;
        at_corner = point == corner_point ? edge : at_corner;
        *points_.extend(1) = point;
        points_.retract(std::size_t{std::exchange(shares_[point].measured_for, name) == name});

        Pair to = place_of(mesh.end(edge));
        const Index twin = mesh[edge].twin;
        if (const Index beyond = mesh[twin == none ? edge : twin].cell;
            mesh.cell(beyond).mark + 1 <= first && (is_inside(from) || is_inside(to)))
          reach(beyond);
        if (is_long(from.first(), to.first(), least_distance)) {
          divide(mesh, edge, from.first(), to.first(), least_distance, first);
          to = place_of(mesh.end(edge));
        }
        from = to;
      });
      *at_corners_.extend(1) = {at_corner, name};
      at_corners_.retract(std::size_t{at_corner == none});
    }
  }

  static bool is_inside(Pair place) { return above(place, Pair::all(0)) == 3; }

  static bool is_long(double from, double to, double least_distance) {
    return lesser(greater(from, to) - unfused(1.3 * growth * greater(lesser(from, to), least_distance)),
                  lesser(from, to) + least_coordinate) > 0;
  }

  /// The ends of the edge are so far behind the corner. What is left of it is divided when its turn comes. New points
  /// are measured for the wedges that covered them before entry `first`.
  void divide(CellMesh& mesh, Index edge, double from, double to, double least_distance, Index first) {
    while (is_long(from, to, least_distance)) {
      const double middle = greater(from, to) / growth;
      const Index point = mesh[mesh.split(edge, from - middle, to - middle)].from;
      to = middle;
      *shares_.extend(1) = {};
      for (const Index side : {edge, mesh[edge].twin == none ? edge : mesh[edge].twin}) {
        for (Index entry = mesh.cell(mesh[side].cell).mark; entry != none; entry = covered_[entry].earlier) {
          if (entry >= first) continue;
          --credit_;
          const Penumbra& penumbra = occluders_[covered_[entry].occluder].penumbra;
          hide(point, penumbra, penumbra.shares_seen(mesh.point(point), mesh.point(point)).first());
        }
      }
    }
  }

  SIGHTLINE_DETAIL_HOT void measure(const CellMesh& mesh, const Penumbra penumbra) {
    for (std::size_t i = 0; i < points_.size(); i += 2) {
      const Index other = points_[lesser(i + 1, points_.size() - 1)];
      const Pair shares = penumbra.shares_seen(mesh.point(points_[i]), mesh.point(other));
      hide(points_[i], penumbra, shares.first());
      hide(other, penumbra, shares.second());
    }
  }

  /// Every share meets at a corner, so each cell there gets a copy of it. That has the share of the cell's outer side,
  /// which leaves no step where a penumbra meets full light or full dark.
  SIGHTLINE_DETAIL_HOT void copy_corners(CellMesh& mesh) {
    for (const auto& [edge, occluder] : at_corners_.items()) {
      const Penumbra& penumbra = occluders_[occluder].penumbra;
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
  std::span<const Occluder> occluders_;
  Scratch<Covered> covered_;
  Scratch<Shares> shares_;
  Scratch<Index> points_;
  Scratch<std::array<Index, 2>> at_corners_;  ///< An edge that starts at a corner, and its occluder.
};

}  // namespace sightline::detail
