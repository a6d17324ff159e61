#pragma once

#include <sightline/geometry/detail/validate.hpp>

#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A moment in the life of one scene.
struct Revision {
  std::uint64_t scene = 0;
  std::uint64_t edits = 0;
};

/// A number that no other scene has. Copies get their own, since their edits go separate ways.
class SceneIdentity {
 public:
  SceneIdentity() = default;
  SceneIdentity(const SceneIdentity& /*other*/) {}
  SceneIdentity(SceneIdentity&& other) noexcept : value_(std::exchange(other.value_, fresh())) {}
  SceneIdentity& operator=(const SceneIdentity& other) { return *this = SceneIdentity(other); }
  SceneIdentity& operator=(SceneIdentity&& other) noexcept {
    value_ = std::exchange(other.value_, fresh());
    return *this;
  }
  ~SceneIdentity() = default;

  std::uint64_t value() const { return value_; }

 private:
  static std::uint64_t fresh() {
    static std::atomic<std::uint64_t> count{0};
    // Each shared library may have its own counter, so its address tells them apart.
    return (std::uint64_t{reinterpret_cast<std::uintptr_t>(&count)} << 20) + ++count;
  }

  std::uint64_t value_ = fresh();
};

/// Remembers when each part of the world last changed, on a coarse grid whose outer cells reach to infinity.
template <typename T>
class ChangeMap {
 public:
  explicit ChangeMap(const Aabb<T>& area) { fit(area, 0); }

  /// Sizes the grid for a level. If that alters it, everything counts as changed.
  void fit(const Aabb<T>& area, std::size_t wall_count) {
    Index side = 64;
    while (std::size_t{8} * side * side < wall_count) side *= 2;
    if (side == side_ && area == area_) return;
    stamps_ = std::vector<std::uint64_t>(std::size_t{side} * side);
    side_ = side;
    area_ = area;
    scale_ =
        side / greater(greater(Real2(area.upper).x - Real2(area.lower).x, Real2(area.upper).y - Real2(area.lower).y),
                       least_coordinate);

    everywhere_ = ++edits_;
  }

  Revision now() const { return {identity_.value(), edits_}; }

  void mark(const Aabb<T>& box) {
    const Block cells = block_of(box);
    ++edits_;
    if ((cells.right - cells.left + 1) * (cells.top - cells.bottom + 1) > most_cells) {
      everywhere_ = edits_;
      return;
    }
    for (Index row = cells.bottom; row <= cells.top; ++row) {
      for (Index column = cells.left; column <= cells.right; ++column) stamps_[row * side_ + column] = edits_;
    }
  }

  bool may_have_changed(const Aabb<T>& box, Revision since) const {
    if (since.scene != identity_.value() || since.edits < everywhere_) return true;
    if (since.edits == edits_) return false;
    const Block cells = block_of(box);
    for (Index row = cells.bottom; row <= cells.top; ++row) {
      for (Index column = cells.left; column <= cells.right; ++column) {
        if (stamps_[row * side_ + column] > since.edits) return true;
      }
    }
    return false;
  }

 private:
  static constexpr Index most_cells = 2048;

  struct Block {
    Index left;
    Index bottom;
    Index right;
    Index top;
  };

  /// Rounding never reverses an order, so boxes that touch share a cell.
  Block block_of(const Aabb<T>& box) const {
    const auto cell = [&](double offset) {
      return static_cast<Index>(static_cast<int>(clamped(offset * scale_, 0.0, side_ - 1.0)));
    };
    const Real2 lower = Real2(box.lower) - area_.lower;
    const Real2 upper = Real2(box.upper) - area_.lower;
    return {cell(lower.x), cell(lower.y), cell(upper.x), cell(upper.y)};
  }

  SceneIdentity identity_;
  Aabb<T> area_;
  double scale_ = 0;
  Index side_ = 0;
  std::vector<std::uint64_t> stamps_;
  std::uint64_t edits_ = 0;
  std::uint64_t everywhere_ = 0;
};

}  // namespace sightline::detail
