#pragma once

#include <sightline/render/detail/soft/cone_cut.hpp>
#include <sightline/render/detail/soft/corners.hpp>
#include <sightline/render/detail/soft/lamp_place.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace sightline::detail {

/// All the ground that any part of a round light reaches, as one mesh of cells.
///
/// It starts as the fan of what the light's centre sees. Each corner that casts a shadow gets a *fin*, which is the fan
/// of what that corner sees of its penumbra, glued on along the shadow's edge. A corner in a fin that turns the same
/// way gets a fin in turn. Each is an exact horizon from a point that is lit, so no radius takes light through a wall.
/// Light that goes round both sides of a pillar overlaps behind it, and adds up. `Corners` finds the corners.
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
    // Points that would round to one place in the world are one.
    mesh_.clear(relative_error<T>,
                unfused(static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(checked.origin)));
    const auto strokes = checked.is_blind ? std::span<const Stroke<T>>() : place_lamp(radius);
    corners_.start(mesh_, view_, blocking_, radius);
    if (checked.is_blind) return lookout_.start(store, view_, radius);
    add_own_fan(strokes);

    // With no side, the lamp's own fan passes the terrain under it. A fin that did not would light some ground again.
    if (!aperture_.stance()) blocking_.terrain = Terrain::passes_at_viewer;
    // Fins with the fewest bends go first, so the cap drops the faintest.
    const Index own_cells = mesh_.cell_count();
    const std::size_t most_fins = 3 * corners_.fins.size() + 64;
    for (std::size_t i = 0; i < lesser(corners_.fins.size(), most_fins); ++i) add_fin(corners_.fins[i]);
    if (checked.is_cone) keep_to_cone(mesh_, checked, own_cells);
  }

  CellMesh& mesh() { return mesh_; }
  std::span<const Occluder> occluders() const { return corners_.occluders; }
  /// The wall that an edge's tag stands for.
  const Wall<T>& wall(Index tag) const { return corners_.wall(tag); }

  /// The walls that it reaches by triangles too flat to keep.
  std::span<const Stroke<T>> slivers() const { return outliner().left_out(); }

  /// The point that the mesh is measured from. It may be a little way from the view's origin: see `step_aside`.
  Real2 center() const { return view_.origin; }
  /// How far the light's centre sees.
  double farthest() const { return farthest_; }

 private:
  /// Where a fin has got to.
  struct FinEdge {
    Index open;
    Direction<T> direction;
    ForksInLine<T> forks;  ///< Those along it.
  };

  /// Returns what its centre sees.
  std::span<const Stroke<T>> place_lamp(double radius) {
    const auto look_round = [&](Location location) {
      lookout_.start(*store_, view_, radius);
      aperture_.open(lookout_.stand_at(view_.origin, location), view_, *store_, blocking_.filter, location);
      return lookout_.look_round(aperture_, blocking_);
    };
    const Location location = store_->walls().locate(view_.origin);
    const auto strokes = look_round(location);
    if (radius <= least_coordinate) return strokes;
    const auto is_sliver = [&](const Stroke<T>& stroke) {
      return rough_side({}, stroke.from, stroke.to, touching_steps * mesh_.tolerance_at(stroke.from)) == 0;
    };
    const bool has_sliver =
        outliner().has_forks() && (!slivers().empty() || std::any_of(strokes.begin(), strokes.end(), is_sliver));
    const auto place =
        step_aside<T>(*store_, view_, radius, blocking_, location, aperture_.stance(), lookout_.edge_on(), has_sliver);
    if (!place) return strokes;
    blocking_.viewer = view_.origin = *place;
    return look_round(store_->walls().locate(*place));
  }

  const Outliner<T>& outliner() const { return lookout_.outliner(); }

  /// Whether rounding has had a say in the sheet so far.
  bool is_delicate() const { return corners_.has_near_tie || !slivers().empty(); }

  void add_own_fan(std::span<const Stroke<T>> strokes) {
    farthest_ = 0;
    for (const Stroke<T>& stroke : strokes) {
      farthest_ = greater(farthest_, greater(squared(stroke.from), squared(stroke.to)));
    }
    farthest_ = square_root(farthest_);
    if (strokes.empty()) return;
    const Fin<T> own_fan{.corner = view_.origin};
    const auto [outward, inward] = add_fan(mesh_.add_point({}), strokes, own_fan);
    if (strokes[0].follows_dark || outliner().ends_dark()) return;
    ForksInLine<T> forks = outliner().last_forks();
    forks.add(outliner().forks_before(strokes[0]), view_.origin);
    corners_.join(inward, outward, inward, own_fan, forks);
  }

  /// Returns its first edge and its last.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::array<Index, 2> add_fan(Index apex,
                                                                              std::span<const Stroke<T>> strokes,
                                                                              const Fin<T>& fin) {
    std::array<Index, 2> sides{none, none};
    for (const Stroke<T>& stroke : strokes) {
      if (fin.occluder != none && sides[1] != none && goes_on(sides[1], stroke)) {
        const Index outer = std::exchange(sides[1], mesh_.bulge(sides[1], mesh_.add_point(stroke.to)));
        if (stroke.wall != nullptr) corners_.tag(outer, *stroke.wall);
        continue;
      }
      if (stroke.skipped_count > 0) add_skipped_points(stroke);
      const Index outward = mesh_.add_triangle(apex, stroke.from, stroke.to);
      if (stroke.wall != nullptr) corners_.tag(outward + 1, *stroke.wall);
      if (sides[0] == none) {
        sides[0] = outward;
      } else if (stroke.skipped_count > 0) {
        mesh_.fill_with_uncut_fan(sides[1], outward);
      } else if (!stroke.follows_dark) {
        corners_.join(sides[1], outward, outward, fin, outliner().forks_before(stroke));
      }
      sides[1] = outward + 2;
    }
    return sides;
  }

  /// Whether a stroke can join the cell of an `inward` edge, and leave it convex. Fewer cells need fewer cuts.
  bool goes_on(Index inward, const Stroke<T>& stroke) const {
    return mesh_.start(inward) == stroke.from && stroke.forks == 0 &&
           cross(stroke.from - mesh_.start(mesh_[inward].previous), stroke.to - stroke.from) > 0;
  }

  void add_skipped_points(const Stroke<T>& stroke) {
    Real2* const points = mesh_.add_points(stroke.skipped_count - 1);
    for (Index i = 1; i < stroke.skipped_count; ++i) points[i - 1] = outliner().chord_end(stroke.first_skipped + i);
  }

  /// A fin ends at a wall of its own corner. If that is the first terrain that it meets, a second part goes through.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_fin(Fin<T> fin) {
    SIGHTLINE_ASSERT(mesh_[fin.shadow_edge].twin == none);
    if (!is_well_within(view_.frame, fin.corner)) return;
    const Penumbra penumbra = corners_.occluders[fin.occluder].penumbra;
    const Location location = store_->walls().locate(fin.corner, *fin.wall);
    blocking_.passed = nullptr;
    const double tolerance = touching_steps * mesh_.tolerance_at(penumbra.corner);
    const bool was_delicate = is_delicate();
    touched_.clear();
    const Wall<T>* const touched_terrain =
        was_delicate || fin.wall->has(Trait::terrain) ? list_touched(fin.corner, tolerance) : nullptr;
    const FinCorner<T> corner{store_->walls(), blocking_,     penumbra,
                              fin.corner,      fin.seen_from, fin.seen_from == view_.origin,
                              location,        tolerance,     touched_};
    if (was_delicate && corner.is_walled_off()) return;
    if (!fin.is_past_terrain && store_->has_terrain()) {
      fin.passed = corner.terrain_passed();
      fin.is_past_terrain = fin.passed != nullptr || starts_past_terrain(fin.corner);
    }

    FinEdge edge{fin.shadow_edge,
                 lookout_.stand_at(fin.corner, location).along(safely_scaled(Real2(fin.corner) - fin.seen_from)),
                 fin.forks};
    blocking_.passed = fin.passed;
    const WallEnd<T> own = corner.wall_in_penumbra();
    // A look passes the walls through its viewer anyway.
    if (touched_terrain != nullptr && (fin.passed == nullptr || lies_on(*fin.passed, fin.corner)))
      blocking_.passed = touched_terrain;
    add_part(fin, fin, own, edge);
    // All that it saw may be a sliver of a wall that it touches, which a second try looks for.
    if (own.wall == nullptr && edge.open == fin.shadow_edge && !was_delicate && is_delicate())
      corners_.fins.push_back(fin);
    if (own.wall == nullptr) return;
    if (fin.is_past_terrain || !own.wall->has(Trait::terrain)) return corners_.follow(own, edge.open, fin, edge.forks);
    add_part_through(own, fin, corner, edge);
  }

  /// Lists the walls whose sides a corner touches. Returns one of them that is terrain, or null.
  const Wall<T>* list_touched(Vec2<T> corner, double tolerance) {
    return find_wall_near<T>(blocking_, corner, tolerance, [&](const Wall<T>& wall) {
      if (!touches_side(wall, corner, tolerance)) return false;
      touched_.push_back(&wall);
      return wall.has(Trait::terrain);
    });
  }

  /// Takes a fin on through the terrain of its corner that its edge has come to.
  SIGHTLINE_DETAIL_NOINLINE void add_part_through(const WallEnd<T>& own, const Fin<T>& fin, const FinCorner<T>& corner,
                                                  FinEdge& edge) {
    corners_.occluders[fin.occluder].is_fine = true;
    Fin<T> through = fin;
    through.is_past_terrain = true;
    edge.forks.add(Fork<T>{own.wall, own.point}, fin.corner);
    blocking_.passed = through.passed = own.wall;
    const WallEnd<T> next = corner.wall_in_penumbra();
    const FinEdge along_own = edge;
    const Step step = add_part(through, fin, next, edge);
    if (edge.open == along_own.open) {
      // A second wall lies along the first, and light gets through from where either ends.
      const bool is_next_shorter =
          next.wall != nullptr && taxicab(Real2(next.point) - fin.corner) < taxicab(Real2(own.point) - fin.corner);
      return corners_.follow(is_next_shorter ? next : own, along_own.open, fin, along_own.forks);
    }
    if (step.longer_side == corner.penumbra.lit_side) corners_.follow(own, step.open, fin, along_own.forks);
    if (next.wall != nullptr) corners_.follow(next, edge.open, through, edge.forks);
  }

  /// Takes the edge of a fin on to a wall of its corner, or with none to the dark side of its wedge. The light along
  /// the old edge is that of `beside`. Returns what joining the part there does.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Step add_part(const Fin<T>& fin, const Fin<T>& beside,
                                                               const WallEnd<T>& limit, FinEdge& edge) {
    Occluder& occluder = corners_.occluders[fin.occluder];
    const Penumbra& penumbra = occluder.penumbra;
    const bool turns_right = penumbra.lit_side > 0;
    const bool is_in_a_fin = occluder.high < 1;
    Viewpoint<T>& viewpoint = lookout_.viewpoint();
    const Direction<T> end =
        limit.wall != nullptr ? viewpoint.toward(limit.point) : viewpoint.along(penumbra.toward(-1));
    const auto strokes =
        lookout_.look_into(turns_right ? Sector<T>{end, edge.direction} : Sector<T>{edge.direction, end}, penumbra,
                           blocking_, fin.is_past_terrain);
    if (strokes.empty()) {
      corners_.has_near_tie = corners_.has_near_tie || limit.wall != nullptr;
      if (is_in_a_fin && edge.open == fin.shadow_edge) occluder.in_wedge = none;
      return {};
    }
    for (const Stroke<T>& stroke : strokes) {
      occluder.fin_length = greater(occluder.fin_length, greater(dot(stroke.from - penumbra.corner, penumbra.direction),
                                                                 dot(stroke.to - penumbra.corner, penumbra.direction)));
    }

    // From here on, more occluders are added.
    const auto [outward, inward] = add_fan(mesh_[turns_right ? edge.open : mesh_[edge.open].next].from, strokes, fin);
    const std::array forks_at{&outliner().forks_before(strokes[0]), &outliner().last_forks()};
    ForksInLine<T> forks = *forks_at[std::size_t{turns_right}];
    forks.add(edge.forks, fin.corner);
    // Light that has passed other terrain where that meets the wall between two parts gets no further through it.
    if (&fin != &beside) forks.make_all_slant();
    const Step step = corners_.join(turns_right ? inward : edge.open, turns_right ? edge.open : outward,
                                    turns_right ? inward : outward, beside, forks);
    edge.open = turns_right ? outward : inward;
    edge.direction = end;
    edge.forks = *forks_at[std::size_t{!turns_right}];
    if (is_in_a_fin) corners_.occluders[fin.occluder].in_wedge = edge.open;
    return step;
  }

  bool starts_past_terrain(Vec2<T> corner) const {
    return aperture_.stance() && aperture_.stance()->past_terrain(ExactRay::toward(view_.origin, corner)) == both_sides;
  }

  const SceneStore<T>* store_ = nullptr;
  CheckedView<T> view_;
  IgnoreMarks ignored_;
  Blocking<T> blocking_{};
  double farthest_ = 0;
  CellMesh mesh_;
  Aperture<T> aperture_;
  Lookout<T> lookout_;
  Corners<T> corners_;
  std::vector<const Wall<T>*> touched_;
};

}  // namespace sightline::detail
