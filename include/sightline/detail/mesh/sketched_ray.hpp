#pragma once

#include <sightline/detail/mesh/sketch.hpp>

#include <array>
#include <cstdint>

namespace sightline::detail {

/// The answer of a walk for a ray that it cannot follow.
inline constexpr Index unsure = none - 1;

/// A ray on the grid of a `Sketch`, where it can take those steps that are no close calls.
template <typename T>
class SketchedRay {
 public:
  SketchedRay() = default;

  /// The direction `is_plain`, and may have been rounded once.
  SketchedRay(const Sketch<T>& sketch, Vec2<T> origin, Vec2<T> direction) {
    const Pair place = sketch.place_of(Pair::of(origin));
    if (!Sketch<T>::is_on_grid(place)) return;
    const double size = taxicab(Pair::of(direction));
    const Pair way = Pair::of(direction) * (way_size / size);
    dots_ = sketch.dots();
    origin_ = {static_cast<std::int64_t>(place.first()), static_cast<std::int64_t>(place.second())};
    way_ = {static_cast<std::int64_t>(way.first()), static_cast<std::int64_t>(way.second())};
    unit_ = sketch.unit();
    product_unit_ = size * unit_;
  }

  bool is_on_grid() const { return dots_ != nullptr; }

  /// No vertex that it steps past has a smaller cross product with the true direction.
  T clearance() const { return static_cast<T>(0.2 * product_unit_); }

  /// The neighbour by which it leaves the origin's triangle, or `unsure`. `first` is a few steps from that.
  Index first_exit(const Mesh<T>& mesh, Vec2<T> origin, Index first) const {
    for (int step = 0; step < 8; ++step) {
      mesh.prefetch_triangle(first);
      const Dot* const dots = dots_ + first;
      if (!dots[0].is_on_grid() || !dots[1].is_on_grid() || !dots[2].is_on_grid()) break;
      const std::array<Offset, 3> ends{offset_of(dots[0]), offset_of(dots[1]), offset_of(dots[2])};
      const auto beyond = [&](Index edge) { return mesh.corners[first + std::size_t{edge}].onward[M::left]; };
      const std::array areas{cross(ends[0], ends[1]), cross(ends[1], ends[2]), cross(ends[2], ends[0])};
      if ((areas[0] | areas[1] | areas[2]) >= 0) [[likely]] {
        return is_well_inside(mesh, first, origin) ? exit_from(mesh, first) : unsure;
      }
      const Index neighbor =
          choose_if_above(0, areas[0], beyond(0), choose_if_above(0, areas[1], beyond(1), beyond(2)));
      if (neighbor == none) break;
      first = mesh.through(neighbor) / 3 * 3;
    }
    return unsure;
  }

  /// Whether `exit_from` may be asked about a triangle, for any ray from this origin.
  bool starts_in(const Mesh<T>& mesh, Vec2<T> origin, Index first) const {
    const Dot* const dots = dots_ + first;
    return dots[0].is_on_grid() && dots[1].is_on_grid() && dots[2].is_on_grid() && is_well_inside(mesh, first, origin);
  }

  /// The way out is the edge from a corner on the right to the next one, on the left.
  SIGHTLINE_DETAIL_INLINE Index exit_from(const Mesh<T>& mesh, Index first) const {
    const auto side_of = [&](Index corner) { return cross(way_, offset_of(dots_[first + std::size_t{corner}])); };
    const auto beyond = [&](Index edge) { return mesh.corners[first + std::size_t{edge}].onward[M::left]; };
    const std::array sides{side_of(0), side_of(1), side_of(2)};
    if (is_close(sides[0]) || is_close(sides[1]) || is_close(sides[2])) return unsure;
    return choose_if_above(sides[1], 0, choose_if_above(sides[0], 0, beyond(2), beyond(0)),
                           choose_if_above(sides[2], 0, beyond(1), beyond(2)));
  }

  /// Crosses the triangle beyond an unconstrained edge. Returns false, and stays, at a close call.
  bool step(const typename Mesh<T>::Corner* corners, Index& neighbor) const {
    const Dot apex = dots_[neighbor];
    const auto [to_right, to_left] = corners[neighbor].onward;
    const std::int64_t side = cross(way_, offset_of(apex));
    if (is_close(side) || !apex.is_on_grid()) [[unlikely]] {
      return false;
    }
    neighbor = choose_if_above(side, 0, to_right, to_left);
    prefetch(dots_, neighbor);
    return true;
  }

  /// Goes on from `neighbor` to a constraint or a close call. Returns true if it first comes to an edge where the dot
  /// product with the true direction is wholly past `limit`. `expect(neighbor)` is told of each edge before the test
  /// that ends the walk, which is mispredicted.
  template <bool IsLimited, typename Expect>
  bool advance(const Mesh<T>& mesh, Index& neighbor, double limit, const Expect& expect) const {
    const auto* const corners = mesh.corners.data();
    const std::int64_t offset = cross(way_, origin_);
    // A dot's number is ready sooner than its x, which is number - row * y. So its cross product with the way is taken
    // as per_row * y - way.y * number, whose terms are under 2^55.
    const std::int64_t per_row = way_.x + way_.y * Dot::row;
    const std::int64_t end = IsLimited ? end_at(limit) : 0;
    const auto is_past = [&](Dot dot) {
      return unsigned{dot.is_on_grid()} & unsigned{way_.x * dot.x() + way_.y * dot.y() > end};
    };
    unsigned is_right_past = IsLimited ? is_past(dots_[M::previous(neighbor)]) : 0;
    unsigned is_left_past = IsLimited ? is_past(dots_[M::next(neighbor)]) : 0;
    do {
      const Dot apex = dots_[neighbor];
      const auto [to_right, to_left] = corners[neighbor].onward;
      M::prefetch_onward(corners[neighbor]);
      prefetch_from<40, -40>(dots_, neighbor);  // The dots of the same triangles.
      const std::int64_t first = per_row * apex.y();
      const std::int64_t second = way_.y * apex.number + offset;
      if (is_close(first - second) || !apex.is_on_grid()) [[unlikely]] {
        return false;
      }
      neighbor = choose_if_above(first, second, to_right, to_left);
      expect(neighbor);
      if constexpr (IsLimited) {
        is_left_past = choose_if_above(first, second, is_past(apex), is_left_past);
        is_right_past = choose_if_above(first, second, is_right_past, is_past(apex));
      }
    } while (!M::is_constrained(neighbor | every_bit_if((is_left_past & is_right_past) != 0)));
    return (is_left_past & is_right_past) != 0;
  }

 private:
  using M = Mesh<T>;

  struct Offset {
    std::int64_t x = 0;
    std::int64_t y = 0;
  };

  /// The taxicab length of the way. An offset is out by under a unit in x and in y, which makes a product with the way
  /// wrong by under this much. The way's own error adds a twentieth of it, and the rest of the margin is `clearance`.
  static constexpr std::int64_t way_size = 1 << 22;
  static constexpr std::int64_t margin = way_size + way_size / 4;

  static std::int64_t cross(Offset a, Offset b) { return a.x * b.y - a.y * b.x; }
  static bool is_close(std::int64_t side) { return static_cast<std::uint64_t>(side + margin) <= 2 * margin; }
  Offset offset_of(Dot dot) const { return {dot.x() - origin_.x, dot.y() - origin_.y}; }

  /// Whether a point is over 0.2 units inside every edge. An edge is no longer than the sum of its ends' distances from
  /// the point. The test asks for 0.4, to cover rounding.
  bool is_well_inside(const M& mesh, Index first, Vec2<T> point) const {
    using L = Lanes<T>;
    const auto* const triangle = &mesh.corners[first];
    const auto [xs, ys] = L::of_triangle(triangle[0].point, triangle[1].point, triangle[2].point);
    if (Vertices<T>::crossings_among(xs) != 0) return false;
    const L x = xs - L::all(point.x);
    const L y = ys - L::all(point.y);
    const L sizes = absolute(x) + absolute(y);
    return above(x * following(y) - y * following(x),
                 (sizes + following(sizes)) * L::all(static_cast<T>(0.4 * unit_))) == 15;
  }

  /// A dot whose product with the way is above this is surely past a limit.
  std::int64_t end_at(double limit) const {
    const double units = lesser(limit / product_unit_, 0x1p17);
    return way_.x * origin_.x + way_.y * origin_.y + static_cast<std::int64_t>(units * way_size) + margin;
  }

  const Dot* dots_ = nullptr;
  Offset origin_;
  Offset way_;
  double unit_ = 0;
  double product_unit_ = 0;  ///< What `way_size` in a product stands for.
};

/// A sketched ray, and the edge that it has come to.
template <typename T>
struct SketchedWalk {
  SketchedRay<T> ray;
  Index reached = unsure;

  Index neighbor() const { return reached; }
  bool step(const Mesh<T>& /*mesh*/, const typename Mesh<T>::Corner* corners) { return ray.step(corners, reached); }
};

}  // namespace sightline::detail
