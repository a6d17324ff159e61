#pragma once

#include <sightline/render/detail/soft/sheet.hpp>

#include <array>
#include <span>
#include <vector>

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
    const std::ptrdiff_t allowance = 8192 + 64 * std::ptrdiff_t{mesh.cell_count()};
    credit_ = allowance;
    for (const Occluder& occluder : occluders) {
      if (occluder.high == 1) cut_along(mesh, occluder, 1);
    }
    for (const Occluder& occluder : occluders) {
      for (const double place : inner_places) {
        if (occluder.low + 0.1 < place && place < occluder.high - 0.1) cut_along(mesh, occluder, place);
      }
    }
    credit_ = 2 * allowance;
    covered_.clear();
    for (Index i = 0; i < occluders.size() && credit_ > 0; ++i) flood(mesh, occluders[i], i);
    measure(mesh, occluders);
  }

  /// From a point, corners hide the light from its two ends. On each side only the one that hides most counts.
  double coverage(Index point) const { return greater(shares_[point].seen[0] + shares_[point].seen[1] - 1, 0.0); }

 private:
  static constexpr std::array<double, 4> inner_places{0.8, -0.8, 0.45, -0.45};

  struct Shares {
    std::array<double, 2> seen{1, 1};
    Index measured_for = none;
  };

  struct Covered {
    Index cell;
    Index occluder;
  };

  /// Turns about the start of `edge` to the edge whose cell a direction leads into, or `none` if there is none.
  Index edge_toward(const CellMesh& mesh, Index edge, Real2 way) {
    const Real2 pivot = mesh.start(edge);
    while (--credit_ > 0) {
      const bool turns_right = cross(mesh.end(edge) - pivot, way) <= 0;
      if (!turns_right && cross(mesh.start(mesh[edge].previous) - pivot, way) <= 0) return edge;
      const Index twin = mesh[turns_right ? edge : mesh[edge].previous].twin;
      if (twin == none) break;
      edge = turns_right ? mesh[twin].next : twin;
    }
    return none;
  }

  /// Cuts the cells along a ray from the corner. It goes by way of any point that it would only just miss.
  void cut_along(CellMesh& mesh, const Occluder& occluder, double place) {
    const Penumbra& penumbra = occluder.penumbra;
    const Real2 way = penumbra.toward(place);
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
      if (exit == edge || (after > 0 && before == 0)) return;
      if (after > 0) exit = mesh.split(mesh[exit].previous, before, after);
      if (exit != mesh[edge].next && exit != mesh[edge].previous) mesh.connect(edge, exit);
      if (dot(way, mesh.start(exit) - pivot) <= 0) return;
      edge = exit;
    }
  }

  /// Lists the cells of a wedge, and divides their long edges.
  void flood(CellMesh& mesh, const Occluder& occluder, Index name) {
    if (occluder.in_wedge == none) return;
    const Penumbra& penumbra = occluder.penumbra;
    const Real2 rim = penumbra.toward(greater(occluder.high - 0.05, -1.0));
    const auto is_inside = [&](Real2 way) { return penumbra.is_lighter(rim, way) && dot(way, penumbra.direction) > 0; };
    const auto reach = [&](Index cell) {
      if (std::exchange(mesh.cell(cell).mark, name) != name) covered_.push_back({cell, name});
    };
    // Nearer than this, a wedge is narrower than a quarter of the light, or than rounding.
    const double least_distance = greater(penumbra.distance / 16, 8 * mesh.slack_at(penumbra.corner) / penumbra.spread);
    std::size_t next = covered_.size();
    for (reach(mesh[occluder.in_wedge].cell); next < covered_.size(); ++next, --credit_) {
      mesh.for_each_edge(covered_[next].cell, [&](Index edge) {
        const Real2 from = mesh.start(edge) - penumbra.corner;
        const Real2 to = mesh.end(edge) - penumbra.corner;
        if (mesh[edge].twin != none && (is_inside(from) || is_inside(to))) reach(mesh[mesh[edge].twin].cell);
        divide(mesh, edge, dot(from, penumbra.direction), dot(to, penumbra.direction), least_distance);
      });
    }
  }

  /// The ends of the edge are so far behind the corner. What is left of it is divided when its turn comes.
  static void divide(CellMesh& mesh, Index edge, double from, double to, double least_distance) {
    while (lesser(from, to) >= 0 && greater(from, to) > 3 * greater(lesser(from, to), least_distance)) {
      const double middle = greater(from, to) / 2.25;
      mesh.split(edge, from - middle, to - middle);
      to = middle;
    }
  }

  void measure(CellMesh& mesh, std::span<const Occluder> occluders) {
    shares_.assign(mesh.point_count(), {});
    at_corners_.clear();
    for (const Covered& covered : covered_) {
      const Occluder& occluder = occluders[covered.occluder];
      const Index corner = mesh[occluder.at_corner].from;
      mesh.for_each_edge(covered.cell, [&](Index edge) {
        const Index point = mesh[edge].from;
        if (point == corner) return at_corners_.push_back({edge, covered.occluder});
        if (std::exchange(shares_[point].measured_for, covered.occluder) != covered.occluder)
          hide(point, occluder.penumbra, occluder.penumbra.share_seen(mesh.point(point)));
      });
    }
    // Every share meets at a corner, so each cell there gets a copy of it. That has the share of the cell's outer side,
    // which leaves no step where a penumbra meets full light or full dark.
    for (const auto& [edge, occluder] : at_corners_) {
      const Penumbra& penumbra = occluders[occluder].penumbra;
      const double a = penumbra.share_seen(mesh.end(edge));
      const double b = penumbra.share_seen(mesh.start(mesh[edge].previous));
      shares_.push_back(Shares(shares_[mesh[edge].from]));
      mesh[edge].from = mesh.add_point(mesh.start(edge));
      hide(mesh[edge].from, penumbra, std::abs(a - 0.5) > std::abs(b - 0.5) ? a : b);
    }
  }

  void hide(Index point, const Penumbra& penumbra, double share) {
    double& seen = shares_[point].seen[penumbra.lit_side > 0 ? 1 : 0];
    seen = lesser(seen, share);
  }

  std::ptrdiff_t credit_ = 0;
  std::vector<Covered> covered_;
  std::vector<Shares> shares_;
  std::vector<std::array<Index, 2>> at_corners_;  ///< An edge that starts at a corner, and its occluder.
};

}  // namespace sightline::detail
