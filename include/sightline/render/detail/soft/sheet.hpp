#pragma once

#include <sightline/geometry/detail/cell_fan.hpp>
#include <sightline/render/detail/soft/fin_corner.hpp>
#include <sightline/render/detail/soft/lamp_place.hpp>
#include <sightline/render/detail/soft/outliner.hpp>
#include <sightline/render/detail/soft/penumbra.hpp>
#include <sightline/render/detail/soft/sheet_cuts.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/exact/terrain_pass.hpp>

#include <span>
#include <vector>

namespace sightline::detail {

/// All the ground that any part of a round light reaches, as one mesh of cells.
///
/// It starts as the fan of what the light's centre sees. Each corner that casts a shadow gets a *fin*, which is the fan
/// of what that corner sees of its penumbra, glued on along the shadow's edge. A corner in a fin that turns the same
/// way gets a fin in turn. Each is an exact horizon from a point that is lit, so no radius takes light through a wall.
/// Light that goes round both sides of a pillar overlaps behind it, and adds up.
template <typename T>
class Sheet {
 public:
  /// The view has been checked.
  SIGHTLINE_DETAIL_NOINLINE void build(const SceneStore<T>& store, const CheckedView<T>& checked, const Filter& filter,
                                       double radius) {
    store_ = &store;
    view_ = checked;
    blocking_ = store.blocking(filter, checked.origin, true, ignored_);
    // A sloping light has a sheet only if no layer of it would meet a low wall. But a fin reaches further than those.
    blocking_.low_walls_block = true;
    radius_ = radius;
    has_near_tie_ = false;
    // Points that would round to one place in the world are one.
    mesh_.clear(relative_error<T>,
                unfused(static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(checked.origin)));
    occluders_.clear();
    fins_.clear();
    gates_.clear();
    walls_.clear();
    if (checked.is_blind) return;

    noticed_.clear();
    const Location location = store.walls().locate(checked.origin);
    look_from_center(location, {radius > 0 ? &noticed_ : nullptr});
    if (const auto place = step_aside<T>(store, view_, blocking_, location, aperture_.stance(), noticed_)) {
      blocking_.viewer = view_.origin = *place;
      look_from_center(store.walls().locate(*place), {});
    }
    add_own_fan();

    // With no side, the lamp's own fan passes the terrain under it. A fin that did not would light some ground again.
    if (!aperture_.stance()) blocking_.terrain = Terrain::passes_at_viewer;
    // Fins with the fewest bends go first, so the cap drops the faintest.
    const Index own_cells = mesh_.cell_count();
    const std::size_t most_fins = 3 * fins_.size() + 64;
    for (std::size_t i = 0; i < lesser(fins_.size(), most_fins); ++i) add_fin(fins_[i]);
    gates_.cut(mesh_, occluders_);
    if (checked.is_cone) keep_to_cone(mesh_, checked, own_cells);
  }

  CellMesh& mesh() { return mesh_; }
  std::span<const Occluder> occluders() const { return occluders_; }
  /// The wall that an edge's tag stands for.
  const Wall<T>& wall(Index tag) const { return *walls_[tag].wall; }

  /// The point that the mesh is measured from. It may be a few rounding steps from the view's origin.
  Real2 center() const { return view_.origin; }
  /// How far the light's centre sees.
  double farthest() const { return farthest_; }

 private:
  /// Less than 0.02 of the light gets past this place in a penumbra.
  static constexpr double faintest = 0.9;
  /// An end of terrain that is within so many rounding steps of other terrain, or of the lamp, is taken to be on it.
  static constexpr double terrain_tolerance = 16;

  /// A fin that is yet to be built. For the light's own fan, the default stands in.
  struct Fin {
    Index occluder = none;
    Index shadow_edge = none;  ///< The open edge along the shadow.
    Vec2<T> corner{0, 0};
    Vec2<T> seen_from{0, 0};
    bool is_past_terrain = false;
    const Wall<T>* wall = nullptr;  ///< One that ends at the corner, if that is known.
    bool is_behind_gate = false;    ///< Its ground is dark only past terrain, so nothing nearer is drawn.
    bool is_parent_behind_gate = false;
  };

  /// A wall along an edge.
  struct Tagged {
    const Wall<T>* wall;
    Index terrain_ends = none;  ///< As a stroke has them.
  };

  Real2 local(Vec2<T> point) const { return point - center(); }

  void look_from_center(Location location, Notice<T> notice) {
    viewpoint_.reset(view_.origin, view_.bounds);
    aperture_.open(viewpoint_, view_, *store_, blocking_.filter, location);
    if (notice.list != nullptr) store_->walls().for_each_through(view_.origin, location, notice);
    horizon_builder_.start(store_->walls(), viewpoint_, view_, location);
    outliner_.start(view_);
    outliner_.begin(view_.origin);
    look(aperture_.sectors(), aperture_.past_terrain(), view_.radius, notice);
  }

  void look(std::span<const Sector<T>> sectors, std::span<const Sector<T>> past_terrain, double reach,
            Notice<T> notice = {}) {
    const auto pieces =
        terrain_.run(horizon_builder_, *store_, viewpoint_, sectors, past_terrain, reach, blocking_, notice);
    outliner_.add(pieces, terrain_.nearest(), viewpoint_);
  }

  void add_own_fan() {
    const auto strokes = outliner_.finish();
    farthest_ = 0;
    for (const Stroke<T>& stroke : strokes) {
      farthest_ = greater(farthest_, greater(squared(stroke.from), squared(stroke.to)));
    }
    farthest_ = square_root(farthest_);
    if (strokes.empty()) return;
    const Fin own_fan{.corner = view_.origin};
    const auto [outward, inward] = add_fan(mesh_.add_point({}), strokes, own_fan);
    if (!strokes[0].follows_dark && !outliner_.ends_dark()) join(inward, outward, inward, own_fan);
  }

  /// Returns its first edge and its last.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::array<Index, 2> add_fan(Index apex,
                                                                              std::span<const Stroke<T>> strokes,
                                                                              const Fin& fin) {
    std::array<Index, 2> sides{none, none};
    for (const Stroke<T>& stroke : strokes) {
      if (fin.occluder != none && sides[1] != none && goes_on(sides[1], stroke)) {
        const Index outer = std::exchange(sides[1], mesh_.bulge(sides[1], mesh_.add_point(stroke.to)));
        if (stroke.wall != nullptr) tag(outer, {stroke.wall, stroke.terrain_ends});
        continue;
      }
      if (stroke.skipped_count > 0) add_skipped_points(stroke);
      const Index outward = mesh_.add_triangle(apex, stroke.from, stroke.to);
      if (stroke.wall != nullptr) tag(outward + 1, {stroke.wall, stroke.terrain_ends});
      if (sides[0] == none) {
        sides[0] = outward;
      } else if (stroke.skipped_count > 0) {
        mesh_.fill_with_uncut_fan(sides[1], outward);
      } else if (!stroke.follows_dark) {
        join(sides[1], outward, outward, fin);
      }
      sides[1] = outward + 2;
    }
    return sides;
  }

  /// Whether a stroke can join the cell of an `inward` edge, and leave it convex. Fewer cells need fewer cuts.
  bool goes_on(Index inward, const Stroke<T>& stroke) const {
    return mesh_.start(inward) == stroke.from &&
           cross(stroke.from - mesh_.start(mesh_[inward].previous), stroke.to - stroke.from) > 0;
  }

  void add_skipped_points(const Stroke<T>& stroke) {
    Real2* const points = mesh_.add_points(stroke.skipped_count - 1);
    for (Index i = 1; i < stroke.skipped_count; ++i) points[i - 1] = outliner_.chord_end(stroke.first_skipped + i);
  }

  void tag(Index edge, const Tagged& tagged) {
    if (tagged.wall->has(Trait::border)) return;
    mesh_[edge].tag = static_cast<Index>(walls_.size());
    walls_.push_back(tagged);
  }

  /// Joins two triangles about the corner of `fin`, and notes what hides light where they meet.
  void join(Index inward, Index outward, Index fresh, const Fin& fin) {
    const Index right = mesh_[inward].previous;
    const Index left = mesh_[outward].next;
    const bool is_soft = radius_ > least_coordinate;
    if (is_soft && store_->has_terrain() && join_at_terrain_end(inward, outward, fresh, fin)) return;
    const Step step = join_in_fan(mesh_, inward, outward, fresh);
    if (!is_soft || !step.is_joined()) return;
    if (step.longer_side == 0) return note_bend(right, left, fin);
    const Index nearer = step.longer_side > 0 ? right : left;
    if (mesh_[nearer].tag == none) return;

    const Wall<T>& own = wall(mesh_[nearer].tag);
    const Real2 point = mesh_.start(step.corner);
    const double tolerance = mesh_.tolerance_at(point) * (own.has(Trait::terrain) ? terrain_tolerance : 1);
    for (const Vec2<T> end : {own.a, own.b}) {
      if (taxicab(point - local(end)) > tolerance) continue;
      has_near_tie_ = has_near_tie_ || point != local(end);
      note_corner(end, &own, step, fin);
      return note_slant(nearer, -step.longer_side, fin);
    }
  }

  /// Light passes one hedge, so where that ends in front of another, the shadow starts at the second. But its penumbra
  /// still spreads from the end of the first. So the triangles are joined only up to there, as at any corner.
  ///
  ///                     |  . `
  ///     o - - - - + - - + - - -      Returns false if this is no such place.
  ///               |     |  ` .
  ///               |     | shadow
  SIGHTLINE_DETAIL_NOINLINE bool join_at_terrain_end(Index inward, Index outward, Index fresh, const Fin& fin) {
    const Real2 apex = mesh_.start(outward);
    const double right = length(mesh_.start(inward) - apex);
    const double left = length(mesh_.end(outward) - apex);
    const Index tag = mesh_[right < left ? mesh_[inward].previous : mesh_[outward].next].tag;
    if (tag == none || walls_[tag].terrain_ends == none || fin.is_past_terrain || fin.is_behind_gate) return false;
    const Vec2<T> corner = outliner_.terrain_ends(walls_[tag].terrain_ends)[right < left ? 1 : 0];
    const double distance = dot(local(corner) - apex, mesh_.end(outward) - apex) / left;
    const double tolerance = terrain_tolerance * mesh_.tolerance_at(mesh_.end(outward));
    if (lesser(lesser(distance, lesser(right, left) - distance), std::abs(right - left)) <= tolerance) return false;

    const Index point = mesh_.add_point(local(corner));
    right < left ? void(inward = mesh_.split(inward, point)) : void(mesh_.split(outward, point));
    const Step step = join_in_fan(mesh_, inward, outward, fresh);
    if (step.longer_side != 0) note_corner(corner, nullptr, step, fin);
    return true;
  }

  /// The side on which light passes the corner of a fin, or 0 for the light's own fan.
  double lit_side_of(const Fin& fin) const {
    return fin.occluder == none ? 0 : occluders_[fin.occluder].penumbra.lit_side;
  }

  /// In a fin, a corner that turns the same way bends its light further, and one that turns the other way dims it.
  /// `wall` ends at the corner. With none, it is an end of terrain whose shadow starts at a gate.
  SIGHTLINE_DETAIL_NOINLINE void note_corner(Vec2<T> corner, const Wall<T>* wall, const Step& step, const Fin& fin) {
    SIGHTLINE_ASSERT(step.longer_side != 0 && mesh_[step.open].twin == none);
    if (corner == view_.origin || corner == fin.corner) return;
    // The mesh may have made one point of this and the lamp, and a fin would then lie over the lamp's own fan.
    const bool is_at_lamp = taxicab(local(corner)) <= terrain_tolerance * mesh_.tolerance_at({});
    if (is_at_lamp && wall != nullptr && wall->has(Trait::terrain)) return;
    mesh_.point(mesh_[step.corner].from) = local(corner);
    Penumbra penumbra = Penumbra::behind(local(corner), step.longer_side, radius_);
    penumbra.starts_past_terrain = wall == nullptr;
    const double place = fin.occluder == none ? 0 : penumbra.place_of(Real2(corner) - fin.corner);
    const double shadow_length =
        dot(mesh_.end(step.open) - mesh_.start(step.open), penumbra.direction) * penumbra.lit_side;
    if (lit_side_of(fin) == -penumbra.lit_side) {
      if (place < faintest && wall != nullptr)
        occluders_.push_back({penumbra, place, 1, step.corner, step.open, shadow_length});
    } else if (std::abs(place) < faintest) {
      // Only rounding bends light to the lit side, at a corner that is all but on the one before.
      Fin& next = fins_.emplace_back();
      next.corner = corner;
      next.wall = wall;
      next.is_behind_gate = wall == nullptr;
      next.occluder = static_cast<Index>(occluders_.size());
      next.shadow_edge = step.open;
      next.seen_from = fin.corner;
      next.is_past_terrain = fin.is_past_terrain;
      next.is_parent_behind_gate = fin.is_behind_gate;
      if (wall != nullptr) store_->walls().prefetch_sides(*wall);
      occluders_.push_back({penumbra, -1, fin.occluder == none ? 1 : place, step.corner, step.open, shadow_length});
    }
  }

  /// Where an outline bulges toward the light, a face that is nearly edge-on is hidden from part of it.
  void note_bend(Index right, Index left, const Fin& fin) {
    if (mesh_[right].tag == none || mesh_[left].tag == none || &wall(mesh_[right].tag) == &wall(mesh_[left].tag))
      return;
    if (cross(mesh_.start(right) - mesh_.start(left), mesh_.end(left) - mesh_.start(left)) <= 0) return;
    note_slant(right, -1, fin);
    note_slant(left, 1, fin);
  }

  /// An edge along a wall leads away from a corner, on one `side` of it. If it is nearly edge-on, that corner hides
  /// part of the light from the ground beside it.
  void note_slant(Index edge, int side, const Fin& fin) {
    const Index at_corner = side > 0 ? edge : mesh_[edge].next;
    const Real2 corner = mesh_.start(at_corner);
    const Real2 way = (side > 0 ? mesh_.end(edge) : mesh_.start(edge)) - corner;
    if (lit_side_of(fin) == side || dot(corner, way) <= 0 ||
        squared(cross(corner, way)) >= squared(faintest * radius_) * squared(way))
      return;
    const Penumbra penumbra = Penumbra::behind(corner, side, radius_);
    occluders_.push_back({penumbra, penumbra.place_of(way), 1, at_corner, edge, dot(way, penumbra.direction)});
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_fin(Fin fin) {
    SIGHTLINE_ASSERT(mesh_[fin.shadow_edge].twin == none);
    if (!is_well_within(view_.frame, fin.corner)) return;
    const Penumbra penumbra = occluders_[fin.occluder].penumbra;
    const bool turns_right = penumbra.lit_side > 0;
    const Location location =
        fin.wall != nullptr ? store_->walls().locate(fin.corner, *fin.wall) : store_->walls().locate(fin.corner);
    const FinCorner<T> corner{store_->walls(), blocking_, penumbra, fin.corner, fin.seen_from, location};
    if ((has_near_tie_ || outliner_.has_left_out_a_wall()) && corner.is_walled_off()) return;
    const CornerWall<T> own = corner.wall_in_penumbra();
    fin.is_past_terrain =
        fin.is_past_terrain || (store_->has_terrain() && (corner.is_past_terrain() || starts_past_terrain(fin.corner)));

    // Before the gate, the light's own fan has this corner too.
    if (fin.is_parent_behind_gate && !fin.is_past_terrain) return void(occluders_[fin.occluder].in_wedge = none);
    fin.is_behind_gate = fin.is_behind_gate && !fin.is_past_terrain;

    viewpoint_.reset(fin.corner, view_.bounds);
    if (fin.is_behind_gate) find_gates(fin, location);
    const Direction<T> shadow_edge = viewpoint_.along(safely_scaled(Real2(fin.corner) - fin.seen_from));
    const Direction<T> far_side =
        own.wall != nullptr ? viewpoint_.toward(own.end) : viewpoint_.along(penumbra.toward(-1));
    const auto strokes =
        look_from(fin, location, turns_right ? Sector<T>{far_side, shadow_edge} : Sector<T>{shadow_edge, far_side},
                  fin.is_past_terrain);

    for (const Stroke<T>& stroke : strokes) {
      double& length = occluders_[fin.occluder].fin_length;
      length = greater(length, greater(dot(stroke.from - penumbra.corner, penumbra.direction),
                                       dot(stroke.to - penumbra.corner, penumbra.direction)));
    }
    Index open = fin.shadow_edge;
    if (!strokes.empty()) {
      const Index first_cell = mesh_.cell_count();
      const auto [outward, inward] = add_fan(mesh_[turns_right ? open : mesh_[open].next].from, strokes, fin);
      for (Index cell = first_cell; cell < mesh_.cell_count(); ++cell) {
        mesh_.cell(cell).label = fin.occluder;
        mesh_.cell(cell).is_hidden = fin.is_behind_gate;
        mesh_.cell(cell).is_flagged = fin.is_past_terrain;
      }
      turns_right ? join(inward, open, inward, fin) : join(open, outward, outward, fin);
      open = turns_right ? outward : inward;
      if (occluders_[fin.occluder].high < 1) occluders_[fin.occluder].in_wedge = open;
    } else if (occluders_[fin.occluder].high < 1) {
      occluders_[fin.occluder].in_wedge = none;
    }
    if (own.wall == nullptr) return;
    has_near_tie_ = has_near_tie_ || strokes.empty();
    if (is_along(open, local(own.end))) follow(own, open, fin);
  }

  bool starts_past_terrain(Vec2<T> corner) const {
    return aperture_.stance() && aperture_.stance()->past_terrain(ExactRay::toward(view_.origin, corner)) == both_sides;
  }

  bool is_along(Index edge, Real2 point) const {
    const Real2 way = mesh_.end(edge) - mesh_.start(edge);
    const Real2 offset = point - mesh_.start(edge);
    return std::abs(cross(way, offset)) <= mesh_.tolerance_at(point) * (taxicab(way) + taxicab(offset));
  }

  /// No point of a penumbra that is in range is further from its corner. Each way in it has a cosine of at least
  /// `1 - spread^2` with the way from the light.
  double reach_of(const Penumbra& penumbra) const {
    if (!view_.is_ranged) return 2 * view_.radius;
    return greater(unfused(1.001 * view_.range) - unfused(penumbra.distance * (1 - squared(penumbra.spread))), 0.0);
  }

  /// The sector may cross the seam.
  std::span<const Stroke<T>> look_from(const Fin& fin, Location location, const Sector<T>& sector,
                                       bool stops_at_terrain) {
    if (viewpoint_.turn_between(sector.from, sector.to) <= 0) return {};
    outliner_.begin(fin.corner);
    const double reach = reach_of(occluders_[fin.occluder].penumbra);
    horizon_builder_.start(store_->walls(), viewpoint_, view_, location);
    const auto look_in = [&](const Sector<T>& part) {
      if (viewpoint_.compare(part.from, part.to) >= 0) return;
      stops_at_terrain ? outliner_.add(horizon_builder_.run({&part, 1}, reach, blocking_, {}), {}, viewpoint_)
                       : look({&part, 1}, {}, reach);
    };
    if (sector.from.key - sector.to.key > 1) {
      look_in({sector.from, Viewpoint<T>::last()});
      look_in({Viewpoint<T>::first(), sector.to});
    } else {
      look_in(sector);
    }
    return outliner_.finish();
  }

  /// The open edge of a fin runs along the wall of its corner. If it goes on past the end of that, that is the next
  /// corner.
  void follow(const CornerWall<T>& own, Index open, const Fin& fin) {
    const bool runs_outward = lit_side_of(fin) > 0;
    const Real2 far_end = runs_outward ? mesh_.end(open) : mesh_.start(open);
    const Tagged along{own.wall};
    if (length(far_end - local(fin.corner)) <= length(Real2(own.end) - fin.corner) + mesh_.tolerance_at(far_end))
      return tag(open, along);
    const Index second = mesh_.split(open, mesh_.add_point(local(own.end)));
    tag(runs_outward ? open : second, along);
    note_corner(own.end, own.wall, {runs_outward ? 1 : -1, runs_outward ? second : open, second}, fin);
  }

  /// Lists the first terrain that an end of terrain sees, across the whole of its wedge.
  SIGHTLINE_DETAIL_NOINLINE void find_gates(const Fin& fin, Location location) {
    const Penumbra& penumbra = occluders_[fin.occluder].penumbra;
    const Sector<T> wedge{viewpoint_.along(penumbra.toward(-penumbra.lit_side)),
                          viewpoint_.along(penumbra.toward(penumbra.lit_side))};
    for (const Stroke<T>& stroke : look_from(fin, location, wedge, true)) {
      if (stroke.wall == nullptr || !stroke.wall->has(Trait::terrain)) continue;
      gates_.add(fin.occluder, stroke.from, stroke.to);
    }
  }

  const SceneStore<T>* store_ = nullptr;
  CheckedView<T> view_;
  IgnoreMarks ignored_;
  Blocking<T> blocking_{};
  double radius_ = 0;
  double farthest_ = 0;
  /// A corner was matched only to within rounding. It may be hidden, so from then on each corner is checked.
  bool has_near_tie_ = false;
  CellMesh mesh_;
  std::vector<Occluder> occluders_;
  std::vector<Fin> fins_;
  Gates gates_;
  std::vector<Tagged> walls_;
  std::vector<const Wall<T>*> noticed_;
  Viewpoint<T> viewpoint_;
  Aperture<T> aperture_;
  HorizonBuilder<T> horizon_builder_{BackWalls::skipped};
  TerrainPass<T> terrain_;
  Outliner<T> outliner_;
};

}  // namespace sightline::detail
