#pragma once

#include <sightline/visibility/detail/exact/horizon.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>

namespace sightline::detail {

/// What is in range of the wall on one piece of a horizon.
struct WallInRange {
  OutlinePoint from{};
  OutlinePoint to{};
  bool starts_outside = false;  ///< Then `from` is where it comes into range.
  bool ends_outside = false;
  bool is_empty = true;
};

/// Turns one piece of a horizon into outline: the wall where that is in range, and the range's arc everywhere else. An
/// arc goes on over many pieces, and is drawn when it ends.
///
/// The `outline` rounds and writes the points, for a polygon or for a soft light.
template <typename T, typename Outline>
SIGHTLINE_DETAIL_INLINE void outline_piece(const typename Horizon<T>::Piece* piece, Outline& outline) {
  const auto begin_arc = [&] {
    if (!outline.is_in_arc()) outline.begin_arc(outline.on_circle(piece->start));
  };
  const auto end_arc = [&] {
    if (outline.is_in_arc()) outline.end_arc(outline.on_circle(piece->start));
  };
  if (piece->wall == Horizon<T>::dark()) return end_arc(), outline.draw_gap(piece);

  WallInRange seen;
  outline.measure(piece, seen);
  if (seen.is_empty || seen.starts_outside) begin_arc();
  if (seen.is_empty) return;
  seen.starts_outside ? outline.end_arc(seen.from) : end_arc();
  outline.draw_wall(piece, seen);
  if (seen.ends_outside) outline.begin_arc(seen.to);
}

}  // namespace sightline::detail
