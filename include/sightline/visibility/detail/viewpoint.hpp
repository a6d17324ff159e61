#pragma once

#include <sightline/geometry/detail/crossing.hpp>
#include <sightline/geometry/detail/pair.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace sightline::detail {

/// A direction from the viewer, kept as what defines it and so never rounded.
template <typename T>
struct Direction {
  double key = 0;        ///< Its `angle_key`, good to `key_error_bound`.
  Vec2<T> point{0, 0};   ///< The wall end that it passes through, unless it is derived.
  Index derived = none;  ///< Which of the viewpoint's directions or crossings it is.
};

/// Two keys further apart than this are in their true order. A crossing's offset is good to 2^-40.
inline constexpr double key_error_bound = 0x1p-36;

/// Makes, orders and follows the directions of one viewer.
template <typename T>
class Viewpoint {
 public:
  /// Every direction is between these two, which both point due west.
  static Direction<T> first() { return {0, {0, 0}, 0}; }
  static Direction<T> last() { return {last_key, {0, 0}, 0}; }

  void reset(Vec2<T> viewer, const Aabb<T>& bounds) {
    viewer_ = viewer;
    origin_ = viewer;
    extent_ = greater(taxicab(Real2(bounds.upper) - bounds.lower), 1e-12);
    has_crossings_ = false;
    drift_ = unfused(0x1p-50 * magnitude(bounds)) + 2 * least_coordinate;
    // A wall end further off than this would cost a hit on that wall its last digits.
    remote_ = (is_float<T> ? 0x1p24 : 8) * magnitude(bounds);
    derived_.clear();
    derived_.push_back({{-extent_, 0}});
  }

  Vec2<T> viewer() const { return viewer_; }
  Real2 origin() const { return origin_; }

  /// A cross product of an `offset` and an offset within the bounds has the right sign if it is larger than this.
  double cross_error_bound() const {
    return (has_crossings_ ? unfused(key_error_bound * extent_) + drift_ : 0x1p-49 * extent_) * extent_;
  }

  /// `point` is not the viewer.
  Direction<T> toward(Vec2<T> point) const { return {angle_key(Real2(point) - origin_), point, none}; }

  /// The same for the left end of a span of directions, where due west comes last.
  Direction<T> ending_toward(Vec2<T> point) const {
    return point.y == viewer_.y && point.x < viewer_.x ? Direction<T>{last_key, point, none} : toward(point);
  }

  /// Along a direction. It is scaled by a power of two to suit `cross_error_bound`.
  Direction<T> along(Real2 way) {
    const Real2 scaled = scaled_to_bounds(way);
    return derive({{flushed(scaled.x), flushed(scaled.y)}});
  }

  /// Straight away from a point within the bounds, which is not the viewer.
  Direction<T> away_from(Vec2<T> point) { return derive({origin_ - point, {.position = point}, true}); }

  /// Towards the point where two walls cross, which is not the viewer.
  SIGHTLINE_DETAIL_NOINLINE Direction<T> crossing(const Segment<T>& p, const Segment<T>& q) {
    has_crossings_ = true;
    const auto [x, y, scale] = crossing_terms(origin_, widened(p), widened(q), estimated_delta);
    // The sign of y decides the side of the seam, so it has to be right however small it is. A double's vertex shows
    // more of the error than a float's.
    constexpr double allowed = is_float<T> ? 0x1p-41 : 0x1p-43;
    const bool is_good = x.error() + y.error() < allowed * (std::abs(x.value) + std::abs(y.value)) &&
                         scale.error() < allowed * std::abs(scale.value) && y.is_sure();
    const Real2 offset = is_good ? Real2(x.value, y.value) / scale.value : exact_crossing({p, q});
    const Aabb<T> box = shared(box_of(p), box_of(q));
    const Real2 lower = box.lower;
    const Real2 upper = box.upper;
    const Real2 point = origin_ + offset;
    return derive({offset, {p, q, {clamped(point.x, lower.x, upper.x), clamped(point.y, lower.y, upper.y)}}});
  }

  /// The same for a crossing from `Crossing::of`.
  SIGHTLINE_DETAIL_NOINLINE Direction<T> toward(const Crossing<T>& known) {
    const Real2 offset = known.position - origin_;
    const double error = Crossing<T>::error_at(known.position);
    const bool is_good = error < 0x1p-42 * taxicab(offset) && error < std::abs(offset.y);
    return derive({is_good ? offset : exact_crossing(known), known});
  }

  double drift() const { return drift_; }

  /// Makes `cross_error_bound` hold for the rounded positions of crossings within the bounds too.
  void expect_crossings() { has_crossings_ = true; }

  /// A vector along a direction.
  Real2 offset(const Direction<T>& direction) const {
    return direction.derived == none ? Real2(direction.point) - origin_ : derived_[direction.derived].offset;
  }

  /// The same for a direction that may be toward a point far outside the bounds, so that it suits `cross_error_bound`.
  Real2 bounded_offset(const Direction<T>& direction) const {
    const Real2 way = offset(direction);
    return taxicab(way) <= extent_ ? way : scaled_to_bounds(way);
  }

  /// Negative when `a` comes before `b`, zero when they coincide. Exact.
  int compare(const Direction<T>& a, const Direction<T>& b) const {
    const double gap = a.key - b.key;
    if (std::abs(gap) > key_error_bound) [[likely]] {
      return gap < 0 ? -1 : 1;
    }
    if (a.derived == b.derived && a.point == b.point) return 0;
    return -turn_between(a, b);
  }

  /// The exact sign of cross(a, b).
  SIGHTLINE_DETAIL_NOINLINE int turn_between(const Direction<T>& a, const Direction<T>& b) const {
    if (!is_crossing(a) && !is_crossing(b)) return sign(turn(tail(a), tip(a), tail(b), tip(b)));
    const Real2 u = offset(a);
    const Real2 v = offset(b);
    const double area = cross(u, v);
    if (std::abs(area) > unfused(key_error_bound * taxicab(u) * taxicab(v)) + 0x1p-1000) return sign(area);
    return cross(exact_offset(a), exact_offset(b)).sign();
  }

  /// The cross product of a vector along a direction with the offset of `point`: the exact sign, and good to 2^-44.
  double side(const Direction<T>& direction, Real2 point) const {
    if (!is_crossing(direction)) return accurate_cross<double>(tail(direction), tip(direction), origin_, point);
    const Delta<BigFloat> way = exact_offset(direction);
    return cross(way, exact_delta(origin_, point)) / BigFloat(1);
  }

  /// Where a direction meets a wall that spans it. The point stays on the wall however the division rounds.
  Real2 hit(const Direction<T>& direction, const Segment<T>& wall) const {
    if (direction.derived != none) [[unlikely]] {
      return derived_hit(direction, wall);
    }
    return wall_ends_at(wall, direction.point) ? Real2(direction.point) : hit_past(direction.point, wall).real();
  }

  /// The same for the direction of a corner that is not an end of the wall.
  Pair hit_past(const Vec2<T>& corner, const Segment<T>& wall) const {
    const Pair point =
        hit_along(Pair::of(corner) - Pair::of(origin_), wall, [&] { return exact_hit({0, corner, none}, wall); });
    // At a T junction both walls should give the same vertex. Rounding to float sees to that by itself.
    return !is_float<T> && taxicab(point.real() - corner) < 0x1p-30 * extent_ && lies_on(wall, corner)
               ? Pair::of(corner)
               : point;
  }

 private:
  /// A direction given as a vector, or a crossing with its offset from the viewer.
  struct Derived {
    Real2 offset;
    Crossing<T> crossing{};
    bool leads_away = false;  ///< From the `position` of a crossing that has no walls. The offset is then rounded.

    bool is_crossing() const { return crossing.p.a != crossing.p.b; }
  };

  Real2 scaled_to_bounds(Real2 way) const {
    return way * (power_of_two_in(extent_) / (2 * power_of_two_in(taxicab(way))));
  }

  SIGHTLINE_DETAIL_COLD Real2 exact_crossing(const Crossing<T>& crossing) const {
    const auto [x, y, scale] = crossing.exactly_from(origin_);
    return {x / scale, y / scale};
  }

  SIGHTLINE_DETAIL_NOINLINE Direction<T> derive(const Derived& derived) {
    derived_.push_back(derived);
    return {angle_key(derived.offset), {0, 0}, static_cast<Index>(derived_.size() - 1)};
  }

  bool is_crossing(const Direction<T>& b) const { return b.derived != none && derived_[b.derived].is_crossing(); }

  Real2 tail(const Direction<T>& b) const {
    if (b.derived == none) return origin_;
    return derived_[b.derived].leads_away ? derived_[b.derived].crossing.position : Real2();
  }

  Real2 tip(const Direction<T>& b) const {
    if (b.derived == none) return b.point;
    return derived_[b.derived].leads_away ? origin_ : derived_[b.derived].offset;
  }

  SIGHTLINE_DETAIL_COLD Delta<BigFloat> exact_offset(const Direction<T>& direction) const {
    if (!is_crossing(direction)) return exact_delta(tail(direction), tip(direction));
    const auto [x, y, scale] = derived_[direction.derived].crossing.exactly_from(origin_);
    const BigFloat zero(0);
    return scale.sign() > 0 ? Delta<BigFloat>{x, y} : Delta<BigFloat>{zero - x, zero - y};
  }

  SIGHTLINE_DETAIL_NOINLINE Real2 derived_hit(const Direction<T>& direction, const Segment<T>& wall) const {
    const Derived& derived = derived_[direction.derived];
    if (!derived.is_crossing()) return hit_along(direction, derived.offset, wall);
    // All walls through a crossing must give the same vertex.
    const Real2 position = derived.crossing.position;
    if (derived.crossing.is_along(wall)) return position;
    const Real2 point = hit_along(direction, derived.offset, wall);
    // The crossing may be of walls that sight passes, and in line with an end.
    for (const Real2 end : {Real2(wall.a), Real2(wall.b)}) {
      if (taxicab(point - end) < 0x1p-30 * extent_ && side(direction, end) == 0) return end;
    }
    const bool is_through =
        taxicab(point - position) < 0x1p-20 * extent_ && derived.crossing.exact_side(wall.a, wall.b, wall.a) == 0;
    return is_through ? position : point;
  }

  /// `exactly()` gives the hit where rounding would spoil it.
  template <typename Exactly>
  SIGHTLINE_DETAIL_INLINE Pair hit_along(Pair way, const Segment<T>& wall, const Exactly& exactly) const {
    const Pair start = Pair::of(wall.a) - Pair::of(origin_);
    const Pair edge = Pair::of(wall.b) - Pair::of(wall.a);
    const Pair slant_terms = edge * swapped(way);
    const Pair area_terms = start * swapped(way);
    const Pair crosses = absolute(firsts(slant_terms, area_terms) - seconds(slant_terms, area_terms));
    const Pair slant = firsts(crosses, crosses);
    if ((above(slant, absolute(slant_terms) * 0x1p-20) & above(Pair::all(remote_), absolute(start))) != 3)
        [[unlikely]] {
      return Pair::of(exactly());
    }
    return Pair::of(wall.a) + edge * lowest(seconds(crosses, crosses) / slant, Pair::all(1));
  }

  Real2 hit_along(const Direction<T>& direction, Real2 way, const Segment<T>& wall) const {
    return hit_along(Pair::of(way), wall, [&] { return exact_hit(direction, wall); }).real();
  }

  SIGHTLINE_DETAIL_COLD Real2 exact_hit(Direction<T> direction, const Segment<T>& wall) const {
    const Delta<BigFloat> way = exact_offset(direction);
    const BigFloat side_a = cross(exact_delta(origin_, wall.a), way);
    const BigFloat side_b = cross(exact_delta(origin_, wall.b), way);
    const Delta<BigFloat> a = exact_delta({}, wall.a);
    const Delta<BigFloat> b = exact_delta({}, wall.b);
    const BigFloat slant = side_a - side_b;
    return {wall.a.x == wall.b.x ? Real2(wall.a).x : (b.x * side_a - a.x * side_b) / slant,
            wall.a.y == wall.b.y ? Real2(wall.a).y : (b.y * side_a - a.y * side_b) / slant};
  }

  Vec2<T> viewer_{0, 0};
  Real2 origin_;
  double extent_ = 0;  ///< No two points within the bounds are further apart, in taxicab distance.
  bool has_crossings_ = false;
  double drift_ = 0;  ///< Twice the error in the position of a crossing within the bounds.
  double remote_ = 0;
  std::vector<Derived> derived_;
};

/// The directions from `from` counter-clockwise to `to`. It does not cross the seam.
template <typename T>
struct Sector {
  Direction<T> from;
  Direction<T> to;
};

}  // namespace sightline::detail
