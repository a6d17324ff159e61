#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/ground.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

namespace sightline::detail {

/// A solid's wall that touches a band, with its ends as places in that.
template <typename T>
struct WallInBand {
  Real2 a;
  Real2 b;
  const Wall<T>* wall = nullptr;
};

/// Ends a band where solid ground ends.
///
/// The band is swept by rays: parallel ones from its face, and a fan from each end whose mitre leans outward. A ray is
/// lit for as long as it stays in solid ground. Between two rays that pass a wall's end or a crossing, all meet the
/// same walls in the same order. So one ray among them tells by which wall they all leave, and they make one
/// patch. Other solids can only add ground, so they are asked only where the face's own ends short of the full depth.
///
///       +------+-----+------+  face
///       |      :     :      |
///       |      :     +------+  a far side
///       +------+      hollow
///      the full depth
template <typename T>
class FarSide {
 public:
  void start_band(const Band& band, double depth, std::span<WallInBand<T>> walls, const Ground<T>& ground) {
    const Wall<T>* face = nullptr;
    for (const auto& [a, b, wall] : walls) {
      if (greater(std::abs(a.y), std::abs(b.y)) <= band.error() && ground.is_plain(*wall))
        face = face == nullptr ? wall : lesser(face, wall);
    }
    const auto is_other = [&](const WallInBand<T>& own) {
      return face != nullptr && !own.wall->shares_part_with(*face);
    };
    std::sort(walls.begin(), walls.end(),
              [&](const auto& p, const auto& q) { return is_other(p) != is_other(q) ? is_other(q) : p.wall < q.wall; });
    own_walls_ = {walls.begin(), std::find_if(walls.begin(), walls.end(), is_other)};
    band_ = &band;
    depth_ = depth;
    walls_ = walls;
    is_edge_on_ = band.place_of({}).y > -band.tolerance;
  }

  /// Adds the patches straight behind the face. Returns whether there is ground at its start, and at its end.
  std::array<bool, 2> sweep_face(Ground<T>& ground, Scratch<Patch>& patches) {
    return sweep(ground, {0, 0}, 0, band_->length, patches);
  }

  /// Adds the patches between a square end and a mitre that leans outward.
  void sweep_mitre(std::size_t end, Ground<T>& ground, Scratch<Patch>& patches) {
    end == 0 ? sweep(ground, {-1, 0}, band_->leans[0], 0, patches)
             : sweep(ground, {1, band_->length}, 0, band_->leans[1], patches);
  }

 private:
  using Walls = std::span<const WallInBand<T>>;

  /// Rays that are told apart by one number: where they start along the face, or in a fan their lean.
  struct Rays {
    double outward;  ///< For a fan, -1 at the band's start and 1 at its end. Else 0.
    double pivot;

    bool is_fan() const { return outward != 0; }
    double through(Real2 place) const { return is_fan() ? (place.x - pivot) / place.y : place.x; }
    double start(double ray) const { return is_fan() ? pivot : ray; }
    double lean(double ray) const { return is_fan() ? ray : 0; }
  };

  /// Where a ray crosses a wall. As the way out of the ground, it has no wall at depth 0 or at the full depth.
  struct Meeting {
    double depth;
    const WallInBand<T>* wall;
    bool is_from_left;
  };

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::array<bool, 2> sweep(Ground<T>& ground, const Rays& rays,
                                                                           double first, double last,
                                                                           Scratch<Patch>& patches) {
    std::optional<Meeting> exit;
    bool starts_solid = false;
    const auto leave_from = [&](double ray, const Meeting& next) {
      if (exit && next.wall == exit->wall && (next.depth > 0) == (exit->depth > 0)) return;
      exit ? add_patch(rays, std::exchange(first, ray), ray, *exit, patches) : void(starts_solid = next.depth > 0);
      exit = next;
    };
    const auto for_each_stretch = [&](Walls walls, Span all, std::vector<double>& changes, const auto& visit) {
      find_changes(walls, rays, all.from, all.to, changes);
      SIGHTLINE_ASSERT(std::is_sorted(changes.begin(), changes.end()));
      for (std::size_t i = 1; i < changes.size(); ++i) {
        // Not the very middle, where maps on a grid have corners that touch the face from the front.
        const double ray = changes[i - 1] + unfused(0.4142 * (changes[i] - changes[i - 1]));
        visit(Span{changes[i - 1], changes[i]}, way_out(walls, ground, rays, ray));
      }
    };
    for_each_stretch(own_walls_, {first, last}, own_changes_, [&](Span stretch, const Meeting& own) {
      if (own_walls_.size() == walls_.size() || own.depth == depth_) return leave_from(stretch.from, own);
      for_each_stretch(walls_, stretch, changes_, [&](Span part, const Meeting& next) { leave_from(part.from, next); });
    });
    add_patch(rays, first, last, *exit, patches);
    return {starts_solid, exit->depth > 0};
  }

  /// Lists, in order, the rays at which the walls that are met may change.
  void find_changes(Walls walls, const Rays& rays, double first, double last, std::vector<double>& changes) const {
    const double tolerance = band_->tolerance;
    const double least_gap = rays.is_fan() ? 0x1p-32 : tolerance;
    changes.assign(1, first);
    const auto add = [&](Real2 place) {
      if (place.y < (rays.is_fan() ? tolerance : -tolerance) || place.y > depth_ + tolerance) return;
      const double ray = rays.through(place);
      // A wall along a side is not listed, so no ray may pass so close to one that it would have met that.
      if (lesser(ray - first, last - ray) * (rays.is_fan() ? place.y : 1) > tolerance) changes.push_back(ray);
    };
    for (const WallInBand<T>& own : walls) {
      const auto& [a, b, wall] = own;
      add(a);
      add(b);
      for (const double level : {0.0, depth_}) {
        if (lesser(a.y, b.y) < level - tolerance && greater(a.y, b.y) > level + tolerance)
          add({between(a, b, (level - a.y) / (b.y - a.y)).x, level});
      }
      for (const WallInBand<T>* other = walls.data(); other != &own; ++other) {
        if (wall->is_side_trusted() && wall->shares_part_with(*other->wall)) continue;
        const HalfPlane line{other->a, other->b - other->a};
        const double before = line.side(a);
        const double after = line.side(b);
        if (sign(before) * sign(after) < 0 && box_of(*wall).overlaps(box_of(*other->wall)))
          add(between(a, b, before / (before - after)));
      }
    }
    std::sort(changes.begin(), changes.end());
    changes.erase(std::unique(changes.begin(), changes.end(), [&](double p, double q) { return q - p <= least_gap; }),
                  changes.end());
    changes.push_back(last);
  }

  /// Where a ray leaves solid ground.
  Meeting way_out(Walls walls, Ground<T>& ground, const Rays& rays, double ray) {
    // One of a fan starts a hair short of its corner. So it crosses the face, and then the walls that meet there.
    const double start = rays.start(ray) - unfused(rays.outward * lesser(64 * band_->tolerance, band_->length / 2));
    find_meetings(walls, rays, start, rays.lean(ray));
    ground.start_line(band_->from + band_->along * start - band_->inward() * band_->error(), is_edge_on_);
    Meeting exit{0, nullptr, false};
    bool is_solid = false;
    for (const Meeting& meeting : meetings_) {
      // Walls that were meant to touch may have been rounded apart.
      if (!is_solid && meeting.depth > exit.depth + band_->thinnest<T>()) break;
      ground.cross(*meeting.wall->wall, meeting.is_from_left);
      if (std::exchange(is_solid, ground.is_solid())) exit = meeting;
    }
    if (is_solid) return {depth_, nullptr, false};
    return exit.depth > band_->tolerance ? exit : Meeting{0, nullptr, false};
  }

  /// Lists, by depth, where a ray crosses the walls. Those through a fan's corner count as being at depth 0.
  void find_meetings(Walls walls, const Rays& rays, double start, double lean) {
    const Real2 pivot{rays.pivot, 0};
    meetings_.clear();
    for (const WallInBand<T>& own : walls) {
      // How far each end is past the ray, toward the band's end.
      const double past_a = own.a.x - start - unfused(lean * own.a.y);
      const double past_b = own.b.x - start - unfused(lean * own.b.y);
      if ((past_a > 0) == (past_b > 0)) continue;
      const double depth = own.a.y + unfused((own.b.y - own.a.y) * (past_a / (past_a - past_b)));
      if (depth < -band_->error() || depth >= depth_) continue;
      const bool is_at_corner =
          rays.is_fan() && squared_distance_to(own.a - pivot, own.b - pivot) <= squared(band_->tolerance);
      meetings_.push_back({is_at_corner ? 0 : greater(depth, 0.0), &own, past_b > 0});
    }
    std::sort(meetings_.begin(), meetings_.end(), [](const Meeting& p, const Meeting& q) {
      return p.depth != q.depth ? p.depth < q.depth : p.wall < q.wall;
    });
  }

  void add_patch(const Rays& rays, double first, double last, const Meeting& exit, Scratch<Patch>& patches) const {
    if (exit.depth <= 0) return;
    const Band& band = *band_;
    const auto start_of = [&](double ray) {
      return rays.start(ray) == band.length ? band.to : band.from + band.along * rays.start(ray);
    };
    const auto tip_of = [&](double ray) {
      if (exit.wall == nullptr) return start_of(ray) + band.way_of(rays.lean(ray)) * depth_;
      const auto& [a, b, wall] = *exit.wall;
      const double slant = cross({rays.lean(ray), 1}, b - a);
      const double depth = slant == 0 ? 0 : cross(a - Real2(rays.start(ray), 0), b - a) / slant;
      return start_of(ray) +
             band.way_of(rays.lean(ray)) * clamped(clamped(depth, lesser(a.y, b.y), greater(a.y, b.y)), 0.0, depth_);
    };
    Patch& patch = *patches.extend(1);
    patch.corners = {start_of(first), tip_of(first), tip_of(last), start_of(last)};
    HalfPlane back{patch.corners[1], band.along};
    if (exit.wall != nullptr) {
      const Real2 way = (exit.wall->b - exit.wall->a) * (exit.is_from_left ? 1 : -1);
      back = {band.from + band.along * exit.wall->a.x + band.inward() * exit.wall->a.y,
              band.along * way.x + band.inward() * way.y};
    }
    patch.sides = {{{patch.corners[0], band.way_of(rays.lean(first))},
                    back,
                    {patch.corners[3], band.way_of(rays.lean(last)) * -1}}};
  }

  const Band* band_ = nullptr;
  double depth_ = 0;
  bool is_edge_on_ = false;
  Walls walls_;
  Walls own_walls_;  ///< The first of them, which are of the face's own solid.
  std::vector<double> own_changes_;
  std::vector<double> changes_;
  std::vector<Meeting> meetings_;
};

}  // namespace sightline::detail
