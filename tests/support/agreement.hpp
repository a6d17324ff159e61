#pragma once

#include "twin_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace support {

/// Asks what one view sees in every way that the library offers, and finds where two ways disagree.
template <typename T>
class Agreement {
 public:
  /// Returns the first disagreement, or an empty string.
  std::string fault(const TwinScenes<T>& twins, const sl::View<T>& view, bool is_exact) {
    const sl::Scene<T>& scene = twins.one_in(2) ? twins.meshed : twins.loose;
    builder_.exact(scene, view, seen_);
    std::string found = points_fault(twins, scene, view);
    if (found.empty() && is_exact) found = segment_fault(twins, scene, view);
    if (found.empty() && is_exact) found = bodies_fault(twins, view);
    return found;
  }

 private:
  using Point = reference::Point;
  static constexpr int side = TwinScenes<T>::side;

  /// The centres of the cells are the points of the lattice.
  std::string points_fault(const TwinScenes<T>& twins, const sl::Scene<T>& scene, const sl::View<T>& view) {
    const T step = twins.at({1, 0}).x;
    const sl::Grid<T> grid{{-step / 2, -step / 2}, step, side + 1, side + 1};
    sl::FogOfWar<T> fog(grid);
    fog.reveal(seen_);
    sl::CellSet<T> team(grid);
    team.add(scene, {&view, 1});
    if (team != fog.visible()) return "a view's cells differ from its polygon's";
    std::vector<std::uint8_t> centers(fog.cells().size());
    std::vector<std::uint8_t> overlaps(centers.size());
    sl::rasterize(seen_, grid, centers, side + 1, 1);
    sl::rasterize(seen_, grid, overlaps, side + 1, 1, sl::CellRule::any_overlap);
    const bool is_plain = view.range == sl::unlimited<T> && view.fov == sl::full_turn<T> && !view.clip && !view.side;
    const auto is_inside = [&](sl::Vec2<T> p) {
      return std::min(p.x, p.y) > 0 && std::max(p.x, p.y) < scene.bounds().upper.x;
    };
    for (std::size_t i = 0; i < centers.size(); ++i) {
      const sl::Cell cell{i % (side + 1), i / (side + 1)};
      const sl::Vec2<T> point = (grid.box(cell).lower + grid.box(cell).upper) / T{2};
      const bool sees = sl::can_see(scene, view, point);
      if (seen_.contains(point) != sees) return "contains differs from can_see";
      if (is_plain && is_inside(point) && sl::line_of_sight(scene, view.origin, point, view.filter) != sees)
        return "line_of_sight differs from can_see";
      if ((fog.at(cell) == sl::Fog::visible) != sees) return "the fog differs from can_see";
      if ((centers[i] == 1) != sees || overlaps[i] < centers[i]) return "rasterize differs from can_see";
      if (*sl::seen_fraction(seen_, sl::Segment<T>{point, point}) != (sees ? 1 : 0) ||
          *sl::seen_fraction(seen_, sl::Circle<T>{point, 0}) != (sees ? 1 : 0)) {
        return "the seen fraction of a point differs from can_see";
      }
    }
    return {};
  }

  /// Cuts a segment into 128 steps, whose ends need no rounding. It is seen along a step whose two ends are, and hidden
  /// along one where neither is, unless a shadow or a beam is narrower than that.
  std::string segment_fault(const TwinScenes<T>& twins, const sl::Scene<T>& scene, const sl::View<T>& view) {
    const sl::Segment<T> target{twins.at(twins.point(0, side)), twins.at(twins.point(0, side))};
    const T share = *sl::seen_fraction(seen_, target);
    int seen = 0;
    int changes = 0;
    bool before = sl::can_see(scene, view, target.a);
    for (int i = 1; i <= 128; ++i) {
      const bool now = sl::can_see(scene, view, target.a + (target.b - target.a) * (static_cast<T>(i) / 128));
      seen += int{before && now};
      changes += int{before != now};
      before = now;
    }
    const bool agrees =
        std::abs(double{share} * 128 - seen) <= changes + 2 && (share > 0 || seen == 0) && (share < 1 || seen == 128);
    return agrees ? "" : "the seen fraction of a segment differs from can_see";
  }

  std::string bodies_fault(const TwinScenes<T>& twins, const sl::View<T>& view) {
    const auto also_layers = static_cast<std::uint32_t>(twins.choose(0, 3));
    const auto is_standing = [&](const reference::Outline& outline) {
      return !view.filter.elevation || outline.stands_at(std::llround(view.filter.elevation->eye));
    };
    std::vector<sl::BodyId> expected;
    for (const auto& body : twins.bodies) {
      if (std::count(view.filter.ignore.begin(), view.filter.ignore.end(), body.id) > 0) continue;
      const auto shows = [&](std::uint32_t mask, bool is_passed_too) {
        for (const reference::Outline& outline : twins.outlines_of(body, mask, is_passed_too)) {
          for (const reference::Wall& wall : outline.walls) {
            if (wall.a != wall.b &&
                (is_passed_too || (is_standing(outline) && outline.blocks(wall, twins.lattice_point(view.origin)))) &&
                *sl::seen_fraction(seen_, sl::Segment<T>{twins.at(wall.a), twins.at(wall.b)}) > 0) {
              return true;
            }
          }
        }
        return false;
      };
      if (shows(view.filter.mask, false) || shows(also_layers, true)) expected.push_back(body.id);
    }
    std::sort(expected.begin(), expected.end());
    for (const sl::Scene<T>* scene : {&twins.meshed, &twins.loose}) {
      builder_.seen_bodies(*scene, view, listed_, also_layers);
      if (listed_ != expected) return "seen_bodies differs from the seen fractions";
    }
    return {};
  }

  sl::VisibilityBuilder<T> builder_;
  sl::VisibilityPolygon<T> seen_;
  std::vector<sl::BodyId> listed_;
};

}  // namespace support
