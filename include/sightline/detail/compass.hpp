#pragma once

#include <sightline/geometry/predicates.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace sightline::detail {

/// A direction from the viewer, kept as what defines it and so never rounded.
template <typename T>
struct Bearing {
  double key = 0;        ///< Its `angle_key`, good to `key_doubt`.
  Vec2<T> point{0, 0};   ///< The wall end that it passes through, unless it is derived.
  Index derived = none;  ///< Which of the compass's directions or crossings it is.
};

/// Two keys further apart than this are in their true order. A crossing's offset is good to 2^-40.
inline constexpr double key_doubt = 0x1p-36;

/// Makes, orders and follows the bearings of one viewer.
template <typename T>
class Compass {
 public:
  /// Every bearing is between these two, which both point due west.
  static Bearing<T> first() { return {0, {0, 0}, 0}; }
  static Bearing<T> last() { return {last_key, {0, 0}, 0}; }

  void reset(Vec2<T> viewer, const Aabb<T>& bounds) {
    viewer_ = viewer;
    origin_ = viewer;
    extent_ = greater(taxicab(Real2(bounds.upper) - bounds.lower), 1e-12);
    has_crossings_ = false;
    // A wall end further off than this would cost a hit on that wall its last digits.
    remote_ = (is_float<T> ? 0x1p24 : 8) * magnitude(bounds);
    derived_.clear();
    derived_.push_back({{-extent_, 0}});
  }

  Vec2<T> viewer() const { return viewer_; }
  Real2 origin() const { return origin_; }

  /// A cross product of an `offset` and an offset within the bounds has the right sign if it is larger than this.
  double cross_doubt() const { return (has_crossings_ ? key_doubt : 0x1p-49) * extent_ * extent_; }

  /// `point` is not the viewer.
  Bearing<T> toward(Vec2<T> point) const { return {angle_key(Real2(point) - origin_), point, none}; }

  /// The same for the left end of a span of directions, where due west comes last.
  Bearing<T> ending_toward(Vec2<T> point) const {
    return point.y == viewer_.y && point.x < viewer_.x ? Bearing<T>{last_key, point, none} : toward(point);
  }

  /// Along a direction. It is scaled by a power of two to suit `cross_doubt`.
  Bearing<T> along(Real2 direction) {
    const Real2 scaled = direction * std::scalbn(0.5, std::ilogb(extent_) - std::ilogb(taxicab(direction)));
    return derive({{flushed(scaled.x), flushed(scaled.y)}});
  }

  /// Towards the point where two walls cross. Neither is in line with the viewer.
  SIGHTLINE_DETAIL_NOINLINE Bearing<T> crossing(const Segment<T>& p, const Segment<T>& q) {
    has_crossings_ = true;
    const auto [x, y, scale] = crossing_terms(p, q, estimated_arrow);
    // The sign of y decides the side of the seam, so it has to be right however small it is.
    const bool is_good = x.error() + y.error() < 0x1p-41 * (std::abs(x.value) + std::abs(y.value)) &&
                         scale.error() < 0x1p-41 * std::abs(scale.value) && y.is_sure();
    return derive({is_good ? Real2(x.value, y.value) / scale.value : exact_crossing(p, q), p, q});
  }

  /// A vector along a bearing.
  Real2 offset(const Bearing<T>& bearing) const {
    return bearing.derived == none ? Real2(bearing.point) - origin_ : derived_[bearing.derived].offset;
  }

  /// Negative when `a` comes before `b`, zero when they coincide. Exact.
  int compare(const Bearing<T>& a, const Bearing<T>& b) const {
    const double gap = a.key - b.key;
    if (std::abs(gap) > key_doubt) [[likely]] {
      return gap < 0 ? -1 : 1;
    }
    if (a.derived == b.derived && a.point == b.point) return 0;
    return -turn_between(a, b);
  }

  /// The exact sign of cross(a, b).
  SIGHTLINE_DETAIL_NOINLINE int turn_between(const Bearing<T>& a, const Bearing<T>& b) const {
    if (is_crossing(a) || is_crossing(b)) return cross(exact_offset(a), exact_offset(b)).sign();
    return sign(turn(tail(a), tip(a), tail(b), tip(b)));
  }

  /// The cross product of a vector along a bearing with the offset of `point`: the exact sign, and good to 2^-44.
  double side(const Bearing<T>& bearing, Real2 point) const {
    if (!is_crossing(bearing)) return accurate_cross<double>(tail(bearing), tip(bearing), origin_, point);
    const Arrow<BigFloat> way = exact_offset(bearing);
    return cross(way, exact_arrow(origin_, point)) / BigFloat(1);
  }

  /// Where a bearing meets a wall that spans it. The point stays on the wall however the division rounds.
  Real2 hit(const Bearing<T>& bearing, const Segment<T>& wall) const {
    if (bearing.derived != none) [[unlikely]] {
      return derived_hit(bearing, wall);
    }
    if (int{is_equal(bearing.point, wall.a)} + int{is_equal(bearing.point, wall.b)} != 0) return bearing.point;
    const Real2 direction = Real2(bearing.point) - origin_;
    const Real2 point = hit_along(bearing, direction, wall);
    // At a T junction both walls should give the same vertex. Rounding to float sees to that by itself.
    if (!is_float<T> && taxicab(point - bearing.point) < 0x1p-30 * extent_ && lies_on(wall, bearing.point)) {
      return bearing.point;
    }
    return point;
  }

 private:
  /// A direction given as a vector, or the crossing of two walls with its offset from the viewer.
  struct Derived {
    Real2 offset;
    Segment<T> p{};
    Segment<T> q{};

    bool is_crossing() const { return p.a != p.b; }
  };

  template <typename Number>
  struct CrossingTerms {
    Number x;
    Number y;
    Number scale;
  };

  /// The crossing is at (x, y) / scale from the viewer, by Cramer's rule.
  template <typename Number>
  CrossingTerms<Number> crossing_terms(const Segment<T>& p, const Segment<T>& q,
                                       Arrow<Number> (&arrow)(Real2, Real2)) const {
    const Arrow<Number> along_p = arrow(p.a, p.b);
    const Arrow<Number> along_q = arrow(q.a, q.b);
    const Number area_p = cross(arrow(origin_, p.a), along_p);
    const Number area_q = cross(arrow(origin_, q.a), along_q);
    return {area_q * along_p.x - area_p * along_q.x, area_q * along_p.y - area_p * along_q.y, cross(along_p, along_q)};
  }

  SIGHTLINE_DETAIL_COLD Real2 exact_crossing(const Segment<T>& p, const Segment<T>& q) const {
    const auto [x, y, scale] = crossing_terms(p, q, exact_arrow);
    return {x / scale, y / scale};
  }

  SIGHTLINE_DETAIL_NOINLINE Bearing<T> derive(const Derived& derived) {
    derived_.push_back(derived);
    return {angle_key(derived.offset), {0, 0}, static_cast<Index>(derived_.size() - 1)};
  }

  bool is_crossing(const Bearing<T>& b) const { return b.derived != none && derived_[b.derived].is_crossing(); }
  Real2 tail(const Bearing<T>& b) const { return b.derived == none ? origin_ : Real2(); }
  Real2 tip(const Bearing<T>& b) const { return b.derived == none ? Real2(b.point) : derived_[b.derived].offset; }

  SIGHTLINE_DETAIL_COLD Arrow<BigFloat> exact_offset(const Bearing<T>& bearing) const {
    if (!is_crossing(bearing)) return exact_arrow(tail(bearing), tip(bearing));
    const auto [x, y, scale] = crossing_terms(derived_[bearing.derived].p, derived_[bearing.derived].q, exact_arrow);
    const BigFloat zero(0);
    return scale.sign() > 0 ? Arrow<BigFloat>{x, y} : Arrow<BigFloat>{zero - x, zero - y};
  }

  SIGHTLINE_DETAIL_NOINLINE Real2 derived_hit(const Bearing<T>& bearing, const Segment<T>& wall) const {
    const Derived& derived = derived_[bearing.derived];
    if (!derived.is_crossing()) return hit_along(bearing, derived.offset, wall);
    if (!is_float<T> || (wall != derived.p && wall != derived.q)) return exact_hit(bearing, wall);
    const Real2 point = origin_ + derived.offset;
    const Aabb<T> box = shared(box_of(derived.p), box_of(derived.q));
    const Real2 lower = box.lower;
    const Real2 upper = box.upper;
    return {clamped(point.x, lower.x, upper.x), clamped(point.y, lower.y, upper.y)};
  }

  Real2 hit_along(const Bearing<T>& bearing, Real2 direction, const Segment<T>& wall) const {
    const Real2 start = Real2(wall.a) - origin_;
    const Real2 edge = Real2(wall.b) - wall.a;
    const double slant = cross(edge, direction);
    if (std::abs(slant) <= 0x1p-20 * std::abs(edge.x * direction.y) || taxicab(start) > remote_) [[unlikely]] {
      return exact_hit(bearing, wall);
    }
    return Real2(wall.a) + edge * lesser(std::abs(cross(direction, start) / slant), 1.0);
  }

  SIGHTLINE_DETAIL_COLD Real2 exact_hit(const Bearing<T>& bearing, const Segment<T>& wall) const {
    const Arrow<BigFloat> direction = exact_offset(bearing);
    const BigFloat side_a = cross(exact_arrow(origin_, wall.a), direction);
    const BigFloat side_b = cross(exact_arrow(origin_, wall.b), direction);
    const Arrow<BigFloat> a = exact_arrow({}, wall.a);
    const Arrow<BigFloat> b = exact_arrow({}, wall.b);
    const BigFloat slant = side_a - side_b;
    return {wall.a.x == wall.b.x ? Real2(wall.a).x : (b.x * side_a - a.x * side_b) / slant,
            wall.a.y == wall.b.y ? Real2(wall.a).y : (b.y * side_a - a.y * side_b) / slant};
  }

  Vec2<T> viewer_{0, 0};
  Real2 origin_;
  double extent_ = 0;  ///< No two points within the bounds are further apart, in taxicab distance.
  bool has_crossings_ = false;
  double remote_ = 0;
  std::vector<Derived> derived_;
};

/// The directions from `from` counter-clockwise to `to`. It does not cross the seam.
template <typename T>
struct Sector {
  Bearing<T> from;
  Bearing<T> to;
};

}  // namespace sightline::detail
