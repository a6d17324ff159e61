#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/ground.hpp>
#include <sightline/render/detail/faces/patches.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace sightline::detail {

/// Ends a band where solid ground ends. That ground is the union of all solids, so a band goes on from one tile or
/// body into the next.
///
/// A band is swept by rays: parallel ones from its face, and a fan from each end whose mitre leans outward. Between two
/// rays that pass a wall's end or a crossing, all leave the ground by the same wall.
template <typename T>
class FarSide {
 public:
  /// Adds the patches of a band to `made`. `walls` holds the other solid walls that touch it.
  SIGHTLINE_DETAIL_NOINLINE void trim(const Ground<T>& ground, const Band<T>& band,
                                      std::span<const Wall<T>* const> walls, double depth, Patches& patches,
                                      Scratch<Patch>& made) {
    const auto add = [&](const Wall<T>* wall) {
      crossed_.push_back({band.place_of(wall->a), band.place_of(wall->b), wall});
    };
    crossed_.clear();
    add(band.wall);
    std::for_each(walls.begin(), walls.end(), add);
    ground_ = &ground;
    band_ = &band;
    patches_ = &patches;
    made_ = &made;
    depth_ = depth;
    slack_ = band.slack;
    // A fan's rays start too close to a sharp corner to tell which side of it is solid, so the face beside it decides.
    const auto [is_start_solid, is_end_solid] = sweep({false, 0}, 0, band.length);
    if (is_start_solid && band.leans[0] < -least_lean<T>) sweep({true, 0}, band.leans[0], 0);
    if (is_end_solid && band.leans[1] > least_lean<T>) sweep({true, band.length}, 0, band.leans[1]);
  }

 private:
  /// A wall, between two places.
  struct Crossed {
    Real2 a;
    Real2 b;
    const Wall<T>* wall;
  };

  /// Rays that are told apart by one number: where they start along the face, or in a fan their lean.
  struct Bundle {
    bool is_fan;
    double pivot;

    double ray_through(Real2 place) const { return is_fan ? (place.x - pivot) / place.y : place.x; }
    double start(double ray) const { return is_fan ? pivot : ray; }
    double lean(double ray) const { return is_fan ? ray : 0; }
  };

  struct Meeting {
    double depth;
    const Crossed* crossed;
    bool faces_ray;  ///< By the side that the wall claims is solid.
  };

  /// Returns whether the first rays go into solid ground, and whether the last do.
  SIGHTLINE_DETAIL_NOINLINE std::array<bool, 2> sweep(const Bundle& bundle, double first, double last) {
    find_events(bundle, first, last);
    double from = first;
    Meeting way_out{0, nullptr, false};
    std::array<bool, 2> are_solid{};
    for (std::size_t i = 1; i < events_.size(); ++i) {
      const Meeting next = exit_of(bundle, unfused((events_[i - 1] + events_[i]) / 2));
      are_solid = {i == 1 ? next.depth > slack_ : are_solid[0], next.depth > slack_};
      if (next.crossed != way_out.crossed || (next.depth > 0) != (way_out.depth > 0)) {
        add_patch(bundle, from, events_[i - 1], way_out);
        from = events_[i - 1];
        way_out = next;
      }
      if (next.depth >= way_out.depth) way_out = next;
    }
    add_patch(bundle, from, last, way_out);
    return are_solid;
  }

  void find_events(const Bundle& bundle, double first, double last) {
    const double least_gap = bundle.is_fan ? slack_ / depth_ : slack_;
    const double least_depth = bundle.is_fan ? slack_ / 2 : -slack_;
    events_.assign(1, first);
    const auto add = [&](Real2 place) {
      if (place.y < least_depth || place.y > depth_ + slack_) return;
      const double ray = bundle.ray_through(place);
      // A wall within the slack of a side is no intruder, so no ray may pass so close that it would have met one.
      if (first + 2 * least_gap < ray && ray < last - 2 * least_gap) events_.push_back(ray);
    };
    for (const Crossed& own : crossed_) {
      add(own.a);
      add(own.b);
      for (const double level : {slack_, depth_}) {
        if ((own.a.y < level) != (own.b.y < level)) add(between(own.a, own.b, (level - own.a.y) / (own.b.y - own.a.y)));
      }
      for (const Crossed& other : std::span(crossed_.data(), static_cast<std::size_t>(&own - crossed_.data()))) {
        const HalfPlane line{other.a, other.b - other.a};
        const double before = line.side(own.a);
        const double after = line.side(own.b);
        if (sign(before) * sign(after) < 0 && box_of(*own.wall).overlaps(box_of(*other.wall)))
          add(between(own.a, own.b, before / (before - after)));
      }
    }
    std::sort(events_.begin(), events_.end());
    events_.erase(std::unique(events_.begin(), events_.end(), [&](double a, double b) { return b - a <= least_gap; }),
                  events_.end());
    events_.push_back(last);
  }

  /// Where a ray leaves solid ground. There is no wall if it gets to the full depth, or nowhere.
  Meeting exit_of(const Bundle& bundle, double ray) {
    // A fan starts just short of its corner, so that its rays cross the walls that end there.
    const double step = lesser(4 * slack_, band_->length / 2);
    const HalfPlane line{{bundle.is_fan ? clamped(bundle.pivot, step, band_->length - step) : ray, 0},
                         {bundle.lean(ray), 1}};
    // A point just in front of the face tells which solids a ray starts in.
    const double margin = lesser(64 * slack_, band_->length / 2);
    const Real2 start{clamped(line.point.x, margin, band_->length - margin), -2 * slack_};
    const Real2 front = band_->from + band_->along * start.x + band_->inward * start.y;
    meetings_.clear();
    for (const Crossed& crossed : crossed_) {
      const double a = line.side(crossed.a);
      const double b = line.side(crossed.b);
      if ((a > 0) == (b > 0)) continue;
      const double depth = between(crossed.a, crossed.b, a / (a - b)).y;
      // In a sharp corner the ray's line meets the opposite wall all but on the face, though that point is past it.
      const bool is_past = depth < 0 && (cross(crossed.b - crossed.a, start - crossed.a) > 0) == (a > 0);
      // Places are a mirror image of the world.
      if (depth >= -slack_ && !is_past)
        meetings_.push_back({depth, &crossed, (a < 0) == crossed.wall->has_solid_on_left()});
    }
    std::sort(meetings_.begin(), meetings_.end(), [](const Meeting& p, const Meeting& q) {
      return p.depth != q.depth ? p.depth < q.depth : wins_tie(p.crossed->wall, q.crossed->wall);
    });

    const bool is_face_shared = meetings_.size() > 1 && meetings_[1].depth <= slack_;
    inside_.clear();
    Meeting last{0, nullptr, false};
    for (const Meeting& meeting : meetings_) {
      if (meeting.depth >= depth_ || (inside_.empty() && meeting.depth > greater(last.depth, 0.0) + slack_)) break;
      const Wall<T>* const wall = meeting.crossed->wall;
      const bool comes_out = std::erase_if(inside_, [&](const Wall<T>* own) {
                               return own->shares_part_with(*wall) && own->layers == wall->layers;
                             }) > 0;
      // The front is in doubt where a one-way wall passes close to it, but no ray goes in through such a wall's back.
      const bool is_exit = wall->has(Trait::one_way) && ground_->is_trusted(*wall) && !meeting.faces_ray;
      const bool goes_in =
          !comes_out && !is_exit &&
          ((!is_face_shared && is_of_own_ring(*wall)) || ground_->is_outside(*wall, front, meeting.faces_ray));
      if (goes_in) inside_.push_back(wall);
      // Such as the wall of another room, which the viewer is outside of and so in the solid of.
      const bool is_stray = !comes_out && !goes_in && meeting.depth > slack_ && !wall->has(Trait::one_way);
      if (is_stray && ground_->may_end(*wall, band_->body)) return meeting;
      last = meeting;
    }
    return inside_.empty() ? last : Meeting{depth_, nullptr, false};
  }

  /// The front of a band is known to be outside that, unless sight may have gone in by a one-way wall, or along
  /// a crack between walls that lie on the face.
  bool is_of_own_ring(const Wall<T>& wall) const {
    return wall.shares_part_with(*band_->wall) && !wall.has(Trait::one_way) && !ground_->is_tiles(wall);
  }

  void add_patch(const Bundle& bundle, double from, double to, const Meeting& way_out) const {
    if (way_out.depth <= slack_) return;
    const Band<T>& band = *band_;
    const auto depth_of = [&](double ray) {
      if (way_out.crossed == nullptr) return depth_;
      const auto& [a, b, wall] = *way_out.crossed;
      const double slant = cross({bundle.lean(ray), 1}, b - a);
      const double depth = slant == 0 ? 0 : cross(a - Real2(bundle.start(ray), 0), b - a) / slant;
      return clamped(clamped(depth, lesser(a.y, b.y), greater(a.y, b.y)), 0.0, depth_);
    };
    if (bundle.is_fan && way_out.crossed != nullptr) {
      const Real2 pivot{bundle.pivot, 0};
      if (squared_distance_to(way_out.crossed->a - pivot, way_out.crossed->b - pivot) <= squared(2 * slack_)) return;
    }
    const auto foot = [&](double ray) {
      return bundle.start(ray) == band.length ? band.to : band.from + band.along * bundle.start(ray);
    };
    const auto tip = [&](double ray) {
      return foot(ray) + (band.inward + band.along * bundle.lean(ray)) * depth_of(ray);
    };
    std::array corners{foot(from), tip(from), tip(to), foot(to)};
    const auto is_same = [&](Real2 a, Real2 b) { return taxicab(a - b) <= slack_ / 4; };
    auto count = static_cast<std::size_t>(std::unique(corners.begin(), corners.end(), is_same) - corners.begin());
    if (is_same(corners[0], corners[count - 1])) --count;
    Patch patch = patches_->add(std::span(corners).first(count));
    for (std::size_t end = 0; end < 2 && !bundle.is_fan; ++end) {
      const bool leans_in = (end == 0 ? band.leans[0] : -band.leans[1]) > least_lean<T>;
      if (leans_in) patch = patches_->split(patch, within_end(band, end), slack_ / 4)[0];
    }
    if (patch.count >= 3) *made_->extend(1) = patch;
  }

  const Ground<T>* ground_ = nullptr;
  const Band<T>* band_ = nullptr;
  Patches* patches_ = nullptr;
  Scratch<Patch>* made_ = nullptr;
  double depth_ = 0;
  double slack_ = 0;
  std::vector<Crossed> crossed_;
  std::vector<double> events_;
  std::vector<Meeting> meetings_;
  std::vector<const Wall<T>*> inside_;  ///< The wall by which a ray went into each solid that it is in.
};

}  // namespace sightline::detail
