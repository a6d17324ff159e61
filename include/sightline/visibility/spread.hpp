#pragma once

#include <sightline/visibility/detail/engines.hpp>
#include <sightline/visibility/detail/spread/legs.hpp>

#include <optional>
#include <vector>

namespace sightline {

/// The shortest way round walls from one place to all that is within a range of walking, as for a noise or a blast.
///
/// A way may touch walls, but not pass them, nor pass between two that touch. Terrain blocks as any wall does. It has
/// no width, so this is no navigation mesh. Reuse one to keep its memory.
template <typename T>
class Spread {
 public:
  /// Spreads from the view's origin, up to its range, within the bounds and the clip rectangle. A cone limits the first
  /// leg, and `penetration` plays no part. A view that slopes is refused. It takes about one polygon for each corner
  /// that it goes round.
  Status build(const Scene<T>& scene, const View<T>& view);

  /// The length of the shortest way to a point, if that is within the range.
  std::optional<T> distance_to(Vec2<T> point) const;

  /// Lists that way: the origin, each corner that it turns at, and the point. It is empty if there is none.
  Status path_to(Vec2<T> point, std::vector<Vec2<T>>& points) const;

  /// Holds all that it reaches.
  Aabb<T> bounding_box() const { return legs_.box; }

  /// The view that it was built for. Its ignore list points into this spread.
  View<T> view() const { return legs_.stamp.view(); }
  /// What `build` last returned.
  Status status() const { return legs_.stamp.status(); }

  /// As for a `VisibilityPolygon`.
  bool is_current(const Scene<T>& scene, const View<T>& view) const;

 private:
  friend struct detail::SpreadAccess;

  detail::Legs<T> legs_;
  detail::OnDemand<detail::SpreadBuilder<T>> builder_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/spread.ipp>
#endif
