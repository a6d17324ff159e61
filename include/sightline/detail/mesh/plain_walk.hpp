#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace sightline::detail {

/// The answer of a `PlainWalk` for a ray that it cannot follow.
inline constexpr Index unsure = none - 1;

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
  T clearance = 0;   ///< No vertex on the way has a smaller cross product with the direction.
  Index start = 0;   ///< The first corner of the origin's triangle.
  T start_size = 0;  ///< None of its corners is further from the origin.
  Index lefts = 0;   ///< One bit for each of its corners that is left of the ray.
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

  Vec2<T> origin() const { return origin_; }
  /// Across the edge that the ray has come to.
  Index neighbor() const { return neighbor_; }
  bool is_sure() const { return clearance_ > plain_underflow<T>; }

  /// Crosses the triangle beyond an unconstrained edge. Which way a ray turns is a coin toss, so this has no branch.
  void step(const Mesh<T>& mesh, const typename Mesh<T>::Corner* corners) {
    const auto& corner = corners[neighbor_];
    const auto [to_right, to_left] = corner.onward;
    if (Vertices<T>::is_crossing(corner.point)) [[unlikely]] {
      const auto [point, drift] = round_crossing(mesh, corner.point, direction_);
      neighbor_ = corner.onward[is_left(point, drift) ? M::right : M::left];
      return;
    }
    neighbor_ = is_left(corner.point, 0) ? to_right : to_left;
  }

  /// Goes on to the first wall that `stopper(neighbor)` names at a constraint. The answer is `none` if there is none
  /// before the dot product with the direction passes `limit`, or `unsure`.
  template <typename Stopper>
  Passage<T> finish(const Mesh<T>& mesh, T limit, const Stopper& stopper) {
    const auto* const corners = mesh.corners.data();
    for (; is_sure(); step(mesh, corners)) {
      if (!M::is_constrained(neighbor_) && !mesh.vertices.has_crossings()) {
        const bool is_past = limit < unlimited<T> ? sprint<true>(mesh, limit) : sprint<false>(mesh, limit);
        if (!is_sure()) break;
        if (is_past) return {none, clearance_, start_, start_size_, lefts_};
      }
      if (M::is_constrained(neighbor_)) {
        const Index wall = stopper(neighbor_);
        if (wall != none || neighbor_ == none) [[likely]] {
          return {wall, clearance_, start_, start_size_, lefts_};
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

  /// Goes toward the next constraint, in a mesh with no crossings. Returns true if it comes to an edge that is wholly
  /// past the limit. A `step` waits for its triangle, and then for the side of its apex. Here both triangles that may
  /// come next are tested meanwhile, so the two waits overlap.
  template <bool IsLimited>
  bool sprint(const M& mesh, T limit) {
    const auto* const corners = mesh.corners.data();
    const L direction = L::of(direction_, direction_);
    L clearance = L::all(clearance_);
    const auto offsets_of = [&](Index first, Index second) {
      return L::of(corners[first].point, corners[second].point) - L::of(origin_, origin_);
    };
    // As `is_left` and `is_further`, in bits 0 and 2.
    const auto are_left = [&](L offsets) {
      const L terms = swapped(offsets) * direction;
      clearance = lowest(clearance, absolute(terms - swapped(terms)) - absolute(terms) * L::all(plain_error<T>));
      return above(terms, swapped(terms));
    };
    const auto are_past = [&](L offsets) {
      const L terms = offsets * direction;
      // Far more than the roundings of the direction, the offset, their product, the sum and the limit.
      const L surely = terms - absolute(terms) * L::all(T(0.001));
      return IsLimited ? above(surely + swapped(surely), L::all(limit + plain_underflow<T>)) & 5 : 0;
    };
    const auto ways_from = [&](Index corner) {
      std::uint64_t both = 0;
      std::memcpy(&both, &corners[corner].onward, sizeof both);
      return both;
    };

    const Index stand_in = neighbor_;
    std::uint64_t ways = ways_from(neighbor_);
    unsigned turns_right = are_left(offsets_of(neighbor_, neighbor_)) & 1;
    unsigned is_apex_past = are_past(offsets_of(neighbor_, neighbor_)) & 1;
    unsigned ends_past = are_past(offsets_of(M::previous(neighbor_), M::next(neighbor_)));
    // A walk that is no longer sure could go round in a circle.
    for (int steps = 0; steps < 256; ++steps) {
      std::array<Index, 2> onward{};
      std::memcpy(onward.data(), &ways, sizeof ways);
      const unsigned replaced_end = 2 * turns_right;
      neighbor_ = choose(turns_right != 0, onward[M::right], onward[M::left]);
      if constexpr (IsLimited) ends_past = (ends_past & 4 >> replaced_end) | is_apex_past << replaced_end;
      if (M::is_constrained(neighbor_ | every_bit_if(ends_past == 5))) break;
      const Index right = choose(M::is_constrained(onward[M::right]), stand_in, onward[M::right]);
      const Index left = choose(M::is_constrained(onward[M::left]), stand_in, onward[M::left]);
      ways = choose(turns_right != 0, ways_from(right), ways_from(left));
      is_apex_past = are_past(offsets_of(left, right)) >> replaced_end & 1;
      turns_right = are_left(offsets_of(left, right)) >> replaced_end & 1;
    }
    clearance_ = lowest_lane(clearance);
    return ends_past == 5;
  }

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
