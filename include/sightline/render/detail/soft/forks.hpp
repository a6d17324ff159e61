#pragma once

#include <sightline/render/detail/soft/penumbra.hpp>
#include <sightline/scene/detail/wall.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Whether a viewer sees a wall just edge-on, or lies on it. Such a wall has no place in a horizon.
template <typename T>
bool is_edge_on(const Segment<T>& wall, Real2 viewer) {
  const Real2 a = wall.a - viewer;
  const Real2 b = wall.b - viewer;
  return wall.a != wall.b && std::abs(cross(a, b)) <= 0x1p-48 * squared(taxicab(a) + taxicab(b));
}

template <typename T>
Vec2<T> nearer_end(const Segment<T>& wall, Real2 point) {
  return taxicab(wall.a - point) < taxicab(wall.b - point) ? wall.a : wall.b;
}

template <typename T>
Vec2<T> other_end(const Segment<T>& wall, Vec2<T> end) {
  return wall.a == end ? wall.b : wall.a;
}

/// An end of a wall that sight passes on both sides, so that the outline has no corner there. Yet the light on one side
/// is not that on the other. It has passed other terrain, or the wall is edge-on and lies between them.
template <typename T>
struct Fork {
  const Wall<T>* wall = nullptr;  ///< Null if there is no fork.
  Vec2<T> point{0, 0};
  /// A wall here is edge-on to some of the light. If none is, the fork matters only with terrain behind it.
  bool slants = false;
};

/// The nearest few forks on one line of sight, in order. Each passes the rest on to its fin.
template <typename T>
class ForksInLine {
 public:
  std::span<const Fork<T>> all() const { return {forks_.data(), count_}; }
  /// It has no wall if there is none.
  const Fork<T>& first() const { return forks_[0]; }

  SIGHTLINE_DETAIL_NOINLINE void add(Fork<T> fork, Real2 viewer) {
    for (Fork<T>& known : std::span(forks_).first(count_)) {
      if (known.point == fork.point) return void(known.slants |= fork.slants);
      if (taxicab(fork.point - viewer) < taxicab(known.point - viewer)) std::swap(known, fork);
    }
    if (count_ < forks_.size()) forks_[count_++] = fork;
  }

  /// Adds those of `others` that are further from the viewer than `least`.
  void add(const ForksInLine& others, Real2 viewer, double least = 0) {
    for (const Fork<T>& fork : others.all()) {
      if (taxicab(fork.point - viewer) > least) add(fork, viewer);
    }
  }

  void make_all_slant() {
    for (Fork<T>& fork : forks_) fork.slants = true;
  }

 private:
  std::array<Fork<T>, 4> forks_{};
  std::size_t count_ = 0;
};

/// Finds the forks in one look.
template <typename T>
class Forks {
 public:
  using Pieces = std::span<const typename Horizon<T>::Piece>;

  struct Found {
    Direction<T> direction;
    Fork<T> fork;
  };

  void clear() { found_.clear(); }

  /// In the order of their directions.
  std::span<const Found> found() const { return found_; }

  /// Adds where the first terrain ends, or bends into a wall that is edge-on to some part of a lamp. `nearest` is the
  /// horizon short of any terrain.
  SIGHTLINE_DETAIL_NOINLINE void add_terrain(Pieces nearest, const Viewpoint<T>& viewpoint, Real2 lamp, double radius) {
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      const Direction<T>& direction = nearest[i].start;
      // The last piece only marks the seam.
      const Segment<T>* const before = i > 0 ? nearest[i - 1].wall : Horizon<T>::dark();
      const Segment<T>* const after = i + 1 < nearest.size() ? nearest[i].wall : Horizon<T>::dark();
      const Fork<T> right = end_of(before, direction, viewpoint);
      const Fork<T> left = end_of(after, direction, viewpoint);
      const auto slants = [&](const Fork<T>& end) {
        return Penumbra::holds_way(end.point - lamp, Real2(other_end<T>(*end.wall, end.point)) - end.point, radius);
      };
      if (right.wall != nullptr && left.wall != nullptr && right.point == left.point) {
        if (slants(right) || slants(left)) found_.push_back({direction, {left.wall, left.point, true}});
        continue;
      }
      // At the side of a look, an end may be a bend whose other wall is not looked at.
      const bool is_at_side = before == Horizon<T>::dark() || after == Horizon<T>::dark();
      for (const Fork<T>& end : {right, left}) {
        if (end.wall != nullptr) found_.push_back({direction, {end.wall, end.point, is_at_side && slants(end)}});
      }
    }
  }

  /// Adds the nearer end of a wall that is edge-on, if sight gets past that end.
  SIGHTLINE_DETAIL_NOINLINE void add_edge_on(const Wall<T>& wall, Pieces horizon, Viewpoint<T>& viewpoint) {
    const Real2 viewer = viewpoint.viewer();
    const Vec2<T> end = nearer_end(wall, viewer);
    const Direction<T> direction = viewpoint.toward(end);
    const auto left =
        std::partition_point(horizon.begin() + 1, horizon.end() - 1,
                             [&](const auto& piece) { return viewpoint.compare(piece.start, direction) <= 0; }) -
        1;
    const auto hides = [&](const Segment<T>* other) {
      if (!Horizon<T>::is_wall(other)) return other == Horizon<T>::dark();
      return !is_edge_on(*other, viewer) &&
             sign(orient(other->a, other->b, end)) != sign(orient(other->a, other->b, viewer));
    };
    // At the left side of a look, the piece that starts there is dark, and the one before it counts.
    const bool is_at_end = left != horizon.begin() && viewpoint.compare(left->start, direction) == 0;
    if (hides(is_at_end && left->wall == Horizon<T>::dark() ? left[-1].wall : left->wall)) return;
    const auto is_before = [&](const Found& other) { return viewpoint.compare(other.direction, direction) < 0; };
    found_.insert(std::partition_point(found_.begin(), found_.end(), is_before), {direction, {&wall, end, true}});
  }

  void keep_within(Real2 lamp, double range) {
    std::erase_if(found_, [&](const Found& found) { return squared(found.fork.point - lamp) >= squared(range); });
  }

 private:
  static Fork<T> end_of(const Segment<T>* wall, const Direction<T>& direction, const Viewpoint<T>& viewpoint) {
    if (!Horizon<T>::is_wall(wall) || !Wall<T>::of(wall).has(Trait::terrain)) return {};
    const auto gap_to = [&](Vec2<T> end) { return std::abs(viewpoint.side(direction, end)); };
    const Vec2<T> end = gap_to(wall->a) <= gap_to(wall->b) ? wall->a : wall->b;
    // An end may be a last bit past the side of a look.
    const double size = taxicab(end) + taxicab(viewpoint.viewer());
    if (gap_to(end) > 0x1p-48 * size * taxicab(viewpoint.offset(direction))) return {};
    return {&Wall<T>::of(wall), end};
  }

  std::vector<Found> found_;
};

}  // namespace sightline::detail
