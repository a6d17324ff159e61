#pragma once

#include <sightline/detail/mesh/sketched_ray.hpp>
#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <cmath>
#include <limits>

namespace sightline::detail {

/// Whether a `PlainWalk` can take a direction: it is finite, no product with it overflows, and it survives rounding to
/// `float`.
template <typename T>
bool is_plain(const Vec2<T>& direction) {
  const auto x = magnitude_bits(direction.x);
  const auto y = magnitude_bits(direction.y);
  const auto least_bits = magnitude_bits(T(1e-30));
  // Zero wraps round, and so passes the second test.
  return greater(x, y) - least_bits < magnitude_bits(T(1e16)) - least_bits && lesser(x - 1, y - 1) >= least_bits;
}

/// Whether a point is valid, and `flushed` would leave it as it is, but for the sign of a zero.
template <typename T>
bool is_plain_origin(const Vec2<T>& point) {
  const auto x = magnitude_bits(point.x);
  const auto y = magnitude_bits(point.y);
  return greater(x, y) <= magnitude_bits(static_cast<T>(limits::coordinate)) &&
         lesser(x - 1, y - 1) >= magnitude_bits(static_cast<T>(least<T>));
}

/// What a `PlainWalk` found, and how much room the ray had.
template <typename T>
struct Passage {
  Index wall = unsure;
  T clearance = 0;     ///< No vertex on the way has a smaller cross product with the direction.
  Index start = 0;     ///< The first corner of the origin's triangle.
  T start_size = 0;    ///< None of its corners is further from the origin. 0 if the origin is well inside it.
  Index lefts = 0;     ///< One bit for each of its corners that is left of the ray.
  Index neighbor = 0;  ///< The constraint that `wall` is on, or 0.
};

/// The walk for the common case, in plain `T`: the ray starts inside a triangle and passes well clear of every vertex.
/// The direction may have been rounded once.
template <typename T>
class PlainWalk {
 public:
  PlainWalk() = default;

  PlainWalk(const Mesh<T>& mesh, Location start, Vec2<T> origin, Vec2<T> direction)
      : origin_(origin), direction_(direction), start_(start.corner) {
    if (start.kind != Location::inside) return;
    const auto* triangle = &mesh.corners[start.corner];
    const auto [x, y] = L::of_triangle(triangle[0].point, triangle[1].point, triangle[2].point);
    if (Vertices<T>::crossings_among(x) != 0) [[unlikely]] {
      clearance_ = unlimited<T>;
      for (Index i = 0; i < 3; ++i) {
        const auto [point, drift] = rounded_vertex(mesh, triangle[i].point, direction);
        lefts_ |= Index{is_left(point, drift)} << i;
      }
    } else {
      const L east = x - L::all(origin.x);
      const L north = y - L::all(origin.y);
      const L first = L::all(direction.x) * north;
      const L second = L::all(direction.y) * east;
      start_size_ = -lowest_lane(L::all(0) - absolute(east) - absolute(north));
      clearance_ = lowest_lane(absolute(first - second) - absolute(first) * L::all(plain_error<T>));
      lefts_ = above(first, second) & 7;
    }
    // The way out is the edge from a corner on the right to the next one, on the left. There are two bits in
    // `right_ends` for each set of corners on the left.
    constexpr Index right_ends = 0b00'00'01'01'10'00'10'00;
    neighbor_ = triangle[right_ends >> 2 * lefts_ & 3].onward[M::left];
  }

  /// Takes over from a `SketchedRay` that set out from well inside a triangle, and has come to `neighbor`.
  PlainWalk(const SketchedRay<T>& sketched, Index neighbor, Vec2<T> origin, Vec2<T> direction)
      : origin_(origin), direction_(direction), clearance_(sketched.clearance()), neighbor_(neighbor), start_size_(0) {}

  Vec2<T> direction() const { return direction_; }
  Vec2<T> origin() const { return origin_; }
  /// Across the edge that the ray has come to.
  Index neighbor() const { return neighbor_; }
  bool is_sure() const { return clearance_ > plain_underflow<T>; }

  /// Crosses the triangle beyond an unconstrained edge. Which way a ray turns is a coin toss, so this has no branch.
  /// Returns whether it still `is_sure`.
  bool step(const Mesh<T>& mesh, const typename Mesh<T>::Corner* corners) {
    const auto& corner = corners[neighbor_];
    const auto [to_right, to_left] = corner.onward;
    if (Vertices<T>::is_crossing(corner.point)) [[unlikely]] {
      const auto [point, drift] = round_crossing(mesh, corner.point, direction_);
      neighbor_ = corner.onward[is_left(point, drift) ? M::right : M::left];
    } else {
      neighbor_ = is_left(corner.point, 0) ? to_right : to_left;
    }
    return is_sure();
  }

  /// Goes on to the first wall that `stopper(neighbor)` names at a constraint. The answer is `none` if there is none
  /// before the dot product with the direction passes `limit`, or `unsure`.
  template <typename Stopper>
  Passage<T> finish(const Mesh<T>& mesh, const SketchedRay<T>& sketched, T limit, const Stopper& stopper) {
    const auto* const corners = mesh.corners.data();
    const auto ignore = [](Index /*neighbor*/) {};
    if (sketched.is_on_grid()) clearance_ = lesser(clearance_, sketched.clearance());
    for (; is_sure(); step(mesh, corners)) {
      if (!M::is_constrained(neighbor_) && sketched.is_on_grid() &&
          (limit < unlimited<T> ? sketched.template advance<true>(mesh, neighbor_, static_cast<double>(limit), ignore)
                                : sketched.template advance<false>(mesh, neighbor_, 0, ignore)))
        return {none, clearance_, start_, start_size_, lefts_};
      if (M::is_constrained(neighbor_)) {
        const Index wall = stopper(neighbor_);
        if (wall != none || neighbor_ == none) [[likely]] {
          return {wall, clearance_, start_, start_size_, lefts_, neighbor_};
        }
        neighbor_ = mesh.through(neighbor_);
      }
      for (const Index onward : corners[neighbor_].onward) prefetch(corners, onward);
      const auto is_past = [&](Index corner) { return is_further(mesh, mesh.point(corner), limit); };
      if (limit < unlimited<T> && is_past(neighbor_) && is_past(M::next(neighbor_)) &&
          is_past(M::previous(neighbor_))) {
        return {none, clearance_, start_, start_size_, lefts_};
      }
    }
    return {};
  }

 private:
  using M = Mesh<T>;
  using L = Lanes<T>;

  /// A crossing rounded to `T`, which moves its products with the direction by at most `drift`.
  struct Rounded {
    Vec2<T> point;
    T drift;
  };

  SIGHTLINE_DETAIL_NOINLINE static Rounded round_crossing(const M& mesh, Vec2<T> vertex, Vec2<T> direction) {
    const Real2 position = mesh.vertices.crossing(vertex).position;
    const double error = unfused(2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(position));
    return {rounded<T>(position), static_cast<T>((error + least<T>)*taxicab(direction))};
  }

  bool is_left(Vec2<T> point, T drift) {
    const T first = unfused(direction_.x * (point.y - origin_.y));
    const T second = unfused(direction_.y * (point.x - origin_.x));
    clearance_ = lesser(clearance_, std::abs(first - second) - unfused(std::abs(first) * plain_error<T>) - drift);
    return first > second;
  }

  static Rounded rounded_vertex(const M& mesh, Vec2<T> vertex, Vec2<T> direction) {
    return Vertices<T>::is_crossing(vertex) ? round_crossing(mesh, vertex, direction) : Rounded{vertex, 0};
  }

  bool is_further(const M& mesh, Vec2<T> vertex, T limit) const {
    const auto [point, drift] = rounded_vertex(mesh, vertex, direction_);
    const T first = unfused(direction_.x * (point.x - origin_.x));
    const T ahead = first + unfused(direction_.y * (point.y - origin_.y));
    return ahead > limit &&
           unfused(ahead * T(0.999)) - unfused(std::abs(first) * plain_error<T>) - plain_underflow<T> - drift > limit;
  }

  Vec2<T> origin_{0, 0};
  Vec2<T> direction_{0, 0};
  T clearance_ = 0;
  Index neighbor_ = none;
  Index start_ = 0;
  T start_size_ = unlimited<T>;
  Index lefts_ = 0;
};

}  // namespace sightline::detail
