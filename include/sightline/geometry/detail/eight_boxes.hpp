#pragma once

#include <sightline/geometry/detail/lanes.hpp>

#include <array>

namespace sightline::detail {

/// Up to eight boxes, laid out to be tested four at a time.
template <typename T>
struct EightBoxes {
  static constexpr Index width = 8;

  std::array<std::array<T, width>, 2> xs{};  ///< The lower sides, and the upper.
  std::array<std::array<T, width>, 2> ys{};
  Index count = 0;

  Aabb<T> box(Index slot) const { return {{xs[0][slot], ys[0][slot]}, {xs[1][slot], ys[1][slot]}}; }

  void set_box(Index slot, const Aabb<T>& to) {
    xs[0][slot] = to.lower.x;
    ys[0][slot] = to.lower.y;
    xs[1][slot] = to.upper.x;
    ys[1][slot] = to.upper.y;
  }

  /// Holds them all. There is one at least.
  Aabb<T> cover() const {
    Aabb<T> all = box(0);
    for (Index slot = 1; slot < count; ++slot) all = joined(all, box(slot));
    return all;
  }

  /// One bit for each box that passes `test(lower x, lower y, upper x, upper y, first slot)`.
  template <typename Test>
  unsigned passing(const Test& test) const {
    return passing_from(false, false, test);
  }

  /// The same, with the upper side first in x, in y or in both.
  template <typename Test>
  unsigned passing_from(bool upper_x, bool upper_y, const Test& test) const {
    const auto four = [&](Index i) {
      using L = Lanes<T>;
      return test(L::load(&xs[upper_x][i]), L::load(&ys[upper_y][i]), L::load(&xs[!upper_x][i]),
                  L::load(&ys[!upper_y][i]), i) &
             15U;
    };
    return (four(0) | four(4) << 4) & ((1U << count) - 1);
  }

  unsigned overlapping(const Aabb<T>& other) const {
    using L = Lanes<T>;
    return passing([&](L lower_x, L lower_y, L upper_x, L upper_y, Index /*slot*/) {
      return ~(above(highest(lower_x, L::all(other.lower.x)), lowest(upper_x, L::all(other.upper.x))) |
               above(highest(lower_y, L::all(other.lower.y)), lowest(upper_y, L::all(other.upper.y))));
    });
  }
};

}  // namespace sightline::detail
