#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/scene/detail/wall.hpp>

#include <optional>

namespace sightline::detail {

/// Where a direction lies from another, in counter-clockwise order.
enum class Bearing : std::uint8_t { ahead, left, behind, right };

/// A wall, or half of one, as it leads away from a point on it.
template <typename T>
struct Spoke {
  Vec2<T> end{0, 0};
  bool stops_left_turn = true;  ///< It blocks what goes counter-clockwise round the point.
  bool stops_right_turn = true;
};

/// Calls `visit(spoke)` for the one or two spokes of a wall through a point.
template <typename T, typename Visit>
void for_each_spoke_of(const Wall<T>& wall, Vec2<T> point, const Visit& visit) {
  const bool is_two_way = !wall.has(Trait::one_way);
  if (wall.a != point) visit(Spoke<T>{wall.a, true, is_two_way});
  if (wall.b != point) visit(Spoke<T>{wall.b, is_two_way, true});
}

/// Turns about a point from one direction, to the left and to the right, and finds the first spoke that stops each
/// turn. One along that direction stops neither. It is exact, and the spokes may come in any order.
template <typename T>
class Turning {
 public:
  Turning() = default;
  explicit Turning(const ExactRay& start) : start_(start) {}

  const ExactRay& start() const { return start_; }
  ExactRay toward(Vec2<T> end) const { return ExactRay::toward(start_.origin, end); }

  SIGHTLINE_DETAIL_NOINLINE Bearing bearing_of(const ExactRay& way) const {
    const double lean = turn(start_.tail, start_.tip, way.tail, way.tip);
    if (lean != 0) return lean > 0 ? Bearing::left : Bearing::right;
    return dot(start_.direction(), way.direction()) > 0 ? Bearing::ahead : Bearing::behind;
  }

  Bearing bearing_of(Vec2<T> end) const { return bearing_of(toward(end)); }

  /// Negative if a turn to the left gets to `a` first, and zero if they are one direction.
  SIGHTLINE_DETAIL_NOINLINE int compare(const ExactRay& a, const ExactRay& b) const {
    const int order = static_cast<int>(bearing_of(a)) - static_cast<int>(bearing_of(b));
    return order != 0 ? order : -sign(turn(a.tail, a.tip, b.tail, b.tip));
  }

  SIGHTLINE_DETAIL_NOINLINE void meet(const Spoke<T>& spoke) {
    if (bearing_of(spoke.end) == Bearing::ahead) return;
    const auto comes_first = [&](const std::optional<Vec2<T>>& stop, int way) {
      const int order = stop ? way * compare(toward(spoke.end), toward(*stop)) : -1;
      return order != 0 ? order < 0 : comes_before(spoke.end, *stop);
    };
    if (spoke.stops_left_turn && comes_first(left_stop_, 1)) left_stop_ = spoke.end;
    if (spoke.stops_right_turn && comes_first(right_stop_, -1)) right_stop_ = spoke.end;
  }

  /// The end of the spoke that stops a turn, if any does.
  const std::optional<Vec2<T>>& left_stop() const { return left_stop_; }
  const std::optional<Vec2<T>>& right_stop() const { return right_stop_; }

 private:
  ExactRay start_;
  std::optional<Vec2<T>> left_stop_;
  std::optional<Vec2<T>> right_stop_;
};

}  // namespace sightline::detail
