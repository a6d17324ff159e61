#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/impact.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sightline::detail {

/// A corner of a mesh on a grid of 2^16 units a side, rounded down.
struct Dot {
  static constexpr std::int64_t row = 1 << 16;

  std::uint32_t number = 0;  ///< x + row * y, or 0 if it is off the grid.

  bool is_on_grid() const { return number != 0; }
  std::int64_t x() const { return number % row; }
  std::int64_t y() const { return number / row; }
};

/// The corners of a mesh in small integers. Each step of a walk waits for the one before, and integers take half the
/// time of floating point to tell it which way to turn. The grid covers the level as it was last optimized.
template <typename T>
class Sketch {
 public:
  Sketch() = default;

  SIGHTLINE_DETAIL_NOINLINE Sketch(const Mesh<T>& mesh, const Aabb<T>& bounds, const Aabb<T>& level)
      : frame_(joined(level, shared(bounds, padded(level, half_perimeter(level) / 4)))) {
    const Real2 extent = Real2(frame_.upper) - frame_.lower;
    // A unit is large beside the rounding of a hit, so that a vertex which is clear of a ray is clear of its corridor.
    unit_ = greater(greater(extent.x, extent.y) / 65'500, unfused(32 * impact_error<T> * magnitude(frame_)) + 1e-15);
    scale_ = 1 / unit_;
    lower_ = Real2(frame_.lower) - Real2(16, 16) * unit_;
    dots_.reserve(mesh.corners.capacity());
    dots_.resize(mesh.corners.size());
    std::size_t specks = 0;
    for (Index first = 0; first < dots_.size(); first += 3) {
      draw(mesh, first);
      specks += std::size_t{
          std::abs(dots_[first].x() - dots_[first + 1].x()) + std::abs(dots_[first].y() - dots_[first + 1].y()) < 16};
    }
    // Among triangles of a few units, most turns would be close calls.
    if (6 * specks <= dots_.size() + 64) return;
    dots_ = std::vector<Dot>();
    scale_ = 0;
  }

  /// Draws it anew if the level has outgrown it. It grows by a good share each time, so that is rare.
  void cover(const Mesh<T>& mesh, const Aabb<T>& bounds, const Aabb<T>& level) {
    if (!encloses(frame_, level)) *this = Sketch(mesh, bounds, joined(frame_, level));
  }

  /// Follows an edit, which has changed the triangles in `mesh.reshaped`.
  void redraw(const Mesh<T>& mesh) {
    if (dots_.empty()) return;
    dots_.resize(mesh.corners.size());
    for (const Index first : mesh.reshaped) draw(mesh, first);
  }

  const Dot* dots() const { return dots_.data(); }
  double unit() const { return unit_; }

  /// In units. With no sketch, no place is on the grid.
  Pair place_of(Pair point) const { return (point - Pair::of(lower_)) * scale_; }
  static bool is_on_grid(Pair place) { return above(lowest(place, Pair::all(65'537) - place), Pair::all(1)) == 3; }

 private:
  void draw(const Mesh<T>& mesh, Index first) {
    for (Index corner = first; corner < first + 3; ++corner) {
      const Pair place = place_of(Pair::of(mesh.position(corner)));
      dots_[corner].number =
          is_on_grid(place) ? static_cast<Index>(place.first()) + Index{Dot::row} * static_cast<Index>(place.second())
                            : 0;
    }
  }

  Aabb<T> frame_;
  std::vector<Dot> dots_;
  Real2 lower_;
  double unit_ = 0;
  double scale_ = 0;
};

}  // namespace sightline::detail
