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
///
/// A *place* in a wedge runs from -1 at its dark side, through 0 on the hard shadow's edge, to 1 at its lit side. The
/// share of a disc that shows there follows an S from 0 to 1, and a triangle can only draw a straight slope. So:
///
/// 1. `cut_side` cuts each half of the wedge along up to three rays. Their `places` lie where the S bends, past the
///    straight part in its middle: one ray at 0.6, two at 0.45 and 0.8, or three at 0.34, 0.64 and 0.88.
/// 2. `flood` lists the cells in the wedge. `divide` splits each edge whose far end is much more than `growth` times as
///    far from the corner as its near end, since the same change of coverage is spread that much wider there.
/// 3. `measure` gives each of their points the share that it sees past this corner.
/// 4. `copy_corners` deals with the corner itself, where all shares meet.
///
/// A ray goes by way of a point that is within 0.03 of a place of it, since a sliver would add nothing. Where two
/// wedges add up, their rays must agree, so that is 0.001. A wedge is flooded from 0.05 short of its rim, so that
/// rounding does not lead into the cells beside it.
class Shading {
 public:
  /// From a point, corners hide the light from its two ends. On each side only the one that hides most counts.
  struct Shares {
    std::array<double, 2> seen{1, 1};
    Index measured_for = none;

    double coverage() const { return highest(Pair::all(seen[0] + seen[1] - 1), Pair::all(0)).first(); }
  };

  SIGHTLINE_DETAIL_NOINLINE void shade(CellMesh& mesh, std::span<const Occluder> occluders) {
    // Wedges that all overlap would take quadratic time. Past this, those that are left stay coarse, and then hard.
    const std::ptrdiff_t allowance = 8192 + 64 * static_cast<std::ptrdiff_t>(mesh.cell_count());
    work_left_ = allowance;
    for (const Occluder& occluder : occluders) {
      if (occluder.high == 1)
        cut_side(mesh, occluder, 1, greater(occluder.shadow_length, cut_along(mesh, occluder, 1, false)));
      if (occluder.low == -1) cut_side(mesh, occluder, -1, occluder.fin_length);
    }
    work_left_ = 2 * allowance;
    covered_.clear();
    at_corners_.clear();
    shares_.clear();
    std::fill_n(shares_.extend(mesh.point_count()), mesh.point_count(), Shares{});
    occluders_ = occluders;
    for (Index i = 0; i < occluders.size() && work_left_ > 0; ++i) {
      if (occluders[i].in_wedge == none) continue;
      const Gauge gauge(mesh, occluders[i].penumbra, greater(occluders[i].high - 0.05, -1.0), occluders[i].is_fine);
      const auto first = static_cast<Index>(covered_.size());
      flood(mesh, i, gauge);
      divide(mesh, gauge, first);
      measure(mesh, occluders[i].penumbra);
    }
    copy_corners(mesh);
    SIGHTLINE_ASSERT(shares_.size() == mesh.point_count());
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
    const double width = occluder.is_fine ? 3 : length / occluder.penumbra.distance;
    const std::size_t wanted = std::size_t{width > 0.125} + std::size_t{width > 0.6} + std::size_t{width > 2};
    const std::size_t count = lesser<std::size_t>(wanted, occluder.penumbra.spread < 0.001 ? 1 : 3);
    for (std::size_t i = 0; i < count; ++i) {
      const double place = side * places[count * (count - 1) / 2 + i];
      if (occluder.low + 0.1 < place && place < occluder.high - 0.1)
        cut_along(mesh, occluder, place, i % 2 == 0 && count > 1);
    }
  }

  /// Turns about the start of `edge` to the edge whose cell a direction leads into, or `none` if there is none.
  Index edge_toward(const CellMesh& mesh, Index edge, Real2 way, double lit_side) {
    const Real2 pivot = mesh.start(edge);
    const Index first = edge;
    for (Index before = none; --work_left_ > 0;) {
      const Real2 right = mesh.end(edge) - pivot;
      const Real2 left = mesh.start(mesh[edge].previous) - pivot;
      const bool is_past_right = cross(right, way) <= 0;
      const bool is_past_left = cross(left, way) > 0;
      if (!is_past_right && !is_past_left) return edge;
      // What is behind a straight side is past both its halves. From a cell that points back at the light, only the
      // way round the lit side stays in this wedge: the other may lead into a fork's second one.
      const bool is_right_ahead = dot(right, way) > 0;
      const bool turns_right =
          !is_right_ahead && dot(left, way) <= 0 ? lit_side > 0 : is_past_right && (!is_past_left || is_right_ahead);
      const Index twin = mesh[turns_right ? edge : mesh[edge].previous].twin;
      if (twin == none) break;
      // Among slivers, rounding may leave the direction in no cell.
      const Index next = turns_right ? mesh[twin].next : twin;
      if (next == first || next == before) break;
      before = std::exchange(edge, next);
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
    const double snap = (occluder.is_fine ? 0.001 : 0.03) * penumbra.spread;
    double reached = 0;
    Index last_cut = none;
    for (Index edge = occluder.at_corner; (edge = edge_toward(mesh, edge, way, penumbra.lit_side)) != none;) {
      const Real2 pivot = mesh.start(edge);
      // It takes no notice of rounding to `T`. Beside the corner, that would lead every ray through one point.
      const auto side_of = [&](Index other) {
        const Real2 point = mesh.start(other);
        const double side = cross(way, point - pivot);
        const double tolerance =
            unfused(snap * dot(way, point - penumbra.corner)) + unfused(relative_error<double> * taxicab(point));
        return std::abs(side) <= tolerance && dot(way, point - pivot) > 0 ? 0 : side;
      };
      Index exit = mesh[edge].next;
      double before = 0;
      double after = side_of(exit);
      if (after != 0 && side_of(mesh[edge].previous) == 0) exit = mesh[edge].previous, after = 0;
      for (; after < 0 && exit != edge; after = side_of(exit)) before = after, exit = mesh[exit].next;
      if (exit == edge || (after > 0 && before == 0)) break;
      if (after > 0 && mesh.take_from_uncut_fan(mesh[exit].previous)) continue;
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
      if (lesser(-before, after) > unfused(0.1 * reached) + 8 * mesh.tolerance_at(penumbra.corner) / penumbra.spread)
        mesh.split(last_cut, before, after);
    }
    return reached;
  }

  /// How a wedge is measured.
  struct Gauge {
    Pair corner;
    Pair behind;
    Pair within;
    double least_distance;  ///< Nearer than this, it is about a quarter as wide as the light, or as rounding.
    double tolerance;       ///< A point that is nearer than this to the corner is at it.
    double step;            ///< Its growth from one cut across it to the next.

    Gauge(const CellMesh& mesh, const Penumbra& penumbra, double rim, bool is_fine)
        : corner(Pair::of(penumbra.corner)),
          behind(Pair::of(penumbra.direction)),
          within(Pair::of(left_of(penumbra.toward(rim)) * -penumbra.lit_side)),
          least_distance(greater(penumbra.distance / (is_fine ? 10 : 7),
                                 8 * mesh.tolerance_at(penumbra.corner) / penumbra.spread)),
          tolerance(unfused(4 * relative_error<double> * taxicab(penumbra.corner))),
          step(is_fine ? root_of_growth : growth) {}

    /// How far a point is behind the corner, and within the rim.
    Pair place_of(Real2 point) const {
      return sums((Pair::of(point) - corner) * behind, (Pair::of(point) - corner) * within);
    }

    bool is_at_corner(Pair place) const { return above(absolute(place), Pair::all(tolerance)) == 0; }

    /// For an edge whose ends are so far behind the corner.
    bool is_long(double from, double to) const {
      return lesser(greater(from, to) - unfused(1.3 * step * greater(lesser(from, to), least_distance)),
                    lesser(from, to) + tolerance) > 0;
    }
  };

  /// Goes through the cells of a wedge, and lists their points and their long edges. Whether to is a coin toss, so
  /// entries are written in any case, and then counted or not.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void flood(CellMesh& mesh, Index name, const Gauge gauge) {
    const Occluder& occluder = occluders_[name];
    const auto first = static_cast<Index>(covered_.size());
    points_.clear();
    long_edges_.clear();
    Index* listed = points_.room_for(mesh.point_count() + 1);
    Index* long_edge = long_edges_.room_for(mesh.edge_count() + 1);
    std::array<Index, 2>* at_corner = at_corners_.room_for(mesh.cell_count() + 1);
    Covered* const covered = covered_.room_for(mesh.cell_count() + 1) - first;
    Shares* const shares = &shares_[0];
    const CellMesh::HalfEdge* const edges = &mesh[0];
    CellMesh::Cell* const cells = &mesh.cell(0);
    const Real2* const points = mesh.points().data();
    const auto is_inside = [](Pair place) { return above(place, Pair::all(0)) == 3; };

    const Index seed = edges[occluder.in_wedge].cell;
    covered[first] = {seed, name, std::exchange(cells[seed].mark, first)};
    Index count = first + 1;
    for (Index next = first; next < count; ++next) {
      const Index first_edge = cells[covered[next].cell].edge;
      Index corner_edge = none;
      Pair from = gauge.place_of(points[edges[first_edge].from]);
      Index edge = first_edge;
      do {
        const CellMesh::HalfEdge& own = edges[edge];
        const bool is_at_corner = gauge.is_at_corner(from);
        corner_edge = is_at_corner ? edge : corner_edge;
        *listed = own.from;
        listed += std::size_t{std::exchange(shares[own.from].measured_for, name) != name} & std::size_t{!is_at_corner};

        const Pair to = gauge.place_of(points[edges[own.next].from]);
        const Index beyond = edges[choose(own.twin == none, edge, own.twin)].cell;
        const Index mark = cells[beyond].mark;
        if (mark + 1 <= first && (is_inside(from) || is_inside(to))) {
          covered[count] = {beyond, name, mark};
          cells[beyond].mark = count++;
        }

        // An edge to a cell that has had its turn has been listed from there.
        *long_edge = edge;
        long_edge += unsigned{gauge.is_long(from.first(), to.first())} & unsigned{mark - first >= next - first};
        from = to;
        edge = own.next;
      } while (edge != first_edge);
      *at_corner = {corner_edge, name};
      at_corner += std::size_t{corner_edge != none};
    }
    work_left_ -= count - first;
    points_.end_at(listed);
    long_edges_.end_at(long_edge);
    at_corners_.end_at(at_corner);
    covered_.end_at(covered + count);
  }

  /// Divides the long edges from their far ends, and lists the new points. Those are measured for the wedges that
  /// covered them before entry `first`.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void divide(CellMesh& mesh, const Gauge& gauge, Index first) {
    for (Index edge : long_edges_.items()) {
      const double from = gauge.place_of(mesh.start(edge)).first();
      const double to = gauge.place_of(mesh.end(edge)).first();
      const double nearer = lesser(from, to);
      for (double further = greater(from, to); gauge.is_long(nearer, further); further /= gauge.step) {
        const double fraction = (further / gauge.step - nearer) / (further - nearer);
        const Real2 place = between(mesh.start(edge), mesh.end(edge), from < to ? fraction : 1 - fraction);
        const Index point = mesh.add_point(place);
        edge = choose(from < to, edge, mesh.split(edge, point));
        *shares_.extend(1) = {};
        *points_.extend(1) = point;
        for (const Index side : {edge, choose(mesh[edge].twin == none, edge, mesh[edge].twin)}) {
          for (Index entry = mesh.cell(mesh[side].cell).mark; entry != none; entry = covered_[entry].earlier) {
            if (entry >= first) continue;
            --work_left_;
            const Penumbra& penumbra = occluders_[covered_[entry].occluder].penumbra;
            hide(point, penumbra, penumbra.shares_seen(place, place).first());
          }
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

  /// Every share meets at a corner, so each cell there gets a copy of it, with the mean of its two sides. But one that
  /// borders on full light or full dark takes that, which leaves no step there. Light under 0.3 is not taken for full.
  SIGHTLINE_DETAIL_HOT void copy_corners(CellMesh& mesh) {
    for (const auto& [edge, occluder] : at_corners_.items()) {
      const Penumbra& penumbra = occluders_[occluder].penumbra;
      const auto [a, b] = penumbra.shares_seen(mesh.end(edge), mesh.start(mesh[edge].previous)).real();
      const Shares others = shares_[mesh[edge].from];
      *shares_.extend(1) = others;
      mesh[edge].from = mesh.add_point(mesh.start(edge));
      // Triangles follow a wedge best if they start from its tip.
      mesh.cell(mesh[edge].cell).edge = edge;
      const double hidden = 1 - others.seen[penumbra.lit_side > 0 ? 0 : 1];
      const Pair half = Pair::all(std::abs(a - b) / 2);
      const Pair up = if_above(Pair::all(greater(a, b)), Pair::all(greater(0.99, hidden + 0.3)), half);
      const Pair down = if_above(Pair::all(hidden + 0.01), Pair::all(lesser(a, b)), half);
      hide(mesh[edge].from, penumbra, unfused((a + b) / 2) + (up - down).first());
    }
  }

  void hide(Index point, const Penumbra& penumbra, double share) {
    SIGHTLINE_ASSERT(share >= -0.001 && share <= 1.001);
    double& seen = shares_[point].seen[penumbra.lit_side > 0 ? 1 : 0];
    seen = lesser(seen, share);
  }

  std::ptrdiff_t work_left_ = 0;
  std::span<const Occluder> occluders_;
  Scratch<Covered> covered_;
  Scratch<Shares> shares_;
  Scratch<Index> points_;
  Scratch<Index> long_edges_;
  Scratch<std::array<Index, 2>> at_corners_;  ///< An edge that starts at a corner, and its occluder.
};

}  // namespace sightline::detail
