#pragma once

#include "light_check.hpp"
#include "twin_scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace support {

/// How many times a region's rings go round a point.
template <typename T>
int winding_at(const sl::VisibleRegion<T>& region, sl::Vec2<T> point) {
  int winding = 0;
  for (std::size_t r = 0; r < region.ring_count(); ++r) {
    const auto ring = region.ring(r);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const auto a = sl::Vec2<double>(ring[i]) - sl::Vec2<double>(point);
      const auto b = sl::Vec2<double>(ring[(i + 1) % ring.size()]) - sl::Vec2<double>(point);
      const bool rises = b.y > a.y;
      if ((a.y > 0) != (b.y > 0) && (a.x * b.y > a.y * b.x) == rises) winding += rises ? 1 : -1;
    }
  }
  return winding;
}

/// Checks lines that slope: sight, rays, regions and the sun.
template <typename T>
class HeightCheck {
 public:
  using Outlines = std::vector<reference::Outline>;

  /// `outlines` are those that the view's filter takes. Returns what went wrong, or an empty string.
  std::string fault(const TwinScenes<T>& twins, const Outlines& outlines, sl::View<T> view, bool is_exact) {
    twins_ = &twins;
    is_exact_ = is_exact;
    fault_.clear();
    check_kept();
    const reference::Slope slope{twins.choose(0, 4), twins.choose(0, 4)};
    view.filter.elevation = {static_cast<double>(slope.eye), static_cast<double>(slope.target)};
    check_view(outlines, view, slope);
    if (is_exact && slope.eye != slope.target) check_bodies(view, slope);
    check_shot(outlines, view, slope);
    check_sun(outlines, view.filter, slope.target);
    const bool is_sun = twins.one_in(2);
    return fault_.empty()
               ? lights_.fault(twins, is_sun ? sunlit_ : seen_, view.filter, static_cast<double>(slope.target))
               : fault_;
  }

 private:
  using Point = reference::Point;
  static constexpr int side = TwinScenes<T>::side;

  void require(bool holds, const char* otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
  }

  const sl::Scene<T>& any_scene() const { return twins_->one_in(2) ? twins_->meshed : twins_->loose; }
  bool are_alike(T area, T other) const {
    return std::abs(double{area} - double{other}) < 1e-4 * twins_->unit * twins_->unit;
  }

  /// A direction, and its length, which is a whole number.
  std::pair<Point, std::int64_t> pick_way() const {
    constexpr std::array<Point, 3> ways{{{1, 0}, {3, 4}, {4, 3}}};
    Point way = ways[static_cast<std::size_t>(std::max(twins_->choose(-1, 2), 0))];
    const std::int64_t length = way.y == 0 ? 1 : 5;
    for (int turns = twins_->choose(0, 3); turns > 0; --turns) way = {-way.y, way.x};
    return {way, length};
  }

  void check_kept() {
    if (seen_.is_current(twins_->meshed, seen_.view())) {
      builder_.exact(twins_->meshed, seen_.view(), other_);
      require(are_alike(seen_.area(), other_.area()), "a region claims to be current, and is not");
    }
    if (sunlit_.is_current(twins_->meshed, sun_, box_)) {
      builder_.exact(twins_->meshed, sun_, box_, other_);
      require(are_alike(sunlit_.area(), other_.area()), "sunlight claims to be current, and is not");
    }
  }

  void check_view(const Outlines& outlines, const sl::View<T>& view, reference::Slope slope) {
    require(builder_.exact(twins_->meshed, view, seen_) == sl::Status::ok, "a sloping view was refused");
    builder_.exact(twins_->loose, view, other_);
    require(are_alike(seen_.area(), other_.area()), "optimize() changed a region");
    // A view ends at the bounds, and a line of sight does not.
    Outlines bounded = outlines;
    if (view.side) bounded.push_back(twins_->bounds_outline());
    const reference::Sight sight(bounded, twins_->lattice_point(view.origin), slope, twins_->side_of(view));
    const sl::Scene<T>& scene = any_scene();
    for (int i = 0; i < 12 && is_exact_; ++i) {
      const Point target = i == 0 ? twins_->lattice_point(view.origin) : twins_->point(0, side);
      const bool sees = view.side
                            ? sl::can_see(scene, {.origin = view.origin, .filter = view.filter, .side = view.side},
                                          twins_->at(target))
                            : sl::line_of_sight(scene, view.origin, twins_->at(target), view.filter);
      require(sees == sight.sees(target), "a sloping line differs from the reference");
    }
    const auto is_by_arc = [&](sl::Vec2<T> point) {
      return std::abs(std::hypot(point.x - view.origin.x, point.y - view.origin.y) / view.range - 1) < T(2e-3);
    };
    const sl::VisibleRegion<T>& region = twins_->one_in(2) ? seen_ : other_;
    const sl::CellSet<T> cells =
        check_region(region, [&](sl::Vec2<T> point) { return sl::can_see(scene, view, point); }, is_by_arc);
    check_ties(region, outlines);
    sl::CellSet<T> team(cells.grid());
    team.add(scene, {&view, 1});
    require(team == cells, "a sloping view's cells differ from its region's");
  }

  /// Returns its cells, whose centres are the points of the lattice.
  template <typename IsLit, typename IsByArc>
  sl::CellSet<T> check_region(const sl::VisibleRegion<T>& region, const IsLit& is_lit, const IsByArc& is_by_arc) {
    const T step = twins_->at({1, 0}).x;
    const sl::Grid<T> grid{{-step / 2, -step / 2}, step, side + 1, side + 1};
    sl::CellSet<T> cells(grid);
    cells.add(region);
    std::array<std::uint8_t, (side + 1) * (side + 1)> bytes{};
    sl::rasterize(region, grid, bytes, side + 1, 1);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const sl::Cell cell{i % (side + 1), i / (side + 1)};
      const sl::Vec2<T> point = (grid.box(cell).lower + grid.box(cell).upper) / T{2};
      const bool holds = region.contains(point);
      require(holds == is_lit(point), "a region differs from the lines to its points");
      require(cells.contains(cell) == holds && bytes[i] == int{holds}, "a region's cells differ from the region");
    }
    for (int i = 0; i < 12; ++i) {
      const sl::Vec2<T> point = off_lattice(*twins_, twins_->point(0, side));
      if (is_by_arc(point)) continue;
      require(drawn_at(region, point).count == int{region.contains(point)},
              "a region's triangles differ from the region");
      require(winding_at(region, point) == int{region.contains(point)}, "a region's rings differ from the region");
    }
    check_segment(region, {off_lattice(*twins_, twins_->point(0, side)), off_lattice(*twins_, twins_->point(0, side))});
    return cells;
  }

  /// Outlines of light lie along walls and along lines of the lattice. Where that is exact, so are the points tried.
  void check_ties(const sl::VisibleRegion<T>& region, const Outlines& outlines) {
    if (!is_exact_) return;
    const Point shift = twins_->lattice_point(seen_.view().origin) - Point{side / 2, side / 2};
    for (const reference::Outline& outline : outlines) {
      for (const reference::Wall& wall : outline.walls) {
        check_segment(region, {twins_->at(wall.a), twins_->at(wall.b)});
        check_segment(region, {twins_->at(wall.a + shift), twins_->at(wall.b + shift)});
      }
    }
  }

  void check_segment(const sl::VisibleRegion<T>& region, const sl::Segment<T>& target) {
    int seen = 0;
    int changes = 0;
    for (int i = 0, before = 0; i <= 128; ++i) {
      const int now = int{region.contains(target.a + (target.b - target.a) * (static_cast<T>(i) / 128))};
      seen += now;
      changes += int{std::exchange(before, now) != now};
    }
    require(std::abs(double{*sl::seen_fraction(region, target)} * 128 - seen) <= changes + 3,
            "the seen fraction of a segment differs from its region");
  }

  void check_bodies(const sl::View<T>& view, reference::Slope slope) {
    std::vector<sl::BodyId> expected;
    for (const auto& body : twins_->bodies) {
      if (std::count(view.filter.ignore.begin(), view.filter.ignore.end(), body.id) > 0) continue;
      bool shows = false;
      for (const reference::Outline& outline : twins_->outlines_of(body, view.filter.mask, false)) {
        if (outline.top < std::min(slope.eye, slope.target) || outline.bottom > std::max(slope.eye, slope.target))
          continue;
        for (const reference::Wall& wall : outline.walls) {
          shows = shows || (wall.a != wall.b && outline.blocks(wall, twins_->lattice_point(view.origin)) &&
                            *sl::seen_fraction(seen_, sl::Segment<T>{twins_->at(wall.a), twins_->at(wall.b)}) > 0);
        }
      }
      if (shows) expected.push_back(body.id);
    }
    std::sort(expected.begin(), expected.end());
    builder_.seen_bodies(any_scene(), view, listed_);
    require(listed_ == expected, "seen_bodies differs from a region's seen fractions");
  }

  void check_shot(const Outlines& outlines, const sl::View<T>& view, reference::Slope slope) {
    const auto [way, length] = pick_way();
    const std::int64_t run = twins_->choose(0, length == 1 ? 12 : 3);
    const sl::Ray<T> ray{view.origin, twins_->at(way)};
    const T distance = twins_->at({run * length, 0}).x;
    const auto hit = sl::raycast(twins_->meshed, ray, view.filter, distance);
    const auto other = sl::raycast(twins_->loose, ray, view.filter, distance);
    require(hit ? other && hit->body == other->body && hit->height == other->height : !other,
            "optimize() changed a sloping hit");
    if (!is_exact_) return;
    const auto stop = reference::stop_of(
        outlines, {twins_->lattice_point(view.origin), way, slope.eye, slope.target - slope.eye, run});
    require(stop ? hit && std::abs(double{hit->distance} / twins_->unit - stop->value() * static_cast<double>(length)) <
                              1e-5
                 : !hit,
            "a sloping ray stops where the reference does not");
    if (!hit || !stop) return;
    const double climb = static_cast<double>(slope.target - slope.eye) * stop->value() /
                         static_cast<double>(std::max<std::int64_t>(run, 1));
    require(run == 0 || std::abs(hit->height - static_cast<double>(slope.eye) - climb) < 1e-5,
            "a hit is at the wrong height");
    sl::raycast_all(twins_->meshed, ray, hits_, view.filter, distance);
    require(
        std::any_of(hits_.begin(), hits_.end(),
                    [&](const sl::Hit<T>& h) { return std::abs(h.distance - hit->distance) <= distance / 65536; }) &&
            std::is_sorted(hits_.begin(), hits_.end(),
                           [](const auto& a, const auto& b) { return a.distance < b.distance; }),
        "all the hits of a sloping ray leave out the first, or are out of order");
  }

  void check_sun(const Outlines& outlines, const sl::Filter& filter, std::int64_t height) {
    const auto [way, length] = pick_way();
    const std::int64_t quarters = twins_->choose(0, 4);
    ignored_.assign(filter.ignore.begin(), filter.ignore.end());
    sun_ = {twins_->at(way),
            static_cast<T>(static_cast<double>(quarters) / 4 / twins_->unit),
            static_cast<double>(height),
            {filter.mask, ignored_}};
    const Point lower = twins_->point(-1, side / 2);
    box_ = {twins_->at(lower), twins_->at(lower + twins_->point(1, side))};
    require(builder_.exact(twins_->meshed, sun_, box_, sunlit_) == sl::Status::ok, "a sun was refused");
    builder_.exact(twins_->loose, sun_, box_, other_);
    require(are_alike(sunlit_.area(), other_.area()), "optimize() changed sunlight");
    const sl::Scene<T>& scene = any_scene();
    for (int i = 0; i < 12 && is_exact_; ++i) {
      const Point point = twins_->point(-1, side + 1);
      require(sl::in_sunlight(scene, sun_, twins_->at(point)) ==
                  reference::is_sunlit(outlines, {point, way, height, quarters * length, 4, true}),
              "in_sunlight differs from the reference");
    }
    check_region(
        sunlit_, [&](sl::Vec2<T> point) { return box_.contains(point) && sl::in_sunlight(scene, sun_, point); },
        [](sl::Vec2<T> /*point*/) { return false; });
    check_ties(sunlit_, outlines);
  }

  const TwinScenes<T>* twins_ = nullptr;
  bool is_exact_ = false;
  std::string fault_;
  LightCheck<T> lights_;
  sl::VisibilityBuilder<T> builder_;
  sl::VisibleRegion<T> seen_;
  sl::VisibleRegion<T> sunlit_;
  sl::VisibleRegion<T> other_;
  sl::Sun<T> sun_;
  sl::Aabb<T> box_;
  std::vector<sl::BodyId> ignored_;
  std::vector<sl::BodyId> listed_;
  std::vector<sl::Hit<T>> hits_;
};

}  // namespace support
