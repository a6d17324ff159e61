#pragma once

#include <sightline/geometry/detail/cell_fan.hpp>
#include <sightline/render/detail/soft/fin_corner.hpp>
#include <sightline/render/detail/soft/outliner.hpp>
#include <sightline/render/detail/soft/penumbra.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/exact/terrain_pass.hpp>

#include <span>
#include <vector>

namespace sightline::detail {

/// A corner that hides part of the light from part of a sheet.
struct Occluder {
  Penumbra penumbra;
  double low = -1;  ///< The places across the wedge at which it is this corner that hides the most.
  double high = 1;
  Index at_corner = none;  ///< An edge of the mesh that starts at the corner.
  Index in_wedge = none;   ///< An edge of a cell in the wedge.
  double seam_length = 0;  ///< Of the hard shadow's edge, or the wall that stands for it.
  double fin_length = 0;   ///< How far its fin reaches.
};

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
    checked_ = &checked;
    blocking_ = store.blocking(filter, checked.origin, true);
    radius_ = radius;
    has_near_tie_ = false;
    mesh_.clear(grain<T>, checked.origin);
    occluders_.clear();
    fins_.clear();
    walls_.clear();
    if (checked.is_blind) return;

    const Location location = store.walls().locate(checked.origin);
    viewpoint_.reset(checked.origin, checked.bounds);
    aperture_.open(viewpoint_, checked, &store, filter, location);
    horizon_builder_.start(store.walls(), viewpoint_, checked, location);
    outliner_.start(checked);
    outliner_.begin(checked.origin);
    look(aperture_.sectors(), checked.radius, false);
    add_hub();

    // Fins with the fewest bends go first, so the cap drops the faintest.
    const Index hub_cells = mesh_.cell_count();
    const std::size_t most_fins = 3 * fins_.size() + 64;
    for (std::size_t i = 0; i < lesser(fins_.size(), most_fins); ++i) add_fin(fins_[i]);
    if (checked.is_cone) keep_to_cone(hub_cells);
  }

  CellMesh& mesh() { return mesh_; }
  std::span<const Occluder> occluders() const { return occluders_; }
  /// The wall that an edge's tag stands for.
  const Wall<T>& wall(Index tag) const { return *walls_[tag]; }

  /// How far the light's centre sees.
  double farthest() const { return farthest_; }

 private:
  /// Less than 0.02 of the light gets past this place in a penumbra.
  static constexpr double faintest = 0.9;

  /// A fin that is yet to be built. For the light's own fan, the default stands in.
  struct Fin {
    Index occluder = none;
    Index seam = none;  ///< The open edge along the shadow.
    Vec2<T> corner{0, 0};
    Vec2<T> seen_from{0, 0};
    bool is_past_terrain = false;
    const Wall<T>* wall = nullptr;  ///< One that ends at the corner.
  };

  void look(std::span<const Sector<T>> sectors, double reach, bool is_past_terrain) {
    outliner_.add(is_past_terrain ? horizon_builder_.run(sectors, reach, blocking_, {})
                                  : terrain_.run(horizon_builder_, *store_, viewpoint_, sectors, reach, blocking_, {}),
                  viewpoint_);
  }

  void add_hub() {
    const auto strokes = outliner_.finish();
    farthest_ = 0;
    for (const Stroke<T>& stroke : strokes) {
      farthest_ =
          greater(farthest_, greater(squared(stroke.from - checked_->origin), squared(stroke.to - checked_->origin)));
    }
    farthest_ = square_root(farthest_);
    if (strokes.empty()) return;
    const Fin hub{.corner = checked_->origin};
    const auto [outward, inward] = add_fan(mesh_.add_point(checked_->origin), strokes, hub);
    if (!strokes[0].follows_dark && !outliner_.ends_dark()) join(inward, outward, inward, hub);
  }

  /// Returns its first edge and its last.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::array<Index, 2> add_fan(Index apex,
                                                                              std::span<const Stroke<T>> strokes,
                                                                              const Fin& fin) {
    std::array<Index, 2> sides{none, none};
    for (const Stroke<T>& stroke : strokes) {
      if (fin.occluder != none && sides[1] != none && goes_on(sides[1], stroke)) {
        const Index outer = std::exchange(sides[1], mesh_.bulge(sides[1], mesh_.add_point(stroke.to)));
        if (stroke.wall != nullptr) tag(outer, *stroke.wall);
        continue;
      }
      if (stroke.skipped_count > 0) add_skipped_points(stroke);
      const Index outward = mesh_.add_triangle(apex, stroke.from, stroke.to);
      if (stroke.wall != nullptr) tag(outward + 1, *stroke.wall);
      if (sides[0] == none) {
        sides[0] = outward;
      } else if (stroke.skipped_count > 0) {
        mesh_.fold(sides[1], outward);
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

  void tag(Index edge, const Wall<T>& wall) {
    if (wall.has(Trait::border)) return;
    mesh_[edge].tag = static_cast<Index>(walls_.size());
    walls_.push_back(&wall);
  }

  /// Joins two triangles about the corner of `fin`, and notes what hides light where they meet.
  void join(Index inward, Index outward, Index fresh, const Fin& fin) {
    const Index right = mesh_[inward].previous;
    const Index left = mesh_[outward].next;
    const Step step = join_in_fan(mesh_, inward, outward, fresh);
    if (radius_ <= least_coordinate || !step.is_joined()) return;
    if (step.longer_side == 0) return note_bend(right, left, fin);
    const Index tag = mesh_[step.longer_side > 0 ? right : left].tag;
    if (tag == none) return;
    // Where terrain ends, the shadow starts further off, at no corner.
    const Real2 point = mesh_.start(step.corner);
    for (const Vec2<T> end : {walls_[tag]->a, walls_[tag]->b}) {
      if (taxicab(point - end) > mesh_.slack_at(point)) continue;
      has_near_tie_ = has_near_tie_ || point != Real2(end);
      return note_corner(end, *walls_[tag], step, fin);
    }
  }

  /// The side on which light passes the corner of a fin, or 0 for the light's own fan.
  double lit_side_of(const Fin& fin) const {
    return fin.occluder == none ? 0 : occluders_[fin.occluder].penumbra.lit_side;
  }

  /// In a fin, a corner that turns the same way bends its light further, and one that turns the other way dims it.
  SIGHTLINE_DETAIL_NOINLINE void note_corner(Vec2<T> corner, const Wall<T>& wall, const Step& step, const Fin& fin) {
    if (corner == checked_->origin || corner == fin.corner) return;
    mesh_.point(mesh_[step.corner].from) = corner;
    const Penumbra penumbra = Penumbra::behind(corner, step.longer_side, checked_->origin, radius_);
    const double place = fin.occluder == none ? 0 : penumbra.place_of(Real2(corner) - fin.corner);
    const double seam_length =
        dot(mesh_.end(step.open) - mesh_.start(step.open), penumbra.direction) * penumbra.lit_side;
    if (lit_side_of(fin) == -penumbra.lit_side) {
      if (place < faintest) occluders_.push_back({penumbra, place, 1, step.corner, step.open, seam_length});
    } else if (std::abs(place) < faintest) {
      // Only rounding bends light to the lit side, at a corner that is all but on the one before.
      fins_.push_back(
          {static_cast<Index>(occluders_.size()), step.open, corner, fin.corner, fin.is_past_terrain, &wall});
      store_->walls().prefetch_sides(wall);
      occluders_.push_back({penumbra, -1, fin.occluder == none ? 1 : place, step.corner, step.open, seam_length});
    }
  }

  /// Where an outline bulges toward the light, a face that is nearly edge-on is hidden from part of it.
  void note_bend(Index right, Index left, const Fin& fin) {
    if (mesh_[right].tag == none || mesh_[left].tag == none || walls_[mesh_[right].tag] == walls_[mesh_[left].tag])
      return;
    const Real2 corner = mesh_.start(left);
    const Real2 sight = corner - checked_->origin;
    const std::array ways{mesh_.start(right) - corner, mesh_.end(left) - corner};
    if (cross(ways[0], ways[1]) <= 0) return;
    for (const int side : {-1, 1}) {
      const Real2 way = ways[side > 0 ? 1 : 0];
      if (lit_side_of(fin) == side || dot(sight, way) <= 0 ||
          squared(cross(sight, way)) >= squared(faintest * radius_) * squared(way))
        continue;
      const Penumbra penumbra = Penumbra::behind(corner, side, checked_->origin, radius_);
      occluders_.push_back({penumbra, penumbra.place_of(way), 1, side > 0 ? left : mesh_[right].next,
                            side > 0 ? left : right, dot(way, penumbra.direction)});
    }
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_fin(Fin fin) {
    const Aabb<T>& frame = checked_->frame;
    if (fin.corner.x <= frame.lower.x || fin.corner.x >= frame.upper.x || fin.corner.y <= frame.lower.y ||
        fin.corner.y >= frame.upper.y)
      return;
    const Penumbra penumbra = occluders_[fin.occluder].penumbra;
    const bool turns_right = penumbra.lit_side > 0;
    const Location location = store_->walls().locate(fin.corner, *fin.wall);
    const FinCorner<T> corner{store_->walls(), blocking_, penumbra, fin.corner, fin.seen_from, location};
    if ((has_near_tie_ || outliner_.has_left_out_a_wall()) && corner.is_walled_off()) return;
    const Cheek<T> cheek = corner.cheek();
    fin.is_past_terrain = fin.is_past_terrain || (store_->has_terrain() && corner.is_past_terrain());

    viewpoint_.reset(fin.corner, checked_->bounds);
    const Direction<T> seam = viewpoint_.along(safely_scaled(Real2(fin.corner) - fin.seen_from));
    const Direction<T> far_side =
        cheek.wall != nullptr ? viewpoint_.toward(cheek.end) : viewpoint_.along(penumbra.toward(-1));
    const auto strokes = look_from(fin, location, turns_right ? Sector<T>{far_side, seam} : Sector<T>{seam, far_side});

    for (const Stroke<T>& stroke : strokes) {
      double& length = occluders_[fin.occluder].fin_length;
      length = greater(length, greater(dot(stroke.from - fin.corner, penumbra.direction),
                                       dot(stroke.to - fin.corner, penumbra.direction)));
    }
    Index open = fin.seam;
    if (!strokes.empty()) {
      const auto [outward, inward] = add_fan(mesh_[turns_right ? open : mesh_[open].next].from, strokes, fin);
      turns_right ? join(inward, open, inward, fin) : join(open, outward, outward, fin);
      open = turns_right ? outward : inward;
      if (occluders_[fin.occluder].high < 1) occluders_[fin.occluder].in_wedge = open;
    } else if (occluders_[fin.occluder].high < 1) {
      occluders_[fin.occluder].in_wedge = none;
    }
    if (cheek.wall == nullptr) return;
    has_near_tie_ = has_near_tie_ || strokes.empty();
    if (is_along(open, cheek.end)) follow(cheek, open, fin);
  }

  bool is_along(Index edge, Real2 point) const {
    const Real2 way = mesh_.end(edge) - mesh_.start(edge);
    const Real2 offset = point - mesh_.start(edge);
    return std::abs(cross(way, offset)) <= mesh_.slack_at(point) * (taxicab(way) + taxicab(offset));
  }

  /// No point of a penumbra that is in range is further from its corner. Each way in it has a cosine of at least
  /// `1 - spread^2` with the way from the light.
  double reach_of(const Penumbra& penumbra) const {
    if (!checked_->is_ranged) return 2 * checked_->radius;
    return greater(unfused(1.001 * checked_->range) - unfused(penumbra.distance * (1 - squared(penumbra.spread))), 0.0);
  }

  /// The sector may cross the seam.
  std::span<const Stroke<T>> look_from(const Fin& fin, Location location, const Sector<T>& sector) {
    if (viewpoint_.turn_between(sector.from, sector.to) <= 0) return {};
    outliner_.begin(fin.corner);
    const double reach = reach_of(occluders_[fin.occluder].penumbra);
    horizon_builder_.start(store_->walls(), viewpoint_, *checked_, location);
    const auto look_in = [&](const Sector<T>& part) {
      if (viewpoint_.compare(part.from, part.to) < 0) look({&part, 1}, reach, fin.is_past_terrain);
    };
    if (sector.from.key - sector.to.key > 1) {
      look_in({sector.from, Viewpoint<T>::last()});
      look_in({Viewpoint<T>::first(), sector.to});
    } else {
      look_in(sector);
    }
    return outliner_.finish();
  }

  /// The open edge of a fin runs along its cheek. If it goes on past the cheek's end, that is the next corner.
  void follow(const Cheek<T>& cheek, Index open, const Fin& fin) {
    const bool runs_outward = lit_side_of(fin) > 0;
    const Real2 far_end = runs_outward ? mesh_.end(open) : mesh_.start(open);
    if (length(far_end - fin.corner) <= length(Real2(cheek.end) - fin.corner) + mesh_.slack_at(far_end))
      return tag(open, *cheek.wall);
    const Index second = mesh_.split(open, mesh_.add_point(cheek.end));
    tag(runs_outward ? open : second, *cheek.wall);
    note_corner(cheek.end, *cheek.wall, {runs_outward ? 1 : -1, runs_outward ? second : open, second}, fin);
  }

  /// A cone's sides stay hard.
  SIGHTLINE_DETAIL_NOINLINE void keep_to_cone(Index first_fin_cell) {
    const HalfPlane past_right{checked_->origin, checked_->right};
    const HalfPlane short_of_left{checked_->origin, checked_->left * -1};
    const bool is_narrow = checked_->opening <= 0.5;
    const std::array halves{is_narrow ? past_right : past_right.opposite(),
                            is_narrow ? short_of_left : short_of_left.opposite()};
    for (Index cell = first_fin_cell, end = mesh_.cell_count(); cell < end; ++cell) {
      const Index inside =
          mesh_.cut_out(cell, halves, [&](Index outside) { mesh_.cell(outside).is_hidden = is_narrow; });
      if (inside != none) mesh_.cell(inside).is_hidden = !is_narrow;
    }
  }

  const SceneStore<T>* store_ = nullptr;
  const CheckedView<T>* checked_ = nullptr;
  Blocking<T> blocking_{};
  double radius_ = 0;
  double farthest_ = 0;
  /// A corner was matched only to within rounding. It may be hidden, so from then on each corner is checked.
  bool has_near_tie_ = false;
  CellMesh mesh_;
  std::vector<Occluder> occluders_;
  std::vector<Fin> fins_;
  std::vector<const Wall<T>*> walls_;
  Viewpoint<T> viewpoint_;
  Aperture<T> aperture_;
  HorizonBuilder<T> horizon_builder_{BackWalls::skipped};
  TerrainPass<T> terrain_;
  Outliner<T> outliner_;
};

}  // namespace sightline::detail
