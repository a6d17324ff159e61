#pragma once

// The definitions for `query/cast_circle.hpp`, which includes this.

#include <sightline/detail/mesh/flood.hpp>
#include <sightline/query/detail/swept_disc.hpp>

namespace sightline {
namespace detail {

/// A checked disc in a scene.
template <typename T>
class DiscCast {
 public:
  DiscCast(const SceneStore<T>& store, const Circle<T>& circle, Vec2<T> direction, const Filter& filter, T max_distance)
      : store_(store),
        blocking_(store.blocking(levelled(filter), flushed(circle.center), false)),
        ray_(ExactRay::along(blocking_.viewer, direction)),
        reach_(finite_reach(max_distance)),
        disc_(blocking_.viewer, static_cast<double>(circle.radius), ray_.tip, reach_) {
    reach_to(reach_ < static_cast<double>(half_perimeter(store.bounds())) ? reach_
                                                                          : lesser(reach_, distance_past_walls()));
  }

  std::optional<Hit<T>> first() {
    const WallIndex<T>& walls = store_.walls();
    if (!walls.meshed().empty() && !flood_mesh()) search(walls.meshed());
    if (!walls.loose().empty()) search(walls.loose());
    if (is_on_a_wall_) [[unlikely]] {
      const Location start = store_.walls().locate(blocking_.viewer);
      if (const Wall<T>* entered = wall_entered(store_, blocking_, ray_, start)) wall_ = entered, reach_ = 0;
    }
    if (wall_ == nullptr) return std::nullopt;
    Hit<T> hit = hit_nearest_to(store_, blocking_.filter, *wall_, ray_.origin + disc_.way() * reach_);
    hit.distance = reach_ < shortest_move_ ? 0 : static_cast<T>(reach_);
    if (hit.distance == 0 && !is_on_a_wall_)
      hit.normal = flushed(rounded<T>(disc_.normal_to_slide(WallGap::of(*wall_, ray_.origin))));
    return hit;
  }

 private:
  bool flood_mesh() {
    const WallIndex<T>& walls = store_.walls();
    return flood(
        walls.mesh(), walls.locate(blocking_.viewer).corner, [&](Real2 point) { return place_of(point); },
        [&](Pair a, Pair b) { return may_touch(a, b); }, [&](Index wall) { offer(walls[wall]); });
  }

  SIGHTLINE_DETAIL_NOINLINE void search(const BoxTree<T, Run>& tree) {
    const RayBoxTest<T> test({ray_.origin, {}, disc_.way()}, disc_.skin_at(0));
    search_nearest_first(
        tree, [&](const auto& node, auto& distances) { return test.measure(node, test.limit(reach_), distances); },
        [&](const Aabb<T>& /*box*/, T start) { return start <= test.limit(reach_); },
        [&](Run run, const Aabb<T>& /*box*/) {
          store_.walls().for_each_in(run, [&](const Wall<T>& wall) {
            if (may_touch(place_of(wall.a), place_of(wall.b))) offer(wall);
          });
        });
  }

  /// How far ahead of the start a point is, and how far to the left.
  Pair place_of(Real2 point) const {
    const Pair offset = Pair::of(point) - Pair::of(ray_.origin);
    return sums(offset * Pair::of(disc_.way()), offset * Pair::of(left_of(disc_.way())));
  }

  /// Whether the line between two places meets the rectangle about the rest of the path. The disc moves away from what
  /// is behind its centre, so that starts just behind there.
  bool may_touch(Pair a, Pair b) const {
    const Pair error = (absolute(a) + absolute(b)) * 0x1p-47;
    const Pair lower = lower_ - (error + swapped(error));
    const Pair upper = upper_ + (error + swapped(error));
    const unsigned is_apart = above(lowest(a, b), upper) | above(lower, highest(a, b));
    // How far each end of the rectangle's middle line is to one side of the line, and how far its corners add to that.
    const Pair edge = b - a;
    const Pair heights =
        (firsts(lower, upper) - firsts(a, a)) * seconds(edge, edge) + firsts(edge, edge) * seconds(a, a);
    const Pair ends = firsts(heights, Pair::all(0) - heights);
    const Pair nearest = lowest(ends, seconds(heights, Pair::all(0) - heights));
    return (is_apart | above(nearest, absolute(firsts(edge, edge)) * seconds(upper, upper))) == 0;
  }

  void reach_to(double distance) {
    const double width = disc_.skin_at(2 * distance);
    reach_ = distance;
    lower_ = Pair::of(-width / 8, -width);
    upper_ = Pair::of(distance + width, width);
  }

  /// It has left every wall behind by then.
  SIGHTLINE_DETAIL_NOINLINE double distance_past_walls() const {
    Aabb<T> all{blocking_.viewer, blocking_.viewer};
    for (const BoxTree<T, Run>* tree : {&store_.walls().meshed(), &store_.walls().loose()})
      all = tree->empty() ? all : joined(all, tree->cover());
    return 2 * taxicab(Real2(all.upper) - all.lower);
  }

  SIGHTLINE_DETAIL_NOINLINE void offer(const Wall<T>& wall) {
    if (wall.a == wall.b) return;
    if (!blocking_(wall))
      return void(is_on_a_wall_ = is_on_a_wall_ || (wall.is_solid() && lies_on(wall, blocking_.viewer)));
    const auto [distance, slope, holds_center, shortest_move] = disc_.stop_for(wall);
    is_on_a_wall_ |= holds_center;
    shortest_move_ = greater(shortest_move_, shortest_move);
    const bool is_tie = wall_ != nullptr && distance == reach_;
    if (is_tie ? (slope != slope_ ? slope < slope_ : wins_tie(&wall, wall_)) : distance <= reach_) {
      wall_ = &wall;
      reach_to(distance);
      slope_ = slope;
    }
  }

  const SceneStore<T>& store_;
  Blocking<T> blocking_;
  ExactRay ray_;
  double reach_;  ///< How far the disc may go, by the walls so far.
  SweptDisc<T> disc_;
  Pair lower_{};  ///< The rectangle about that much of its path, as places.
  Pair upper_{};
  const Wall<T>* wall_ = nullptr;
  double slope_ = 0;
  double shortest_move_ = disc_.shortest_move();
  bool is_on_a_wall_ = false;  ///< Its centre is.
};

}  // namespace detail

template <typename T>
std::optional<Hit<T>> cast_circle(const Scene<T>& scene, const Circle<T>& circle, Vec2<T> direction,
                                  const Filter& filter, std::type_identity_t<T> max_distance) {
  using namespace detail;
  if (first_error(scene.status(), validate(circle), validate_direction(direction),
                  validate_reach(max_distance, Status::invalid_range), validate(filter)) != Status::ok)
    return std::nullopt;
  return DiscCast<T>(SceneAccess::store(scene), circle, direction, filter, max_distance).first();
}

SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<float>> cast_circle<float>(const Scene<float>&, const Circle<float>&,
                                                                       Vec2<float>, const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<double>> cast_circle<double>(const Scene<double>&, const Circle<double>&,
                                                                         Vec2<double>, const Filter&, double));

}  // namespace sightline
