#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/visibility/detail/slices.hpp>

#include <utility>

namespace sightline::detail {

/// Adds a band for each stretch of wall on a polygon's outline. They come from its walls and directions, and not from
/// its vertices, so nothing has been rounded.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_bands(const Slices<T>& slices, Scratch<Band>& bands) {
  const Viewpoint<T>& viewpoint = slices.viewpoint;
  const auto all = slices.in_use();
  // The slices start due west, which may be halfway along a wall.
  const bool wraps = all.size() > 1 && all.front().limit == all.back().limit;
  for (std::size_t i = wraps ? 1 : 0; i < all.size(); ++i) {
    const Segment<T>& wall = all[i].limit;
    if (is_equal(wall.a, wall.b)) continue;
    const bool is_turned = orient(wall.a, wall.b, viewpoint.origin()) < 0;
    const Pair a = Pair::of(*choose(is_turned, &wall.b, &wall.a)) - Pair::of(viewpoint.origin());
    const Pair b = Pair::of(*choose(is_turned, &wall.a, &wall.b)) - Pair::of(viewpoint.origin());
    const Pair right = Pair::of(viewpoint.offset(all[i].start));
    const Pair left = Pair::of(viewpoint.offset(slices.items[wraps && i + 1 == all.size() ? 1 : i + 1].start));
    // Each direction cuts the wall in the ratio of its cross products with the ends.
    const auto crosses = [](Pair p, Pair q, Pair r, Pair s) {
      return highest(firsts(p * swapped(q), r * swapped(s)) - seconds(p * swapped(q), r * swapped(s)), Pair::all(0));
    };
    const Pair outside = crosses(a, right, left, b);
    const Pair hidden = outside / highest(outside + crosses(right, b, a, left), Pair::all(1e-300));
    Pair from = a + (b - a) * firsts(hidden, hidden);
    Pair to = b + (a - b) * seconds(hidden, hidden);
    if (above(sums(from * from, to * to), Pair::all(squared(slices.range))) != 0) {
      const Span seen = span_within(slices.range, from.real(), to.real());
      if (seen.empty()) continue;
      const Pair stretch = to - from;
      from = from + stretch * seen.from;
      to = to - stretch * (1 - seen.to);
    }
    Band& band = *bands.extend(1);
    band.start(a, b, from, to);
    if (band.is_a_point()) bands.retract(1);
  }
  for (std::size_t before = bands.size() - 1, i = 0; i < bands.size(); before = i++) {
    bands[before].next = choose(bands[before].leads_to(bands[i]), static_cast<Index>(i), none);
  }
}

}  // namespace sightline::detail
