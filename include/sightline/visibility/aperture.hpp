#pragma once

#include <sightline/detail/compass.hpp>
#include <sightline/query/solids.hpp>
#include <sightline/visibility/polygon.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// The directions in which a viewer looks at all: within its cone, and not straight into the frame or into a solid
/// whose outline it stands on.
template <typename T>
class Aperture {
 public:
  /// A direction where light may turn to dark or dark to light.
  struct Cut {
    Bearing<T> bearing;
    Heading heading;
    EdgeKind kind = EdgeKind::shadow;
  };

  /// `world` is null for a plain span of walls, which has no solids.
  void open(Compass<T>& compass, const Outlook<T>& outlook, const World<T>* world, const Filter& filter,
            Location start) {
    cuts_.clear();
    solids_.clear();
    sectors_.clear();
    if (outlook.is_blind) return;
    if (world != nullptr) cut_at_solids(compass, *world, world->blocking(filter, outlook.origin, false), start);
    if (cuts_.empty() && !outlook.is_cone && !is_on_rim(outlook.frame, outlook.origin)) {
      sectors_.push_back({Compass<T>::first(), Compass<T>::last()});
    } else {
      open_partly(compass, outlook, world, filter.mask);
    }
  }

  /// In order. No two touch, but across the seam.
  std::span<const Sector<T>> sectors() const { return sectors_; }
  std::span<const Cut> cuts() const { return cuts_; }

  /// What makes the side of a sector that lies at `key`.
  SIGHTLINE_DETAIL_NOINLINE EdgeKind kind_at(double key) const {
    for (const Cut& cut : cuts_) {
      const double gap = std::abs(cut.bearing.key - key);
      if (cut.kind != EdgeKind::shadow && lesser(gap, last_key - gap) <= key_doubt) return cut.kind;
    }
    return EdgeKind::shadow;
  }

  /// Whether the direction with this key is in a sector, or within rounding of one.
  bool is_lit(double key) const {
    const auto holds = [&](const Sector<T>& sector) {
      const auto spans = [&](double k) { return sector.from.key - key_doubt <= k && k <= sector.to.key + key_doubt; };
      return spans(key) || spans(key - last_key) || spans(key + last_key);
    };
    return (cuts_.empty() && !sectors_.empty()) || std::any_of(sectors_.begin(), sectors_.end(), holds);
  }

 private:
  struct Solid {
    Index body;
    Index part;
  };

  static bool is_on_rim(const Aabb<T>& box, Vec2<T> point) {
    return point.x == box.lower.x || point.x == box.upper.x || point.y == box.lower.y || point.y == box.upper.y;
  }

  void cut_at_solids(const Compass<T>& compass, const World<T>& world, const Blocking<T>& blocking, Location start) {
    world.walls().for_each_through(blocking.viewer, start, [&](const Wall<T>& wall) {
      if (!wall.is_solid || !blocking.admits(wall)) return;
      if (solids_.empty() || solids_.back().part != wall.part) solids_.push_back({wall.body, wall.part});
      for (const Vec2<T> end : {wall.a, wall.b}) {
        if (end != blocking.viewer) cuts_.push_back({compass.toward(end), Heading::toward(blocking.viewer, end)});
      }
    });
  }

  Bearing<T> cut_along(Compass<T>& compass, Real2 direction, EdgeKind kind) {
    cuts_.push_back({compass.along(direction), Heading::along(compass.origin(), direction), kind});
    return cuts_.back().bearing;
  }

  SIGHTLINE_DETAIL_NOINLINE void open_partly(Compass<T>& compass, const Outlook<T>& outlook, const World<T>* world,
                                             std::uint32_t mask) {
    Sector<T> cone;
    if (outlook.is_cone) {
      cone.from = cut_along(compass, outlook.right, EdgeKind::cone_side);
      cone.to = cut_along(compass, outlook.left, EdgeKind::cone_side);
    }
    if (is_on_rim(outlook.frame, outlook.origin)) {
      const bool on_clip = !is_on_rim(outlook.bounds, outlook.origin);
      for (const Real2 axis : {Real2(1, 0), Real2(0, 1), Real2(-1, 0), Real2(0, -1)}) {
        cut_along(compass, axis, on_clip ? EdgeKind::clip : EdgeKind::bounds);
      }
    }
    const auto precedes = [&](const Bearing<T>& a, const Bearing<T>& b) { return compass.compare(a, b) < 0; };
    std::sort(cuts_.begin(), cuts_.end(), [&](const Cut& a, const Cut& b) {
      const int order = compass.compare(a.bearing, b.bearing);
      if (order != 0) return order < 0;
      return a.kind != b.kind ? a.kind < b.kind : comes_before(a.heading.tip, b.heading.tip);
    });

    // Light and dark change only at cuts, so the sliver to the left of one speaks for all up to the next.
    const auto is_lit_after = [&](const Cut& cut) {
      const bool is_past_right = outlook.is_cone && !precedes(cut.bearing, cone.from);
      const bool is_short_of_left = outlook.is_cone && precedes(cut.bearing, cone.to);
      const bool is_in_cone = !outlook.is_cone || (precedes(cone.from, cone.to) ? is_past_right && is_short_of_left
                                                                                : is_past_right || is_short_of_left);
      return is_in_cone && starts_into(outlook.frame, cut.heading, left_side) &&
             std::none_of(solids_.begin(), solids_.end(), [&](const Solid& solid) {
               return fills(*world, solid.body, solid.part, mask, cut.heading, left_side);
             });
    };
    Cut from{Compass<T>::first(), Heading::along(outlook.origin, {-1, 0})};
    bool was_lit = false;
    for (std::size_t i = 0; i <= cuts_.size(); ++i) {
      const Bearing<T> to = i < cuts_.size() ? cuts_[i].bearing : Compass<T>::last();
      if (!precedes(from.bearing, to)) continue;
      const bool is_lit_here = is_lit_after(from);
      if (is_lit_here && !was_lit) sectors_.push_back({from.bearing, to});
      if (is_lit_here) sectors_.back().to = to;
      was_lit = is_lit_here;
      if (i < cuts_.size()) from = cuts_[i];
    }
  }

  std::vector<Cut> cuts_;
  std::vector<Solid> solids_;
  std::vector<Sector<T>> sectors_;
};

}  // namespace sightline::detail
