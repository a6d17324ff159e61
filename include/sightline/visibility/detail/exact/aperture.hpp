#pragma once

#include <sightline/query/detail/stance.hpp>
#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/detail/viewpoint.hpp>
#include <sightline/visibility/polygon.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace sightline::detail {

/// The directions in which a viewer looks at all: within its cone, and not straight into the frame, into a solid whose
/// outline it stands on, or through a wall that it stands beside.
template <typename T>
class Aperture {
 public:
  /// A direction where light may turn to dark or dark to light.
  struct Cut {
    Direction<T> direction;
    ExactRay ray;
    EdgeKind kind = EdgeKind::shadow;
  };

  void open(Viewpoint<T>& viewpoint, const CheckedView<T>& checked, const SceneStore<T>& store, const Filter& filter,
            Location start, Travel travel = Travel::sight) {
    close(travel);
    if (checked.is_blind) return;
    const Blocking<T> blocking = store.blocking(filter, checked.origin, false);
    cut_at_solids(viewpoint, store, blocking, start);
    if (checked.side) stance_ = Stance<T>::of(store, blocking, start, checked.frame, *checked.side, travel);
    find_sectors(viewpoint, checked, &store, filter.mask);
  }

  /// The same among thin walls with no scene.
  void open(Viewpoint<T>& viewpoint, const CheckedView<T>& checked, std::span<const Segment<T>> walls) {
    close(Travel::sight);
    if (checked.is_blind) return;
    if (checked.side) stance_ = Stance<T>::of(walls, checked.origin, *checked.side);
    find_sectors(viewpoint, checked, nullptr, 0);
  }

  /// For a walk that goes on from a corner, counter-clockwise between two directions.
  void open_between(const Viewpoint<T>& viewpoint, const Direction<T>& from, const Direction<T>& to) {
    close(Travel::walking);
    add_sectors(viewpoint, from, to, sectors_);
  }

  /// In order. No two touch, but across the seam.
  std::span<const Sector<T>> sectors() const { return sectors_; }
  std::span<const Cut> cuts() const { return cuts_; }
  const std::optional<Stance<T>>& stance() const { return stance_; }

  /// In order: the sectors in which the first terrain stops sight.
  std::span<const Sector<T>> past_terrain() const { return past_terrain_; }

  /// What makes the side of a sector that lies at `key`.
  SIGHTLINE_DETAIL_NOINLINE EdgeKind kind_at(double key) const {
    for (const Cut& cut : cuts_) {
      const double gap = std::abs(cut.direction.key - key);
      if (cut.kind != EdgeKind::shadow && lesser(gap, last_key - gap) <= key_error_bound) return cut.kind;
    }
    return EdgeKind::shadow;
  }

  /// Whether the direction with this key is in a sector, or within rounding of one.
  bool is_lit(double key) const { return (cuts_.empty() && !sectors_.empty()) || is_in_a_sector(key); }

 private:
  void close(Travel travel) {
    cuts_.clear();
    solids_.clear();
    sectors_.clear();
    past_terrain_.clear();
    stance_.reset();
    if (travel == Travel::walking) past_terrain_.push_back({Viewpoint<T>::first(), Viewpoint<T>::last()});
  }

  void find_sectors(Viewpoint<T>& viewpoint, const CheckedView<T>& checked, const SceneStore<T>* store,
                    std::uint32_t mask) {
    if (cuts_.empty() && !checked.is_cone && !stance_ && !is_on_outline(checked.frame, checked.origin)) {
      Sector<T>& all_round = sectors_.emplace_back();
      all_round.from = Viewpoint<T>::first();
      all_round.to = Viewpoint<T>::last();
    } else {
      open_partly(viewpoint, checked, store, mask);
    }
  }

  /// Two, if the seam is between the directions.
  static void add_sectors(const Viewpoint<T>& viewpoint, const Direction<T>& from, const Direction<T>& to,
                          std::vector<Sector<T>>& sectors) {
    if (viewpoint.compare(from, to) < 0) return sectors.push_back({from, to});
    if (viewpoint.compare(Viewpoint<T>::first(), to) < 0) sectors.push_back({Viewpoint<T>::first(), to});
    sectors.push_back({from, Viewpoint<T>::last()});
  }

  SIGHTLINE_DETAIL_NOINLINE void cut_at_stance(Viewpoint<T>& viewpoint) {
    const auto cut_at = [&](const std::optional<Vec2<T>>& end) {
      const ExactRay ray = stance_->toward(end);
      cuts_.push_back({end ? viewpoint.toward(*end) : viewpoint.along(ray.tip), ray});
      return cuts_.back().direction;
    };
    for (const auto& arc : stance_->dark_arcs()) {
      if (!arc.empty()) cut_at(arc.from), cut_at(arc.to);
    }
    if (stance_->terrain_arc().empty()) return;
    const Direction<T> from = cut_at(stance_->terrain_arc().from);
    add_sectors(viewpoint, from, cut_at(stance_->terrain_arc().to), past_terrain_);
  }

  SIGHTLINE_DETAIL_NOINLINE bool is_in_a_sector(double key) const {
    const auto holds = [&](const Sector<T>& sector) {
      const auto spans = [&](double k) {
        return sector.from.key - key_error_bound <= k && k <= sector.to.key + key_error_bound;
      };
      return spans(key) || spans(key - last_key) || spans(key + last_key);
    };
    return std::any_of(sectors_.begin(), sectors_.end(), holds);
  }

  static bool is_on_outline(const Aabb<T>& box, Vec2<T> point) {
    return point.x == box.lower.x || point.x == box.upper.x || point.y == box.lower.y || point.y == box.upper.y;
  }

  void cut_at_solids(const Viewpoint<T>& viewpoint, const SceneStore<T>& store, const Blocking<T>& blocking,
                     Location start) {
    store.walls().for_each_through(blocking.viewer, start, [&](const Wall<T>& wall) {
      if (!blocking.is_solid(wall)) return;
      if (solids_.empty() || !solids_.back()->shares_part_with(wall)) solids_.push_back(&wall);
      for (const Vec2<T> end : {wall.a, wall.b}) {
        if (end != blocking.viewer) cuts_.push_back({viewpoint.toward(end), ExactRay::toward(blocking.viewer, end)});
      }
    });
  }

  Direction<T> cut_along(Viewpoint<T>& viewpoint, Real2 way, EdgeKind kind) {
    cuts_.push_back({viewpoint.along(way), ExactRay::along(viewpoint.origin(), way), kind});
    return cuts_.back().direction;
  }

  SIGHTLINE_DETAIL_NOINLINE void open_partly(Viewpoint<T>& viewpoint, const CheckedView<T>& checked,
                                             const SceneStore<T>* store, std::uint32_t mask) {
    if (stance_) cut_at_stance(viewpoint);
    Sector<T> cone;
    if (checked.is_cone) {
      cone.from = cut_along(viewpoint, checked.right, EdgeKind::cone_side);
      cone.to = cut_along(viewpoint, checked.left, EdgeKind::cone_side);
    }
    if (is_on_outline(checked.frame, checked.origin)) {
      const bool on_clip = !is_on_outline(checked.bounds, checked.origin);
      for (const Real2 axis : {Real2(1, 0), Real2(0, 1), Real2(-1, 0), Real2(0, -1)}) {
        cut_along(viewpoint, axis, on_clip ? EdgeKind::clip : EdgeKind::bounds);
      }
    }
    const auto precedes = [&](const Direction<T>& a, const Direction<T>& b) { return viewpoint.compare(a, b) < 0; };
    std::sort(cuts_.begin(), cuts_.end(), [&](const Cut& a, const Cut& b) {
      const int order = viewpoint.compare(a.direction, b.direction);
      if (order != 0) return order < 0;
      return a.kind != b.kind ? a.kind < b.kind : comes_before(a.ray.tip, b.ray.tip);
    });

    // Light and dark change only at cuts, so the sliver to the left of one speaks for all up to the next.
    const auto is_lit_after = [&](const Cut& cut) {
      const bool is_past_right = checked.is_cone && !precedes(cut.direction, cone.from);
      const bool is_short_of_left = checked.is_cone && precedes(cut.direction, cone.to);
      const bool is_in_cone = !checked.is_cone || (precedes(cone.from, cone.to) ? is_past_right && is_short_of_left
                                                                                : is_past_right || is_short_of_left);
      return is_in_cone && starts_into(checked.frame, cut.ray, left_side) &&
             (!stance_ || (stance_->dark(cut.ray) & left_side) == 0) &&
             std::none_of(solids_.begin(), solids_.end(),
                          [&](const Wall<T>* solid) { return fills(*store, *solid, mask, cut.ray, left_side); });
    };
    Cut from{Viewpoint<T>::first(), ExactRay::along(checked.origin, {-1, 0})};
    bool was_lit = false;
    for (std::size_t i = 0; i <= cuts_.size(); ++i) {
      const Direction<T> to = i < cuts_.size() ? cuts_[i].direction : Viewpoint<T>::last();
      if (!precedes(from.direction, to)) continue;
      const bool is_lit_here = is_lit_after(from);
      if (is_lit_here && !was_lit) sectors_.push_back({from.direction, to});
      if (is_lit_here) sectors_.back().to = to;
      was_lit = is_lit_here;
      if (i < cuts_.size()) from = cuts_[i];
    }
  }

  std::vector<Cut> cuts_;
  std::vector<const Wall<T>*> solids_;  ///< A wall of each solid that the viewer stands on.
  std::vector<Sector<T>> sectors_;
  std::vector<Sector<T>> past_terrain_;
  std::optional<Stance<T>> stance_;
};

}  // namespace sightline::detail
