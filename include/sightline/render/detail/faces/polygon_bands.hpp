#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/visibility/detail/exact/nearness.hpp>
#include <sightline/visibility/detail/slices.hpp>

#include <utility>

namespace sightline::detail {

/// How much of a wall lies between its end `a` and a direction that meets it.
template <typename T>
double share_before(const Viewpoint<T>& viewpoint, const Direction<T>& direction, Vec2<T> a, Vec2<T> b) {
  if (direction.derived == none && is_equal(direction.point, a)) return 0;
  const Real2 way = viewpoint.offset(direction);
  double before = std::abs(cross(a - viewpoint.origin(), way));
  double after = std::abs(cross(b - viewpoint.origin(), way));
  // A direction that all but runs along the wall needs more care.
  if (before + after < 0x1p-6 * taxicab(way) * taxicab(Real2(b) - a)) [[unlikely]] {
    before = std::abs(viewpoint.side(direction, a));
    after = std::abs(viewpoint.side(direction, b));
  }
  return before == 0 ? 0 : before / (before + after);
}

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
    // A wall of a last bit may have no length left once it is measured from the lamp.
    if (wall.a - viewpoint.origin() == wall.b - viewpoint.origin()) continue;
    const bool is_turned = side_of(wall, Pair::of(viewpoint.origin())) == right_side;
    const Vec2<T> first = *choose(is_turned, &wall.b, &wall.a);
    const Vec2<T> last = *choose(is_turned, &wall.a, &wall.b);
    const Direction<T>& end = slices.items[wraps && i + 1 == all.size() ? 1 : i + 1].start;
    const Pair a = Pair::of(first) - Pair::of(viewpoint.origin());
    const Pair b = Pair::of(last) - Pair::of(viewpoint.origin());
    Pair from = a + (b - a) * share_before(viewpoint, all[i].start, first, last);
    Pair to = b + (a - b) * share_before(viewpoint, end, last, first);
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
    const bool do_meet = bands[before].leads_to(bands[i]);
    bands[before].next = choose(do_meet, static_cast<Index>(i), none);
    bands[i].previous = choose(do_meet, static_cast<Index>(before), none);
  }
}

}  // namespace sightline::detail
