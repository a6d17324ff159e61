#pragma once

#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/query/detail/sight_line.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace sightline::detail {

/// The walls that a sloping line may pass over or under, and terrain, by their direction from the viewer.
template <typename T>
class LowWalls {
 public:
  struct LowWall {
    Wall<T> wall;  ///< Run counter-clockwise.
    Heights heights;
    Index first_bucket = 0;
    Index bucket_count = 0;
  };

  /// Its shadow is between two copies of a wall, scaled about the viewer.
  ///
  ///              .  +-----+
  ///     o    |      |#####|
  ///              `  +-----+
  struct Shadow {
    std::array<HalfPlane, 4> halves;
    std::size_t count = 0;  ///< Zero if there is none.

    std::span<const HalfPlane> sides() const { return {halves.data(), count}; }
  };

  void clear() { walls_.clear(); }
  bool empty() const { return walls_.empty(); }
  Index size() const { return static_cast<Index>(walls_.size()); }
  const Wall<T>& operator[](Index i) const { return walls_[i].wall; }

  /// They are left in an order that is as good as random, and that depends on no index.
  void gather(const SceneStore<T>& store, const Blocking<T>& blocking, std::vector<const Wall<T>*>& noticed) {
    viewer_ = blocking.viewer;
    elevation_ = *blocking.filter.elevation;
    std::erase_if(noticed, [&](const Wall<T>* wall) {
      return (!wall->has(Trait::terrain) && (!wall->has(Trait::heights) || blocking(*wall))) ||
             !blocking.faces(*wall) || orient(wall->a, wall->b, viewer_) == 0;
    });
    const auto rank = [&](const Wall<T>* wall) { return store.walls().index_of(*wall) * 0x9e3779b1U; };
    std::sort(noticed.begin(), noticed.end(), [&](const Wall<T>* a, const Wall<T>* b) { return rank(a) < rank(b); });
    noticed.erase(std::unique(noticed.begin(), noticed.end()), noticed.end());
    for (const Wall<T>* wall : noticed) {
      walls_.push_back({*wall, finite_heights(blocking.heights_of(*wall))});
      if (orient(wall->a, wall->b, viewer_) < 0) std::swap(walls_.back().wall.a, walls_.back().wall.b);
    }
    if (!empty()) fill_buckets();
  }

  /// Of the `open` sides of the line to a point, those that these walls leave open. Exact.
  Sides sides_left_open(Vec2<T> point, Sides open) const {
    const ExactRay line = ExactRay::toward(viewer_, point);
    Shutter<T> shutter(open);
    for (const Index i : in_bucket(bucket_of(angle_key(line.direction())))) {
      const LowWall& low = walls_[i];
      const Sides shut = line.shut_by(low.wall);
      if (shut != 0 && is_behind(low.wall, line.origin, line.tip) &&
          crosses_within(line, elevation_, low.wall, low.heights))
        shutter.meet(low.wall, shut);
    }
    return shutter.open();
  }

  /// Calls `visit(i)`, perhaps twice, for each wall that touches under a half turn of directions, and for a few more.
  template <typename Visit>
  void for_each_about(Real2 right, Real2 left, const Visit& visit) const {
    const auto [first, count] = buckets_between(right, left);
    for (Index k = 0; k < count; ++k) {
      const Index bucket = wrapped(first + k);
      for (const Index i : in_bucket(bucket)) {
        if (k == 0 || walls_[i].first_bucket == bucket) visit(i);
      }
    }
  }

  /// The same for those that overlap the directions, but for rounding.
  template <typename Visit>
  void for_each_between(Real2 right, Real2 left, const Visit& visit) const {
    for_each_about(right, left, [&](Index i) {
      const Real2 start = Real2(walls_[i].wall.a) - viewer_;
      const std::array overlaps{cross(right, Real2(walls_[i].wall.b) - viewer_), cross(start, left)};
      if (overlaps[std::size_t{cross(right, start) >= 0}] > 0) visit(i);
    });
  }

  /// A line is within a wall's heights over a span of its length. Nothing matters past `radius`.
  Shadow shadow_of(Index i, double radius) const {
    const LowWall& low = walls_[i];
    const double rise = flushed(elevation_.target) - flushed(elevation_.eye);
    const double at_bottom = (low.heights.bottom - flushed(elevation_.eye)) / rise;
    const double at_top = (low.heights.top - flushed(elevation_.eye)) / rise;
    const double first = lesser(at_bottom, at_top);
    const double last = lesser(greater(at_bottom, at_top), 1.0);
    const Real2 a = Real2(low.wall.a) - viewer_;
    const Real2 b = Real2(low.wall.b) - viewer_;
    const double nearest = square_root(squared_distance_to(a, b));
    if (first > last || first >= 1 || last * radius <= nearest) return {};
    const Real2 along = Real2(low.wall.b) - low.wall.a;
    Shadow shadow;
    shadow.halves[shadow.count++] = {viewer_ + a / last, along * -1};
    if (first * radius > nearest) shadow.halves[shadow.count++] = {viewer_ + a / first, along};
    shadow.halves[shadow.count++] = {viewer_, a};
    shadow.halves[shadow.count++] = {viewer_, b * -1};
    return shadow;
  }

 private:
  Index bucket_of(double key) const {
    return wrapped(wrapped(static_cast<Index>((unfused(key / last_key) + 1) * bucket_count_)));
  }
  Index wrapped(Index bucket) const { return bucket - (bucket_count_ & every_bit_if(bucket >= bucket_count_)); }
  std::span<const Index> in_bucket(Index bucket) const {
    return {entries_.data() + starts_[bucket], starts_[bucket + 1] - starts_[bucket]};
  }

  /// The first, and how many.
  std::array<Index, 2> buckets_between(Real2 right, Real2 left) const {
    const Index first = bucket_of(angle_key(right) - 1e-9);
    const Index last = bucket_of(angle_key(left) + 1e-9);
    return {first, wrapped(last + bucket_count_ - first) + 1};
  }

  void fill_buckets() {
    // One for each wall, or fewer where walls are so wide that each would be in many.
    double turns = 0;
    for (const LowWall& low : walls_) {
      const double width = angle_key(Real2(low.wall.b) - viewer_) - angle_key(Real2(low.wall.a) - viewer_);
      turns += unfused((width < -1 ? width + last_key : width) / last_key);
    }
    bucket_count_ = 4 + static_cast<Index>(size() / greater(turns / 8, 1.0));
    starts_.assign(bucket_count_ + 2, 0);
    for (LowWall& low : walls_) {
      const auto [first, count] = buckets_between(Real2(low.wall.a) - viewer_, Real2(low.wall.b) - viewer_);
      low.first_bucket = first;
      low.bucket_count = count;
      for (Index k = 0; k < count; ++k) ++starts_[wrapped(first + k) + 2];
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    entries_.resize(starts_.back());
    for (Index i = 0; i < size(); ++i) {
      for (Index k = 0; k < walls_[i].bucket_count; ++k)
        entries_[starts_[wrapped(walls_[i].first_bucket + k) + 1]++] = i;
    }
  }

  Real2 viewer_;
  Elevation elevation_;
  std::vector<LowWall> walls_;
  Index bucket_count_ = 1;
  std::vector<Index> starts_;
  std::vector<Index> entries_;
};

}  // namespace sightline::detail
