#pragma once

#include "agreement.hpp"
#include "height_check.hpp"
#include "light_check.hpp"
#include "mesh_check.hpp"
#include "spread_check.hpp"
#include "twin_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace support {

/// Random edits and queries, checked mesh against tree against the reference. The property tests, the soak, the
/// fuzzer and the cross builds all run this.
template <typename T>
class Trial {
 public:
  /// The reference is consulted only if `step` is a power of two, since only then are the coordinates exact.
  Trial(Choose choose, double step, bool with_kinds = false)
      : twins_(std::move(choose), step, with_kinds), is_exact_(std::exp2(std::ilogb(step)) == step) {}

  /// The first thing that went wrong, or an empty string.
  const std::string& fault() const { return fault_; }

  void edit() { require(twins_.edit(), "an edit was refused"); }

  void give_walls_distances() { twins_.has_distances = is_exact_; }

  void check_mesh() {
    const std::string found = mesh_fault(twins_.meshed);
    require(found.empty(), found.c_str());
  }

  /// Picks the viewer and the filter for the checks that follow.
  void pick_viewer() {
    viewer_ = twins_.point(0, Twins::side);
    ignored_.clear();
    if (!twins_.bodies.empty() && twins_.one_in(5)) ignored_.push_back(twins_.bodies.back().id);
    view_ = {.origin = twins_.at(viewer_),
             .filter = {twins_.one_in(3) ? static_cast<std::uint32_t>(twins_.choose(0, 2)) : sl::all_layers, ignored_}};
    slope_.reset();
    if (twins_.has_kinds && twins_.one_in(2)) {
      const int eye = twins_.choose(0, 4);
      slope_ = {eye, eye};
      view_.filter.elevation = {1.0 * eye, 1.0 * eye};
    }
    outlines_.clear();
    for_each_body(false, [&](const auto& /*body*/, const auto& own) {
      outlines_.insert(outlines_.end(), own.begin(), own.end());
    });
  }

  void check_polygon() {
    sl::View<T> view = pick_view();
    std::vector<reference::Outline> outlines = outlines_;
    outlines.push_back(twins_.bounds_outline());
    if (twins_.one_in(5)) outlines.push_back(pick_clip(view));
    require(builder_.exact(twins_.meshed, view, seen_) == sl::Status::ok, "a view was refused");
    builder_.exact(twins_.loose, view, other_);
    require_star_shaped(seen_);
    require(std::abs(area_of(seen_) - area_of(other_)) < 1e-4, "optimize() changed an area");

    const reference::Sight sight(outlines, viewer_, slope_, twins_.side_of(view));
    const bool is_all_round = view.range == sl::unlimited<T> && view.fov == sl::full_turn<T>;
    if (is_exact_) {
      const double range = std::min(double{view.range}, 100 * twins_.unit) / twins_.unit;
      const double expected =
          sight.area(range, std::atan2(double{view.facing.y}, double{view.facing.x}), double{view.fov});
      const double slack = (range < 99 ? 2e-3 * expected : 0) + (sizeof(T) == 4 ? 1e-4 : 1e-9);
      require(std::abs(area_of(seen_) - expected) < slack, "an area differs from the reference");
      require(!is_all_round ||
                  std::equal(seen_.edges().begin(), seen_.edges().end(), other_.edges().begin(), other_.edges().end()),
              "optimize() changed an edge");
    }
    for (int i = 0; i < 8 && !seen_.empty(); ++i) {
      const Point target = twins_.point(-1, Twins::side + 1);
      const bool can_see = sl::can_see(twins_.meshed, view, twins_.at(target));
      require(!is_exact_ || !is_all_round || can_see == sight.sees(target), "can_see differs from the reference");
      require(can_see == seen_.contains(twins_.at(target)), "can_see differs from the polygon");
    }
    builder_.vertex_rays(twins_.meshed, view, other_);
    require_star_shaped(other_);
    require(std::abs(area_of(seen_) - area_of(other_)) < 0.15, "vertex_rays strays from the exact area");
  }

  void check_agreement() {
    sl::View<T> view = pick_view();
    if (twins_.one_in(5)) pick_clip(view);
    const std::string found = agreement_.fault(twins_, view, is_exact_);
    require(found.empty(), found.c_str());
  }

  void check_sight_lines() {
    const reference::Sight sight(outlines_, viewer_, slope_);
    const auto breaks_symmetry = [&](Point p) {
      return std::any_of(outlines_.begin(), outlines_.end(), [&](const auto& o) {
        return o.one_way || o.has_distances() || (!o.terrain && o.holds(p) && !o.has_on_rim(p));
      });
    };
    for (int i = 0; i < 8; ++i) {
      const Point target = twins_.point(-3, Twins::side + 3);
      const bool sees = sl::line_of_sight(twins_.meshed, view_.origin, twins_.at(target), view_.filter);
      require(sees == sl::line_of_sight(twins_.loose, view_.origin, twins_.at(target), view_.filter),
              "optimize() changed a sight line");
      if (!is_exact_) continue;
      require(sees == sight.sees(target), "a sight line differs from the reference");
      if (breaks_symmetry(viewer_) || breaks_symmetry(target)) continue;
      require(sees == sl::line_of_sight(twins_.meshed, twins_.at(target), view_.origin, view_.filter),
              "a sight line is not symmetric");
    }
  }

  void check_ray() {
    Point way = twins_.point(-4, 4);
    if (way == Point{}) way.x = 1;
    const sl::Ray<T> ray{view_.origin, twins_.at(way)};
    const auto hit = sl::raycast(twins_.meshed, ray, view_.filter);
    const auto other = sl::raycast(twins_.loose, ray, view_.filter);
    const auto is_same = [](const sl::Hit<T>& a, const sl::Hit<T>& b) {
      return a.body == b.body && a.cell == b.cell && a.point == b.point &&
             std::abs(a.normal.x - b.normal.x) + std::abs(a.normal.y - b.normal.y) < T(1e-5);
    };
    require(hit ? other && is_same(*hit, *other) : !other, "optimize() changed a hit");
    const auto is_in_sight = [&](sl::Vec2<T> point) {
      return sl::line_of_sight(twins_.meshed, ray.origin, point, view_.filter);
    };
    // A ray may pass a point where terrain crosses, which sight does not.
    const bool may_be_shut = twins_.has_kinds && hit && !(is_exact_ && is_short_of_hit_in_sight(way, *hit));
    require(!hit || may_be_shut || is_in_sight(hit->point), "a hit is out of sight");
    const std::vector<reference::Outline> standing = standing_outlines();
    if (is_exact_) {
      const auto stop = reference::stop_of(standing, viewer_, way);
      require(stop ? hit && std::abs(double{hit->distance} / twins_.unit - stop->value() * norm(way)) < 1e-5 : !hit,
              "a ray stops where the reference does not");
    }
    sl::raycast_all(twins_.meshed, ray, hits_, view_.filter);
    const bool starts_with_terrain = !hits_.empty() && twins_.meshed.options(hits_[0].body)->terrain;
    require(starts_with_terrain || (hit ? !hits_.empty() && hit->distance == hits_[0].distance &&
                                              (twins_.has_kinds || is_same(*hit, hits_[0]))
                                        : hits_.empty()),
            "the first of all hits is not the first hit");
    if (!is_exact_) return;

    std::vector<double> expected(reference::heads_into_ground(standing, viewer_, way) ? 1 : 0);
    for_each_body(false, [&](const auto& /*body*/, const auto& own) {
      if (own.empty() || !stands(own[0])) return;
      for (const auto t : reference::hits(own, viewer_, way)) expected.push_back(t.value() * norm(way));
    });
    std::sort(expected.begin(), expected.end());
    const auto is_at = [&](double distance, const sl::Hit<T>& h) {
      return std::abs(double{h.distance} / twins_.unit - distance) < 1e-5;
    };
    require(std::equal(expected.begin(), expected.end(), hits_.begin(), hits_.end(), is_at),
            "hits differ from the reference");
  }

  void check_solids() {
    const auto is_room = [&](const auto& o) { return o.shape == sl::Shape::room && !o.sensor && stands(o); };
    const bool is_on_floor =
        std::any_of(outlines_.begin(), outlines_.end(), [&](const auto& o) { return is_room(o) && !o.holds(viewer_); });
    std::vector<sl::BodyId> expected;
    for_each_body(true, [&](const auto& body, const auto& own) {
      if (std::any_of(own.begin(), own.end(),
                      [&](const auto& o) { return stands(o) && o.holds(viewer_) && !(is_room(o) && is_on_floor); }))
        expected.push_back(body.id);
    });
    sl::solids_at(twins_.meshed, view_.origin, ids_, view_.filter);
    require(!is_exact_ || std::is_permutation(ids_.begin(), ids_.end(), expected.begin(), expected.end()),
            "solids_at differs from the reference");
  }

  /// The region only grows, and only inside solids.
  void check_penetration() {
    sl::View<T> deep = view_;
    if (twins_.one_in(3)) deep.range = static_cast<T>(twins_.choose(2, 8) * twins_.unit);
    builder_.exact(twins_.meshed, deep, seen_);
    deep.penetration = static_cast<T>(twins_.choose(1, 12) * twins_.unit / 4);
    builder_.exact(twins_.meshed, deep, other_);
    require_star_shaped(other_);
    require(area_of(other_) > area_of(seen_) - 1e-4, "penetration shrank the area");
    sl::VisibilityPolygon<T> unoptimized;
    builder_.exact(twins_.loose, deep, unoptimized);
    require(std::abs(area_of(other_) - area_of(unoptimized)) < 1e-4, "optimize() changed a penetrated area");
    for (int i = 0; i < 16; ++i) {
      // Off the lattice, so never within rounding of an outline.
      const auto point =
          twins_.at(twins_.point(0, Twins::side)) + twins_.at({1, 0}) * T(0.3183099) + twins_.at({0, 1}) * T(0.5772157);
      require(!seen_.contains(point) || other_.contains(point), "penetration hid a point");
      if (seen_.contains(point) || !other_.contains(point)) continue;
      sl::solids_at(twins_.meshed, point, ids_, view_.filter);
      require(!ids_.empty(), "penetration reached a point in no solid");
    }
  }

  void check_heights() {
    const std::string found = heights_.fault(twins_, outlines_, pick_view(), is_exact_);
    require(found.empty(), found.c_str());
  }

  void check_lights() {
    const std::string found = lights_.fault(twins_, pick_view());
    require(found.empty(), found.c_str());
  }

  /// Runs the checks of a view for one that stands on a wall, and has a side.
  void check_side() {
    pick_side();
    check_polygon();
    check_agreement();
    check_penetration();
    if (twins_.has_kinds) check_heights();
    check_lights();
  }

  void check_sizes() {
    const std::string found = is_exact_ ? sizes_.fault(twins_, standing_outlines(), pick_view()) : "";
    require(found.empty(), found.c_str());
  }

  void check_spread() {
    if (twins_.one_in(3)) pick_side();
    const std::string found = spreads_.fault(twins_, standing_outlines(), view_, is_exact_);
    require(found.empty(), found.c_str());
  }

  /// Keeps a polygon for as long as it claims to be current.
  void check_staleness() {
    if (kept_.is_current(twins_.meshed, kept_.view())) {
      builder_.exact(twins_.meshed, kept_.view(), other_);
      require(std::abs(area_of(kept_) - area_of(other_)) < 1e-4, "a polygon claims to be current, and is not");
    } else {
      view_.range = static_cast<T>(twins_.choose(1, 4) * twins_.unit);
      builder_.exact(twins_.meshed, view_, kept_);
      view_.range = sl::unlimited<T>;
    }
  }

  void check_all() {
    check_mesh();
    pick_viewer();
    check_polygon();
    check_agreement();
    check_sight_lines();
    check_ray();
    check_solids();
    check_penetration();
    check_staleness();
    if (!twins_.has_kinds) return;
    check_heights();
    check_lights();
  }

 private:
  using Twins = TwinScenes<T>;
  using Point = reference::Point;

  void require(bool holds, const char* otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
  }

  bool stands(const reference::Outline& outline) const { return !slope_ || outline.stands_at(slope_->eye); }

  std::vector<reference::Outline> standing_outlines() const {
    std::vector<reference::Outline> standing = outlines_;
    std::erase_if(standing, [&](const auto& outline) { return !stands(outline); });
    return standing;
  }

  /// Moves the viewer to a wall's end or its middle too, if that is within the bounds.
  void pick_side() {
    const auto any_of = [&](const auto& items) {
      return items[static_cast<std::size_t>(twins_.choose(0, static_cast<int>(items.size()) - 1))];
    };
    if (const auto walls = outlines_.empty() ? std::vector<reference::Wall>() : any_of(outlines_).walls;
        !walls.empty()) {
      const auto [a, b] = any_of(walls);
      const Point place = twins_.one_in(2) ? a : Point{(a.x + b.x) / 2, (a.y + b.y) / 2};
      if (twins_.meshed.bounds().contains(twins_.at(place))) view_.origin = twins_.at(viewer_ = place);
    }
    const Point side = twins_.point(-2, 2);
    view_.side = {static_cast<T>(side.x), static_cast<T>(side == Point{} ? 1 : side.y)};
  }

  /// For a point that is just on the ray, and just short of its hit.
  bool is_short_of_hit_in_sight(Point way, const sl::Hit<T>& hit) const {
    const double t = std::floor(double{hit.distance} / twins_.unit / norm(way) * 4096 - 0.5) / 4096;
    return sl::line_of_sight(twins_.meshed, view_.origin, view_.origin + twins_.at(way) * static_cast<T>(t),
                             view_.filter);
  }

  template <typename Visit>
  void for_each_body(bool with_sensors, const Visit& visit) const {
    for (const auto& body : twins_.bodies) {
      if (ignored_.empty() || ignored_[0] != body.id)
        visit(body, twins_.outlines_of(body, view_.filter.mask, with_sensors));
    }
  }

  sl::View<T> pick_view() const {
    sl::View<T> view = view_;
    if (twins_.one_in(3)) view.range = static_cast<T>(twins_.choose(1, 16) * twins_.unit / 2);
    if (twins_.one_in(3)) {
      view.facing = {static_cast<T>(twins_.choose(-2, 2)),
                     static_cast<T>(twins_.choose(0, 1) * 2 - 1) * static_cast<T>(twins_.choose(0, 1))};
      if (view.facing.y == 0 && view.facing.x == 0) view.facing.x = -1;
      view.fov = sl::full_turn<T> * static_cast<T>(twins_.choose(1, 7)) / 8;
    }
    return view;
  }

  reference::Outline pick_clip(sl::View<T>& view) const {
    const Point lower = viewer_ - twins_.point(0, 5);
    const Point upper = viewer_ + twins_.point(0, 5) + (twins_.one_in(2) ? Point{1, 0} : Point{0, 1});
    view.clip = {twins_.at(lower), twins_.at(upper)};
    const Point right{upper.x, lower.y};
    const Point left{lower.x, upper.y};
    return {.shape = sl::Shape::room,
            .walls = {{lower, right}, {right, upper}, {upper, left}, {left, lower}},
            .is_frame = true};
  }

  double area_of(const sl::VisibilityPolygon<T>& polygon) const {
    return double{polygon.area()} / twins_.unit / twins_.unit;
  }

  void require_star_shaped(const sl::VisibilityPolygon<T>& polygon) {
    const auto vertices = polygon.vertices();
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const auto a = sl::Vec2<double>(vertices[i] - polygon.origin()) / twins_.unit;
      const auto b = sl::Vec2<double>(vertices[(i + 1) % vertices.size()] - polygon.origin()) / twins_.unit;
      require(a.x * b.y - a.y * b.x > -2000 * double{std::numeric_limits<T>::epsilon()},
              "a polygon has a flipped triangle");
    }
  }

  Twins twins_;
  bool is_exact_;
  std::string fault_;
  Point viewer_;
  std::optional<reference::Slope> slope_;
  sl::View<T> view_;
  std::vector<sl::BodyId> ignored_;
  std::vector<reference::Outline> outlines_;
  Agreement<T> agreement_;
  LightCheck<T> lights_;
  HeightCheck<T> heights_;
  SizeCheck<T> sizes_;
  SpreadCheck<T> spreads_;
  sl::VisibilityBuilder<T> builder_;
  sl::VisibilityPolygon<T> seen_;
  sl::VisibilityPolygon<T> other_;
  sl::VisibilityPolygon<T> kept_;
  std::vector<sl::Hit<T>> hits_;
  std::vector<sl::BodyId> ids_;
};

}  // namespace support
