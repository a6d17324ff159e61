#pragma once

#include <sightline/geometry/intersect.hpp>
#include <sightline/query/detail/fill.hpp>
#include <sightline/query/detail/surroundings.hpp>
#include <sightline/scene/detail/access.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Closes gaps from the narrowest to the widest, in a scene of its own. What is closed counts as a wall from then on,
/// so one segment does for walls that miss each other in several ways.
template <typename T>
class GapFinder {
 public:
  GapFinder(const Scene<T>& scene, const Filter& filter, double width)
      : store_(SceneAccess::store(scene)), filter_(levelled(filter)), width_(width), sealed_(scene.bounds()) {}

  void find(std::vector<Segment<T>>& segments) {
    std::vector<std::pair<double, Vec2<T>>> open_ends;
    for (const Vec2<T> end : copy_walls()) {
      if (const auto gap = gap_at(end)) open_ends.emplace_back(squared(Real2(gap->b) - end), end);
    }
    std::sort(open_ends.begin(), open_ends.end(), [](const auto& a, const auto& b) {
      return a.first != b.first ? a.first < b.first : comes_before(a.second, b.second);
    });
    for (const auto& open_end : open_ends) {
      for (auto gap = gap_at(open_end.second); gap && sealed_.add_segment(gap->a, gap->b);
           gap = gap_at(open_end.second)) {
        segments.push_back(*gap);
        sealed_.optimize();
      }
    }
  }

 private:
  using Neighbor = typename Surroundings<T>::Neighbor;

  /// An end with more walls than this about it is on a finely drawn curve, or close to one.
  static constexpr std::size_t crowd = 48;

  /// Returns their ends, each once.
  std::vector<Vec2<T>> copy_walls() {
    std::vector<Vec2<T>> ends;
    const Blocking<T> blocking = store_.blocking(filter_, {0, 0}, false).from(Vantage::anywhere);
    store_.walls().for_each_slot([&](const Wall<T>& wall) {
      if (wall.a == wall.b || !blocking.admits(wall) ||
          (filter_.elevation && !holds(blocking.heights_of(wall), filter_.elevation->eye)))
        return;
      sealed_.add_segment(wall.a, wall.b);
      ends.insert(ends.end(), {wall.a, wall.b});
    });
    sealed_.optimize();
    std::sort(ends.begin(), ends.end(), comes_before);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    return ends;
  }

  /// The narrowest gap from an end. Sight that passes between it and a wall that it is joined to close by only gets
  /// into a pocket, so that is no gap.
  std::optional<Segment<T>> gap_at(Vec2<T> end) {
    auto neighbors = walls_about(end, 0);
    const bool is_fine = is_on_fine_curve(neighbors);
    if (!is_fine) neighbors = walls_about(end, crowd);
    if (is_fine || !surroundings_.is_whole()) {
      if (!may_be_narrowest(end, neighbors)) return std::nullopt;
      neighbors = walls_about(end, limits::walls);
    }
    if (neighbors.empty() || neighbors.back().distance == 0) return std::nullopt;
    find_detours(neighbors, end);
    for (std::size_t i = 0; i < neighbors.size(); ++i) {
      const auto& [distance, wall] = neighbors[i];
      if (detours_[i] <= clamped(width_, 1.5 * distance, 4 * distance) ||
          compare_distance(end, wall.a, wall.b, width_) > 0)
        continue;
      const Segment<T> gap{end, landing(end, wall)};
      const ExactRay ray = ExactRay::toward(gap.a, gap.b);
      const bool is_buried =
          dark_sides(store_, store_.blocking(filter_, end, false), ray, store_.walls().locate(end)) == both_sides;
      if (!is_buried && !is_closed(neighbors, gap)) return gap;
    }
    return std::nullopt;
  }

  /// Whether an end joins two walls so short that a curve of them would be a crowd.
  bool is_on_fine_curve(std::span<const Neighbor> own) const {
    const auto is_short = [&](const Neighbor& neighbor) {
      return neighbor.distance == 0 && length(Real2(neighbor.wall.b) - neighbor.wall.a) * crowd < 3 * width_;
    };
    return own.size() == 2 && is_short(own[0]) && is_short(own[1]);
  }

  std::span<const Neighbor> walls_about(Vec2<T> end, std::size_t most) {
    return surroundings_.of(SceneAccess::store(sealed_).walls(), end, 1.5 * width_, most);
  }

  /// Whether some wall is in reach of an end, and none of the end's own walls leads closer to it. A passage is
  /// narrowest at such an end. On a fine curve that leaves a thin wedge to search, so most of its ends cost little.
  bool may_be_narrowest(Vec2<T> end, std::span<const Neighbor> nearest) {
    std::vector<Real2> ways;
    for (const auto& [distance, wall] : nearest) {
      for (const Vec2<T> other : {wall.a, wall.b}) {
        if (distance == 0 && other != end) ways.push_back(unit(Real2(other) - end));
      }
    }
    const auto may_be_in_wedge = [&](std::initializer_list<Real2> hull) {
      // The margin keeps the ends of parallel walls in, whichever way they were rounded.
      return std::none_of(ways.begin(), ways.end(), [&](Real2 way) {
        return std::all_of(hull.begin(), hull.end(),
                           [&](Real2 p) { return dot(way, p - end) > 1e-3 * taxicab(p - end); });
      });
    };
    bool is_found = false;
    const auto consider = [&](const Segment<T>& wall) {
      const Real2 closest = between(wall.a, wall.b, clamped(share_along(end, wall), 0.0, 1.0));
      is_found =
          is_found || (length(closest - end) <= 1.01 * width_ && !lies_on(wall, end) && may_be_in_wedge({closest}));
    };
    for (const Neighbor& neighbor : nearest) consider(neighbor.wall);

    // Beside a fine curve the mesh is a fan of slivers, which a flood would have to cross.
    const WallIndex<T>& walls = SceneAccess::store(sealed_).walls();
    const auto enter = [&](const Aabb<T>& box, T /*distance*/) {
      return !is_found && may_be_in_wedge({box.lower, box.upper, Vec2<T>{box.lower.x, box.upper.y},
                                           Vec2<T>{box.upper.x, box.lower.y}});
    };
    for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
      if (tree->empty()) continue;
      search_nearest_first(*tree, DiscTest<T>(end, 1.01 * width_, {}), enter,
                           [&](Run run, const Aabb<T>& /*box*/) { walls.for_each_in(run, consider); });
    }
    return is_found;
  }

  static bool is_closed(std::span<const Neighbor> neighbors, const Segment<T>& gap) {
    return std::any_of(neighbors.begin(), neighbors.end(),
                       [&](const Neighbor& neighbor) { return neighbor.wall == gap; });
  }

  /// For each wall, how far from the end one has to go to reach it along the walls. This is Prim's method.
  void find_detours(std::span<const Neighbor> neighbors, Vec2<T> end) {
    detours_.assign(neighbors.size(), unlimited<double>);
    using Reached = std::pair<double, std::size_t>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> waiting;
    BoxTree<T, std::size_t> others;
    for (std::size_t i = 0; i < neighbors.size(); ++i)
      neighbors[i].distance > 0 ? void(others.insert(box_of(neighbors[i].wall), i))
                                : waiting.emplace(detours_[i] = 0, i);
    while (!waiting.empty()) {
      const Reached reached = waiting.top();
      waiting.pop();
      if (reached.first > detours_[reached.second]) continue;
      const Segment<T>& wall = neighbors[reached.second].wall;
      others.for_each_overlapping(box_of(wall), [&](std::size_t i) {
        if (detours_[i] <= reached.first) return;
        const auto [kind, shared] = intersect(neighbors[i].wall, wall);
        if (kind == MeetingKind::none) return;
        const double distance = square_root(squared_distance_to(Real2(shared.a) - end, Real2(shared.b) - end));
        if (distance < detours_[i]) waiting.emplace(detours_[i] = greater(reached.first, distance), i);
      });
    }
  }

  /// From 0 at the wall's start to 1 at its end.
  static double share_along(Vec2<T> point, const Segment<T>& wall) {
    const Real2 along = Real2(wall.b) - wall.a;
    return dot(Real2(point) - wall.a, along) / squared(along);
  }

  /// The nearest point of a wall, or one so little beyond it that the segment to there surely meets the wall.
  static Vec2<T> landing(Vec2<T> end, const Segment<T>& wall) {
    const double share = share_along(end, wall);
    const Real2 nearest = between(wall.a, wall.b, clamped(share, 0.0, 1.0));
    const Real2 beyond = unit(left_of(Real2(wall.b) - wall.a)) * -sign(orient(wall.a, wall.b, end));
    const double step =
        greater(static_cast<double>(std::numeric_limits<T>::epsilon()) * magnitude(box_of(wall)), least<T>);
    for (const double steps : {0.0, 0.25, 0.5, 1.0, 2.0, 4.0}) {
      const Vec2<T> point = flushed(rounded<T>(nearest + beyond * (steps * step)));
      if (share > 0 && share < 1 && intersect(Segment<T>{end, point}, wall).kind == MeetingKind::point) return point;
    }
    return share < 0.5 ? wall.a : wall.b;
  }

  const SceneStore<T>& store_;
  Filter filter_;
  double width_;
  Scene<T> sealed_;
  Surroundings<T> surroundings_;
  std::vector<double> detours_;
};

}  // namespace sightline::detail
