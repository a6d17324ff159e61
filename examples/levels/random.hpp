#pragma once

#include <sightline/geometry/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace levels {

/// Seeded random numbers that are the same on every platform, which the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// From `low` to `high`, both included.
  int whole(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  std::size_t index(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
  double real(double low, double high) { return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53; }
  bool chance(double probability) { return real(0, 1) < probability; }
  double angle() { return real(0, sightline::full_turn<double>); }

  template <typename T>
  sightline::Vec2<T> point_in(const sightline::Aabb<T>& box) {
    const sightline::Vec2<double> lower(box.lower);
    const sightline::Vec2<double> upper(box.upper);
    return {static_cast<T>(real(lower.x, upper.x)), static_cast<T>(real(lower.y, upper.y))};
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[index(i)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace levels
