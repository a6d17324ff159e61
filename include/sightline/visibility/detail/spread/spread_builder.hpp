#pragma once

#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/spread/bend.hpp>
#include <sightline/visibility/detail/spread/legs.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Builds a spread by Dijkstra's method, over the corners that cast shadows.
///
/// A shortest way is taut: it bends only at a corner, and only into that corner's shadow. So the first leg is what the
/// origin sees. Each corner that a leg gets to waits for its turn, nearest first, and then starts a leg of its own: the
/// exact polygon of its shadow, with the range that is left. Legs overlap where ways meet behind a pillar, and a query
/// takes the shortest of those that hold its point.
template <typename T>
class SpreadBuilder {
 public:
  Status build(const Scene<T>& scene, const View<T>& given, Legs<T>& out) {
    const Status status = validate_level(scene, given);
    out.count = 0;
    out.box = {};
    out.stamp.begin(status, given);
    if (status != Status::ok) return status;
    store_ = &SceneAccess::store(scene);
    view_ = out.stamp.view();
    view_.penetration = 0;
    view_.arc_tolerance = 1;
    frame_ = CheckedView<T>(scene.bounds(), view_).frame;
    range_ = finite_reach(view_.range);
    count_ = 0;
    waiting_.clear();
    taken_.clear();
    out.index.clear();

    exact_.build(status, *store_, view_, start_leg({.corner = flushed(view_.origin)}, out), {&noticed_},
                 Travel::walking);
    finish_leg(out);
    view_ = {.filter = view_.filter, .arc_tolerance = 1, .clip = frame_};
    while (!waiting_.empty()) {
      std::pop_heap(waiting_.begin(), waiting_.end());
      const Arrival next = waiting_.back();
      waiting_.pop_back();
      if (!is_taken(next.corner, next.bend)) go_round(next, out);
    }
    out.count = count_;
    out.stamp.finish(store_->changes().now());
    return status;
  }

 private:
  /// A way that has got to a corner. The shortest is the greatest.
  struct Arrival {
    double distance = 0;
    Vec2<T> corner{0, 0};
    Index parent = none;
    Bend<T> bend{};

    bool operator<(const Arrival& other) const {
      const auto order = [](const Arrival& own) {
        return std::tie(own.distance, own.corner.x, own.corner.y, own.parent, own.bend.is_left);
      };
      return order(other) < order(*this);
    }
  };

  VisibilityPolygon<T>& start_leg(const Arrival& arrival, Legs<T>& out) {
    if (out.items.size() == count_) out.items.emplace_back();
    Leg<T>& leg = out.items[count_];
    leg.start = arrival.corner;
    leg.distance = arrival.distance;
    leg.parent = arrival.parent;
    noticed_.clear();
    return leg.ground;
  }

  void go_round(const Arrival& arrival, Legs<T>& out) {
    taken_.insert({arrival.corner, arrival.corner}, arrival.bend.wedge);
    const Vec2<T> before = out.items[arrival.parent].start;
    view_.origin = arrival.corner;
    view_.range = static_cast<T>(range_ - arrival.distance);
    exact_.build_leg(*store_, view_, out.stamp.origin(), start_leg(arrival, out), {&noticed_},
                     [&](Viewpoint<T>& viewpoint) {
                       const Direction<T> onward = viewpoint.away_from(before);
                       const Direction<T> limit = viewpoint.toward(arrival.bend.limit);
                       return arrival.bend.is_left ? std::pair(onward, limit) : std::pair(limit, onward);
                     });
    finish_leg(out);
  }

  /// Indexes the last leg, and queues the corners that it gets to.
  void finish_leg(Legs<T>& out) {
    const Leg<T>& leg = out.items[count_];
    const Aabb<T> outline = leg.ground.bounding_box();
    const Aabb<T> box = shared(padded(outline, static_cast<T>(2 * rounding_of(leg.ground, outline))), frame_);
    out.box = count_ == 0 ? box : joined(out.box, box);
    out.index.insert(box, count_);

    Blocking<T> blocking = store_->blocking(view_.filter, leg.start, false);
    blocking.source = out.items[0].start;
    list_corners(blocking, box);
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const Vec2<T> corner = corners_[i].first;
      if (i > 0 && corner == corners_[i - 1].first) continue;
      const double distance = leg.distance_to(corner);
      const Sides open = distance < range_ ? PolygonAccess::slices(leg.ground).sides_reaching(corner) : 0;
      if (open == 0) continue;
      for_each_bend(*store_, blocking, leg.start, corner, store_->walls().locate(corner, *corners_[i].second), open,
                    [&](const Bend<T>& bend) {
                      waiting_.push_back({distance, corner, count_, bend});
                      std::push_heap(waiting_.begin(), waiting_.end());
                    });
    }
    ++count_;
  }

  /// Lists, in order, the ends of the walls that the last leg came across, within its box.
  void list_corners(const Blocking<T>& blocking, const Aabb<T>& box) {
    const auto add = [&](const Wall<T>& wall) {
      for (const Vec2<T> end : {wall.a, wall.b}) {
        if (box.contains(end) && end != blocking.viewer && is_well_within(frame_, end) && blocking.stands_at_eye(wall))
          corners_.push_back({end, &wall});
      }
    };
    corners_.clear();
    for (const Wall<T>* wall : noticed_) {
      add(*wall);
      // A way along a one-way wall may step through it, at a corner that touches it from the other side.
      if (wall->has(Trait::one_way) && orient(wall->a, wall->b, blocking.viewer) == 0)
        store_->walls().for_each_near(box_of(*wall), add);
    }
    std::sort(corners_.begin(), corners_.end(),
              [](const auto& p, const auto& q) { return comes_before(p.first, q.first); });
  }

  bool is_taken(Vec2<T> corner, const Bend<T>& bend) const {
    bool is_found = false;
    taken_.for_each_overlapping({corner, corner}, [&](Vec2<T> wedge) { is_found |= wedge == bend.wedge; });
    return is_found;
  }

  const SceneStore<T>* store_ = nullptr;
  View<T> view_;  ///< Of the leg that is being built.
  Aabb<T> frame_;
  double range_ = 0;
  Index count_ = 0;
  ExactBuilder<T> exact_;
  std::vector<const Wall<T>*> noticed_;
  std::vector<std::pair<Vec2<T>, const Wall<T>*>> corners_;
  std::vector<Arrival> waiting_;  ///< A heap.
  BoxTree<T, Vec2<T>> taken_;     ///< The wedges that have a leg, at their corners.
};

}  // namespace sightline::detail
