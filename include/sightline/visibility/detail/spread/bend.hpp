#pragma once

#include <sightline/query/detail/turning.hpp>
#include <sightline/scene/detail/store.hpp>

#include <optional>

namespace sightline::detail {

/// How a way may bend at a corner: into the shadow, from straight on round to the first wall.
///
///                     :  straight on           This one passes on the right of the corner, and bends left.
///         shadow      :
///     ================+
///                     |
///                   before
template <typename T>
struct Bend {
  bool is_left = false;
  Vec2<T> limit{0, 0};  ///< A point along the far side of the shadow.
  /// The end of the spoke that starts the wedge which the way is in. Of two ways into one wedge, the shorter serves.
  Vec2<T> wedge{0, 0};
};

/// Calls `visit(bend)` for each bend of a way from `before` that gets to a corner along one of the `open` sides of the
/// line.
template <typename T, typename Visit>
void for_each_bend(const SceneStore<T>& store, const Blocking<T>& blocking, Vec2<T> before, Vec2<T> corner,
                   Location location, Sides open, const Visit& visit) {
  Turning<T> stops(ExactRay::toward(corner, before));
  Turning<T> spokes = stops;
  std::optional<Vec2<T>> followed;
  store.walls().for_each_through(corner, location, [&](const Wall<T>& wall) {
    if (!blocking.stands_at_eye(wall)) return;
    for_each_spoke_of(wall, corner, [&](const Spoke<T>& spoke) {
      stops.meet(spoke);
      spokes.meet({spoke.end});
      if (stops.bearing_of(spoke.end) == Bearing::ahead && (!followed || comes_before(spoke.end, *followed)))
        followed = spoke.end;
    });
  });
  // Unless it has come along a wall, it can change sides just before the corner.
  if (!followed) open = both_sides;

  // Facing back along the way, what is on its left is on the right.
  const auto is_at = [&](const std::optional<Vec2<T>>& stop, Bearing bearing) {
    return stop && stops.bearing_of(*stop) == bearing;
  };
  const auto &left = stops.left_stop(), &right = stops.right_stop();
  if ((open & right_side) != 0 && (!left || is_at(left, Bearing::right)) && (followed || is_at(right, Bearing::right)))
    visit(Bend<T>{true, left.value_or(before), followed ? *followed : *spokes.right_stop()});
  if ((open & left_side) != 0 && (!right || is_at(right, Bearing::left)) && (followed || is_at(left, Bearing::left)))
    visit(Bend<T>{false, right.value_or(before), spokes.right_stop() ? *spokes.right_stop() : *followed});
}

}  // namespace sightline::detail
