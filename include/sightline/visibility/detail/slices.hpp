#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/visibility/detail/viewpoint.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

template <typename T>
class PolygonWriter;
struct PolygonAccess;

/// Long sums leave up to this share behind, which would make a hidden target count as glimpsed.
inline constexpr double dust = 1e-9;

template <typename T>
T without_dust(double share, double most = dust) {
  if (share <= most) return 0;
  return share >= 1 - most ? 1 : static_cast<T>(share);
}

/// The part of a star-shaped region from one direction to the next. It ends at the line through `limit`. A limit that
/// is in line with the viewer, such as a single point, ends it at that distance instead.
template <typename T>
struct Slice {
  Direction<T> start;
  Segment<T> limit;

  static Segment<T> dark(Vec2<T> viewer) { return {viewer, viewer}; }
  static Segment<T> open() { return {Vec2<T>(T(0x1p60)), Vec2<T>(T(0x1p60))}; }
};

/// A closed, star-shaped region as the walls and directions that define it, with nothing rounded. Every question about
/// a polygon's region is answered from here, so the answers agree with each other and with `can_see`.
template <typename T>
struct Slices {
  Viewpoint<T> viewpoint;
  double range = 0;
  /// Only grows. The first `count` are in use: the first starts due west, and the last only marks the end.
  std::vector<Slice<T>> items;
  std::size_t count = 0;

  /// False if there is no region at all, or it was moved from.
  bool exists() const { return count > 0 && !items.empty(); }

  std::span<const Slice<T>> in_use() const { return {items.data(), exists() ? count - 1 : 0}; }

  bool contains(Vec2<T> point) const {
    if (!exists() || point == viewpoint.viewer()) return exists();
    return is_within(viewpoint.origin(), point, range) &&
           any_toward(point, [&](const Segment<T>& limit, Sides /*sides*/) { return is_short_of(limit, point); });
  }

  /// The sides of the line to a point, which is not the viewer, on which the region gets that far.
  Sides sides_reaching(Vec2<T> point) const {
    Sides reached = 0;
    if (!exists() || !is_within(viewpoint.origin(), point, range)) return reached;
    any_toward(point, [&](const Segment<T>& limit, Sides sides) {
      return reached |= is_short_of(limit, point) ? sides : 0, false;
    });
    return reached;
  }

  /// The share of a segment's length that is in the region. The sum may stop early once it is above `enough`.
  SIGHTLINE_DETAIL_NOINLINE double share_of(Segment<T> target, double enough = 1) const {
    if (!exists()) return 0;
    const double side = orient(target.a, target.b, viewpoint.origin());
    if (side == 0) return radial_share(target);
    if (side < 0) std::swap(target.a, target.b);
    const Span in_range = within(target, range);
    if (in_range.from >= in_range.to) return 0;

    double share = 0;
    walk_along(target, [&](Span span, const Segment<T>& limit) {
      const Span seen = shared(shared(span, short_of(limit, target)), in_range);
      share += greater(seen.to - seen.from, 0.0);
      return span.to < in_range.to && share <= enough;
    });
    return share;
  }

  /// Twice the area of the region between the viewer and a stretch of a segment. It is negative if that runs clockwise.
  SIGHTLINE_DETAIL_NOINLINE double twice_area_before(Segment<T> target, Span stretch) const {
    const double side = exists() ? orient(target.a, target.b, viewpoint.origin()) : 0;
    if (side == 0) return 0;
    if (side < 0) return -twice_area_before({target.b, target.a}, {1 - stretch.to, 1 - stretch.from});
    const auto place = [&](double share) { return between(offset(target.a), offset(target.b), share); };
    double area = 0;
    walk_along(target, [&](Span whole, const Segment<T>& limit) {
      const Span span = shared(whole, stretch);
      if (span.empty()) return whole.to < stretch.to;
      const double height = accurate_cross<double>(viewpoint.origin(), limit.a, limit.a, limit.b);
      const double radius =
          height != 0 ? range : lesser(range, lesser(length(offset(limit.a)), length(offset(limit.b))));
      // Where the segment is hidden, the region ends on the limit's line.
      const auto end_toward = [&](double share) {
        const double slant = height != 0 ? cross(place(share), Real2(limit.b) - limit.a) / height : 0;
        return place(share) / greater(slant, 1.0);
      };
      const Span seen = height != 0 ? shared(span, short_of(limit, target)) : span;
      const double bend = seen.empty() ? span.from : seen.from > span.from ? seen.from : seen.to;
      area += twice_area_within(radius, end_toward(span.from), end_toward(bend)) +
              twice_area_within(radius, end_toward(bend), end_toward(span.to));
      return true;
    });
    return area;
  }

 private:
  /// Calls `visit(span, limit)` for each slice that a counter-clockwise segment passes, until it returns false.
  template <typename Visit>
  void walk_along(const Segment<T>& target, const Visit& visit) const {
    const Direction<T> right = viewpoint.toward(target.a);
    const Direction<T> left = viewpoint.ending_toward(target.b);
    bool has_seam_ahead = right.key - left.key > 1;
    std::size_t i = count_up_to(right.key + key_error_bound) - 1;
    while (i > 0 && viewpoint.compare(items[i].start, right) > 0) --i;
    for (double from = 0; from < 1;) {
      const Direction<T>& end = items[i + 1].start;
      const double to = !has_seam_ahead && viewpoint.compare(end, left) >= 0 ? 1 : greater(from, place_of(end, target));
      if (!visit(Span{std::exchange(from, to), to}, items[i].limit)) return;
      if (++i + 1 < count) continue;
      if (!std::exchange(has_seam_ahead, false)) return;
      i = 0;
    }
  }

  Real2 offset(Vec2<T> point) const { return Real2(point) - viewpoint.origin(); }

  /// How many slices start at a key of at most `key`, which is not negative.
  std::size_t count_up_to(double key) const {
    const std::span<const Slice<T>> all = in_use();
    const auto has_started = [&](const Slice<T>& slice) { return slice.start.key <= key; };
    return static_cast<std::size_t>(std::partition_point(all.begin(), all.end(), has_started) - all.begin());
  }

  /// Whether `accept(limit, sides)` holds for a slice in the direction of `point`. On a boundary there are two.
  template <typename Accept>
  bool any_toward(Vec2<T> point, const Accept& accept) const {
    const auto any_at = [&](const Direction<T>& direction) {
      for (std::size_t i = count_up_to(direction.key + key_error_bound); i-- > 0;) {
        const int from = viewpoint.compare(items[i].start, direction);
        const int to = viewpoint.compare(direction, items[i + 1].start);
        if (from <= 0 && to <= 0 && accept(items[i].limit, (from < 0 ? right_side : 0) | (to < 0 ? left_side : 0)))
          return true;
        if (items[i].start.key < direction.key - key_error_bound) break;
      }
      return false;
    };
    const Direction<T> direction = viewpoint.toward(point);
    const bool is_on_seam = direction.key == 0 && point.y == viewpoint.viewer().y;
    return any_at(direction) || (is_on_seam && any_at(viewpoint.ending_toward(point)));
  }

  /// The distances matter for a chord that rounding has turned edge-on, or shrunk to a point.
  bool is_short_of(const Segment<T>& limit, Vec2<T> point) const {
    const double distance = squared(offset(point)) * (1 - 0x1p-48);
    const double a = squared(offset(limit.a));
    const double b = squared(offset(limit.b));
    const int viewer_side = sign(orient(limit.a, limit.b, viewpoint.origin()));
    if (viewer_side == 0) return distance <= lesser(a, b);
    return distance <= greater(a, b) && viewer_side * sign(orient(limit.a, limit.b, point)) >= 0;
  }

  /// Where a direction crosses a segment that runs counter-clockwise.
  double place_of(const Direction<T>& direction, const Segment<T>& target) const {
    const double before = -viewpoint.side(direction, target.a);
    const double after = viewpoint.side(direction, target.b);
    return before <= 0 ? 0 : before / (before + greater(after, 0.0));
  }

  Span short_of(const Segment<T>& limit, const Segment<T>& target) const {
    const int viewer_side = sign(orient(limit.a, limit.b, viewpoint.origin()));
    if (viewer_side == 0) return within(target, lesser(length(offset(limit.a)), length(offset(limit.b))));
    const double a = unfused(viewer_side * accurate_cross<double>(limit.a, limit.b, limit.a, target.a));
    const double b = unfused(viewer_side * accurate_cross<double>(limit.a, limit.b, limit.a, target.b));
    if (lesser(a, b) >= 0) return {0, 1};
    if (greater(a, b) <= 0) return {};
    return a > 0 ? Span{0, a / (a - b)} : Span{a / (a - b), 1};
  }

  Span within(const Segment<T>& target, double radius) const {
    const Real2 origin = viewpoint.origin();
    if (is_within(origin, target.a, radius) && is_within(origin, target.b, radius)) return {0, 1};
    // A square root would make much of the rounding in a line that only touches the circle.
    if (compare_line_distance(origin, target.a, target.b, radius) >= 0) return {};
    return span_within(radius, offset(target.a), Real2(target.b) - target.a,
                       accurate_cross<double>(origin, target.a, target.a, target.b));
  }

  /// For a segment in line with the viewer.
  double radial_share(const Segment<T>& target) const {
    const double a = length(offset(target.a));
    const double b = length(offset(target.b));
    if (dot(offset(target.a), offset(target.b)) < 0) return (reach_toward(target.a) + reach_toward(target.b)) / (a + b);
    if (contains(target.a) && contains(target.b)) return 1;
    return a == b ? 0 : clamped((reach_toward(a < b ? target.b : target.a) - lesser(a, b)) / std::abs(b - a), 0.0, 1.0);
  }

  /// How far the region goes on the way to a point.
  double reach_toward(Vec2<T> point) const {
    const Real2 origin = viewpoint.origin();
    const double whole = length(offset(point));
    double reach = 0;
    any_toward(point, [&](const Segment<T>& limit, Sides /*sides*/) {
      const double area = accurate_cross<double>(origin, limit.a, limit.a, limit.b);
      const double slant = accurate_cross<double>(origin, point, limit.a, limit.b);
      const double farthest = greater(length(offset(limit.a)), length(offset(limit.b)));
      reach = greater(reach, sign(area) * sign(slant) > 0 ? lesser(area / slant * whole, farthest) : farthest);
      return false;
    });
    return lesser(lesser(reach, range), whole);
  }
};

}  // namespace sightline::detail
