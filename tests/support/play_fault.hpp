#pragma once

#include "field_faults.hpp"
#include "levels/random.hpp"
#include "mesh_check.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>

namespace faults {

namespace sl = sightline;

/// Plays one case in one of the eight rotations and mirrors, with its bodies added in a random order.
template <typename T>
class Player {
 public:
  Player(const Case& played, int symmetry, levels::Random& random)
      : symmetry_(symmetry), scene_(bounds_of(played)), ids_(played.bodies.size()) {
    std::vector<std::size_t> order(ids_.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    random.shuffle(order);
    for (const std::size_t i : order) {
      const Body& body = played.bodies[i];
      sl::Part<T> part{body.kind == Body::room ? sl::Shape::room : sl::Shape::polygon};
      if (body.kind == Body::segment || body.kind == Body::one_way) part.shape = sl::Shape::polyline;
      for (const Point& point : body.points) part.points.push_back(mapped(point));
      // A mirror swaps the sides of a one-way wall.
      part.one_way = body.kind == Body::one_way;
      if (part.one_way ? symmetry >= 4 : random.chance(0.5)) std::reverse(part.points.begin(), part.points.end());
      ids_[i] = *scene_.add_compound({part});
    }
  }

  sl::Scene<T>& scene() { return scene_; }

  bool operator()(const Area& step) {
    sl::View<T> view{.origin = mapped(step.from),
                     .facing = mapped(step.facing),
                     .fov = static_cast<T>(step.fov),
                     .arc_tolerance = T(1e-5)};
    if (step.range > 0) view.range = static_cast<T>(step.range);
    if (step.ignore >= 0) view.filter.ignore = {&ids_[static_cast<std::size_t>(step.ignore)], 1};
    sl::VisibilityPolygon<T> seen;
    const double slack = 400 * rounding + 5e-5 * step.range * step.range;
    return builder_.exact(scene_, view, seen) == sl::Status::ok && std::abs(double{seen.area()} - step.area) <= slack &&
           builder_.vertex_rays(scene_, view, seen) == sl::Status::ok &&
           std::abs(double{seen.area()} - step.area) <= 0.05;
  }

  bool operator()(const Sight& step) {
    return sl::line_of_sight(scene_, mapped(step.from), mapped(step.to)) == step.is_clear;
  }

  bool operator()(const Cast& step) {
    const auto hit = sl::raycast(scene_, {mapped(step.from), mapped(step.direction)});
    return std::abs((hit ? double{hit->distance} : no_hit) - step.distance) <= 10 * rounding;
  }

  bool operator()(const Shift& step) {
    return scene_.set_transform(ids_[step.body], {mapped(step.by)}) == sl::Status::ok;
  }
  bool operator()(const Enable& step) { return scene_.set_enabled(ids_[step.body], step.enabled) == sl::Status::ok; }
  bool operator()(const Remove& step) { return scene_.remove(ids_[step.body]) == sl::Status::ok; }

 private:
  static constexpr double rounding = 4 * double{std::numeric_limits<T>::epsilon()};

  sl::Vec2<T> mapped(Point point) const {
    if (symmetry_ >= 4) point.y = -point.y;
    for (int turn = 0; turn < symmetry_ % 4; ++turn) point = {-point.y, point.x};
    return sl::Vec2<T>(point);
  }

  sl::Aabb<T> bounds_of(const Case& played) const {
    return sl::detail::box_of(sl::Segment<T>{mapped(played.bounds.lower), mapped(played.bounds.upper)});
  }

  int symmetry_;
  sl::Scene<T> scene_;
  std::vector<sl::BodyId> ids_;
  sl::VisibilityBuilder<T> builder_;
};

/// Plays a case in every symmetry, with `optimize()` called never, once, and before each step.
/// Returns what went wrong, or an empty string.
template <typename T>
std::string fault_in(const Case& played) {
  levels::Random random(1);
  for (int round = 0; round < 24; ++round) {
    Player<T> player(played, round % 8, random);
    for (std::size_t step = 0; step < played.steps.size(); ++step) {
      if (round >= (step == 0 ? 8 : 16)) player.scene().optimize();
      if (!std::visit(player, played.steps[step]) || !support::mesh_fault(player.scene()).empty()) {
        return std::string(played.name) + ": step " + std::to_string(step) + " in round " + std::to_string(round);
      }
    }
  }
  return {};
}

}  // namespace faults
