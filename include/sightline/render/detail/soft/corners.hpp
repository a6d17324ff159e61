#pragma once

#include <sightline/render/detail/soft/fin_corner.hpp>
#include <sightline/render/detail/soft/step_corner.hpp>
#include <sightline/render/detail/soft/terrain_scout.hpp>

#include <span>
#include <vector>

namespace sightline::detail {

/// A fin that is yet to be built. For a light's own fan, the default stands in.
template <typename T>
struct Fin {
  Index occluder = none;
  Index shadow_edge = none;  ///< The open edge along the shadow.
  Vec2<T> corner{0, 0};
  Vec2<T> seen_from{0, 0};
  const Wall<T>* wall = nullptr;  ///< One that ends at the corner.
  bool is_past_terrain = false;
  const Wall<T>* passed = nullptr;  ///< That terrain, unless the lamp stands on it.
  ForksInLine<T> forks{};           ///< Those along the shadow's edge.
};

/// Joins the triangles of a soft light's fans, and notes the corners that hide light where they meet.
///
/// At a fork, two triangles are joined only up to the fork, which is then a corner to each. Their fins overlap, and add
/// up to the whole light until terrain stops one of them:
///
///                 .  `  |  .  `       Light that has missed the first hedge gets past the second, and its fin
///     o - - - + - - - - | - - - -     spreads down. Light that has passed the first hedge has a fin that spreads
///             |   `  .  |  `  .       up, and stops at the second.
///             |         |  shadow
template <typename T>
class Corners {
 public:
  /// It refers to the first three until it is started again. The mesh is measured from the view's origin.
  void start(CellMesh& mesh, const CheckedView<T>& view, const Blocking<T>& blocking, double radius) {
    mesh_ = &mesh;
    view_ = &view;
    blocking_ = &blocking;
    radius_ = radius;
    has_near_tie = false;
    occluders.clear();
    fins.clear();
    walls_.clear();
    if (blocking.store->has_terrain() && !view.is_blind) scout_.start(view, blocking, radius);
  }

  /// Says which wall an edge lies along.
  void tag(Index edge, const Wall<T>& along) {
    if (along.has(Trait::border)) return;
    mesh()[edge].tag = static_cast<Index>(walls_.size());
    walls_.push_back(&along);
  }

  const Wall<T>& wall(Index tag) const { return *walls_[tag]; }

  /// Joins two triangles about the corner of `fin`, as `join_in_fan` does. Returns their step if no corner makes it.
  Step join(Index inward, Index outward, Index fresh, const Fin<T>& fin, const ForksInLine<T>& forks) {
    for (const Fork<T>& fork : forks.all()) {
      if (part_at(fork, forks, inward, outward, fin)) return {};
    }
    const Index right = mesh()[inward].previous;
    const Index left = mesh()[outward].next;
    const Step step = join_in_fan(mesh(), inward, outward, fresh);
    if (radius_ <= least_coordinate) return {};
    if (!step.is_joined()) return note_island(lit_side_of(fin) > 0 ? mesh()[inward].next : outward, fin), Step{};
    if (step.longer_side == 0) return note_bend(right, left, fin), Step{};
    const Index nearer = step.longer_side > 0 ? right : left;
    if (mesh()[nearer].tag == none) return {};

    const Real2 point = mesh().start(step.corner);
    const WallEnd<T> corner =
        StepCorner<T>{view_->origin, fin.corner, point, mesh().tolerance_at(point), step.longer_side}.find(
            wall(mesh()[nearer].tag), forks.first(), *blocking_);
    if (corner.wall == nullptr) return step;
    has_near_tie = has_near_tie || point != local(corner.point);
    note_corner(corner.point, *corner.wall, step, fin, forks);
    note_slant(nearer, -step.longer_side, fin);
    return {};
  }

  /// An open edge of a fin may run along a wall of its corner. If it goes on past the end of that, that is the next
  /// corner. `forks` are those along the edge.
  void follow(const WallEnd<T>& own, Index open, const Fin<T>& fin, const ForksInLine<T>& forks) {
    if (!is_along(open, local(own.point))) return;
    const bool runs_outward = lit_side_of(fin) > 0;
    const Real2 near_end = runs_outward ? mesh().start(open) : mesh().end(open);
    const Real2 far_end = runs_outward ? mesh().end(open) : mesh().start(open);
    const double wall_length = length(Real2(own.point) - fin.corner);
    if (squared(near_end - local(fin.corner)) >= squared(wall_length)) return;
    if (length(far_end - local(fin.corner)) <= wall_length + mesh().tolerance_at(far_end)) return tag(open, *own.wall);
    const Index second = mesh().split(open, mesh().add_point(local(own.point)));
    tag(runs_outward ? open : second, *own.wall);
    note_corner(own.point, *own.wall, {runs_outward ? 1 : -1, runs_outward ? second : open, second}, fin, forks);
  }

  std::vector<Occluder> occluders;
  std::vector<Fin<T>> fins;
  /// A corner was matched only to within rounding. It may be hidden, so from then on each corner is checked.
  bool has_near_tie = false;

 private:
  CellMesh& mesh() const { return *mesh_; }
  Real2 local(Vec2<T> point) const { return point - Real2(view_->origin); }

  /// The side on which light passes the corner of a fin, or 0 for the light's own fan.
  double lit_side_of(const Fin<T>& fin) const {
    return fin.occluder == none ? 0 : occluders[fin.occluder].penumbra.lit_side;
  }

  /// Returns false, and does nothing, if one of the triangles stops at the fork, or if that does not matter.
  SIGHTLINE_DETAIL_NOINLINE bool part_at(const Fork<T>& fork, const ForksInLine<T>& forks, Index inward, Index outward,
                                         const Fin<T>& fin) {
    const Real2 apex = mesh().start(outward);
    const Real2 way = local(fork.point) - apex;
    const double tolerance = touching_steps * mesh().tolerance_at(local(fork.point));
    const auto passes = [&](Real2 outer) {
      return length(outer - apex) > length(way) + tolerance && run_together(outer - apex, way, tolerance);
    };
    if (!passes(mesh().start(inward)) || !passes(mesh().end(outward)) || !can_cast(fork.point, *fork.wall, fin) ||
        (!fork.slants && !scout_.finds_terrain_behind(fork)))
      return false;
    const Index point = mesh().add_point(local(fork.point));
    const Index right_part = mesh().split(inward, point);
    const Index left_part = mesh().split(outward, point);
    mesh().glue(right_part, outward);
    const std::size_t first = occluders.size();
    note_corner(fork.point, *fork.wall, {-1, inward, right_part}, fin, forks);
    note_corner(fork.point, *fork.wall, {1, left_part, left_part}, fin, forks);
    for (Occluder& occluder : std::span(occluders).subspan(first)) occluder.is_fine = true;
    return true;
  }

  /// The mesh may have made one point of the lamp and an end of terrain, whose fin would then lie over the lamp's fan.
  bool can_cast(Vec2<T> corner, const Wall<T>& wall, const Fin<T>& fin) const {
    return corner != view_->origin && corner != fin.corner &&
           (!wall.has(Trait::terrain) || taxicab(local(corner)) > 4 * mesh().tolerance_at({}));
  }

  /// So short a shadow cannot be cut, and its penumbra would spread over the whole cell beside it.
  bool is_speck(double shadow_length, Real2 corner) const { return shadow_length <= 8 * mesh().tolerance_at(corner); }

  bool is_along(Index edge, Real2 point) const {
    const Real2 way = mesh().end(edge) - mesh().start(edge);
    const Real2 offset = point - mesh().start(edge);
    return std::abs(cross(way, offset)) <= mesh().tolerance_at(point) * (taxicab(way) + taxicab(offset));
  }

  /// In a fin, a corner that turns the same way bends its light further, and one that turns the other way dims it.
  /// `wall` ends at the corner.
  SIGHTLINE_DETAIL_NOINLINE void note_corner(Vec2<T> corner, const Wall<T>& wall, const Step& step, const Fin<T>& fin,
                                             const ForksInLine<T>& forks) {
    SIGHTLINE_ASSERT(step.longer_side != 0 && mesh()[step.open].twin == none);
    if (!can_cast(corner, wall, fin)) return;
    mesh().point(mesh()[step.corner].from) = local(corner);
    const Penumbra penumbra = Penumbra::behind(local(corner), step.longer_side, radius_);
    const double place = fin.occluder == none ? 0 : penumbra.place_of(Real2(corner) - fin.corner);
    const double shadow_length =
        dot(mesh().end(step.open) - mesh().start(step.open), penumbra.direction) * penumbra.lit_side;
    // Only rounding bends light to the lit side, at a corner that is all but on the one before.
    const bool only_dims = lit_side_of(fin) == -penumbra.lit_side;
    if (is_speck(shadow_length, penumbra.corner) || (only_dims ? place : std::abs(place)) >= Penumbra::faintest) return;
    if (!only_dims) {
      Fin<T>& next = fins.emplace_back();
      next.occluder = static_cast<Index>(occluders.size());
      next.shadow_edge = step.open;
      next.corner = corner;
      next.seen_from = fin.corner;
      next.wall = &wall;
      next.is_past_terrain = fin.is_past_terrain;
      next.passed = fin.passed;
      next.forks.add(forks, fin.corner, taxicab(Real2(corner) - fin.corner));
      blocking_->store->walls().prefetch_sides(wall);
    }
    Occluder& occluder = occluders.emplace_back();
    occluder.penumbra = penumbra;
    if (fin.occluder != none) (only_dims ? occluder.low : occluder.high) = place;
    occluder.at_corner = step.corner;
    occluder.in_wedge = step.open;
    occluder.shadow_length = shadow_length;
  }

  /// Where an outline bulges toward the light, a face that is nearly edge-on is hidden from part of it.
  void note_bend(Index right, Index left, const Fin<T>& fin) {
    if (mesh()[right].tag == none || mesh()[left].tag == none) return;
    const Real2 before = mesh().start(left) - mesh().start(right);
    const Real2 after = mesh().end(left) - mesh().start(left);
    const Wall<T>& own = wall(mesh()[right].tag);
    const bool is_bend = &own != &wall(mesh()[left].tag) && (cross(before, after) < 0 || own.has(Trait::terrain));
    // A speck notes no slant for the stretch beyond it, and may turn either way.
    if (!is_bend && !is_speck(lesser(taxicab(before), taxicab(after)) / 2, mesh().start(left))) return;
    note_slant(right, -1, fin);
    note_slant(left, 1, fin);
  }

  /// An edge along a wall leads away from a corner, on one `side` of it. If it is nearly edge-on, that corner hides
  /// part of the light from the ground beside it.
  void note_slant(Index edge, int side, const Fin<T>& fin) {
    const Index at_corner = side > 0 ? edge : mesh()[edge].next;
    const Real2 corner = mesh().start(at_corner);
    const Real2 way = (side > 0 ? mesh().end(edge) : mesh().start(edge)) - corner;
    if (lit_side_of(fin) == side || !Penumbra::holds_way(corner, way, radius_) || is_speck(length(way), corner)) return;
    const Penumbra penumbra = Penumbra::behind(corner, side, radius_);
    occluders.push_back({penumbra, penumbra.place_of(way), 1, at_corner, edge, dot(way, penumbra.direction), 0,
                         wall(mesh()[edge].tag).has(Trait::terrain)});
  }

  /// Shading spreads from cell to cell, so a part of a fin that is joined to nothing needs its corner noted again.
  SIGHTLINE_DETAIL_COLD void note_island(Index from_corner, const Fin<T>& fin) {
    if (fin.occluder == none) return;
    Occluder again = occluders[fin.occluder];
    again.at_corner = again.in_wedge = from_corner;
    occluders.push_back(again);
  }

  CellMesh* mesh_ = nullptr;
  const CheckedView<T>* view_ = nullptr;
  const Blocking<T>* blocking_ = nullptr;
  double radius_ = 0;
  std::vector<const Wall<T>*> walls_;
  TerrainScout<T> scout_;
};

}  // namespace sightline::detail
