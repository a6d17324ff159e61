#pragma once

#include "size_check.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace support {

/// Shortest ways by brute force, in steps of the lattice. It knows nothing of shadows or ties: it walks between points
/// that lie a hair from the corners, so a way either crosses a wall or clears it.
class Walker {
 public:
  static constexpr double hair = 1e-7;
  static constexpr double far_off = 1e9;

  /// Some of the outlines enclose the starts.
  Walker(const std::vector<reference::Outline>& outlines, const std::vector<Place>& starts) {
    std::vector<reference::Point> corners;
    for (const reference::Outline& outline : outlines) {
      for (const reference::Wall& wall : outline.walls) {
        walls_.push_back({place_of(wall.a), place_of(wall.b), outline.one_way});
        for (const reference::Point end : {wall.a, wall.b}) {
          if (std::find(corners.begin(), corners.end(), end) == corners.end()) corners.push_back(end);
        }
      }
    }
    for (const Place start : starts) stops_.push_back({start, 0});
    for (const reference::Point corner : corners) {
      for (int i = 0; i < 5; ++i)
        stops_.push_back({place_of(corner) + Place(std::cos(0.1 + 1.2566 * i), std::sin(0.1 + 1.2566 * i)) * hair});
    }
    for (auto next = stops_.begin(); next != stops_.end(); ++next) {
      std::iter_swap(next, std::min_element(next, stops_.end(),
                                            [](const Stop& a, const Stop& b) { return a.distance < b.distance; }));
      if (next->distance == far_off) break;
      for (auto other = next + 1; other != stops_.end(); ++other) shorten(*next, other->place, other->distance);
    }
  }

  double distance_to(const std::vector<Place>& places) const {
    double distance = far_off;
    for (const Place place : places) {
      for (const Stop& stop : stops_) shorten(stop, place, distance);
    }
    return distance;
  }

  bool is_clear(Place from, Place to) const {
    return std::none_of(walls_.begin(), walls_.end(), [&](const Fence& wall) {
      return do_cross(wall.a, wall.b, from, to) && (!wall.one_way || area_of(wall.b - wall.a, from - wall.a) > 0);
    });
  }

 private:
  struct Fence {
    Place a;
    Place b;
    bool one_way;
  };

  struct Stop {
    Place place;
    double distance = far_off;
  };

  void shorten(const Stop& from, Place to, double& distance) const {
    const Place way = to - from.place;
    const double longer = from.distance + std::sqrt(way.x * way.x + way.y * way.y);
    if (longer < distance && is_clear(from.place, to)) distance = longer;
  }

  std::vector<Fence> walls_;
  std::vector<Stop> stops_;
};

/// Checks a spread against a `Walker`. The lattice is exact, or the spread is only checked against itself.
template <typename T>
class SpreadCheck {
 public:
  /// `outlines` are those that stand at the view's eye. Returns what went wrong, or an empty string.
  std::string fault(const TwinScenes<T>& twins, std::vector<reference::Outline> outlines, sl::View<T> view,
                    bool is_exact) {
    twins_ = &twins;
    fault_.clear();
    if (spread_.is_current(twins.meshed, spread_.view())) {
      other_.build(twins.meshed, spread_.view());
      require(are_alike(), "a spread claims to be current, and is not");
    }
    if (twins.one_in(2)) view.range = static_cast<T>(twins.choose(1, 20) * twins.unit);
    require(spread_.build(twins.meshed, view) == sl::Status::ok, "a spread was refused");
    other_.build(twins.loose, view);
    require(are_alike(), "optimize() changed a spread");
    check_cells();
    outlines.push_back(twins.bounds_outline());
    if (is_exact) check_distances(outlines, view);
    return fault_;
  }

 private:
  using Point = reference::Point;
  static constexpr int side = TwinScenes<T>::side;

  void require(bool holds, const char* otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
  }

  double steps_to(const sl::Spread<T>& spread, sl::Vec2<T> point) const {
    const std::optional<T> distance = spread.distance_to(point);
    return distance ? double{*distance} / twins_->unit : Walker::far_off;
  }

  bool are_alike() const {
    bool are = true;
    for (int i = 0; i < side * side; ++i) {
      const sl::Vec2<T> point = off_lattice(*twins_, {i % side, i / side});
      are = are && std::abs(steps_to(spread_, point) - steps_to(other_, point)) < 1e-5;
    }
    return are;
  }

  void check_cells() {
    const T step = twins_->at({1, 0}).x;
    sl::CellSet<T> cells({{-step / 2, -step / 2}, step, side + 1, side + 1});
    cells.add(spread_);
    for (int i = 0; i < (side + 1) * (side + 1); ++i) {
      const sl::Cell cell{i % (side + 1), i / (side + 1)};
      const sl::Aabb<T> box = cells.grid().box(cell);
      require(cells.contains(cell) == spread_.distance_to((box.lower + box.upper) / T{2}).has_value(),
              "a spread's cells differ from its distances");
    }
  }

  /// Directions into every wedge between the walls through a point.
  static std::vector<Point> ways_from(const std::vector<reference::Outline>& outlines, Point point) {
    std::vector<Point> ways{{1000, 1}};
    for (const reference::Outline& outline : outlines) {
      for (const reference::Wall& wall : outline.walls) {
        for (const Point spoke : {wall.a - point, wall.b - point}) {
          if (wall.holds(point) && spoke != Point{}) ways.push_back(spoke * 2048 + Point{-spoke.y, spoke.x});
        }
      }
    }
    return ways;
  }

  static std::vector<Place> beside(Point point, const std::vector<Point>& ways, double hairs) {
    std::vector<Place> places;
    for (const Point way : ways) places.push_back(place_of(point) + place_of(way) * (hairs * Walker::hair / norm(way)));
    return places;
  }

  void check_distances(const std::vector<reference::Outline>& outlines, const sl::View<T>& view) {
    const Point origin = twins_->lattice_point(view.origin);
    const auto any_stood_on = [&](const auto& holds) {
      return std::any_of(outlines.begin(), outlines.end(),
                         [&](const auto& own) { return !own.terrain && own.has_on_rim(origin) && holds(own); });
    };
    std::vector<Point> ways = ways_from(outlines, origin);
    if (view.side) {
      const Point way = *twins_->side_of(view);
      ways = {way * 4096 + Point{-way.y, way.x}, way * 4096 - Point{-way.y, way.x}};
    }
    std::erase_if(ways,
                  [&](Point way) { return any_stood_on([&](const auto& own) { return own.fills(origin, way); }); });
    // Rule 6 decides these, and no place a hair away stands for them.
    if (ways.empty() || any_stood_on([](const auto& own) { return own.one_way; })) return;

    const Walker walker(outlines, beside(origin, ways, 61.37));
    const double range = std::min(double{view.range} / twins_->unit, 1e6);
    for (int i = 0; i < 12; ++i) {
      const Point corner = twins_->point(0, side);
      const sl::Vec2<T> point = i % 2 == 0 ? twins_->at(corner) : off_lattice(*twins_, corner);
      const double expected = walker.distance_to(i % 2 == 0 ? beside(corner, ways_from(outlines, corner), 47.11)
                                                            : std::vector{Place(point) / twins_->unit});
      const double found = steps_to(spread_, point);
      require(found == Walker::far_off ? expected > range - 1e-4 : std::abs(found - expected) < 1e-4,
              "a spread's distance differs from brute force");
      spread_.path_to(point, path_);
      require(path_.empty() == (found == Walker::far_off), "a spread has a distance with no path, or a path with none");
      if (path_.empty()) continue;
      double walked = 0;
      for (std::size_t k = 1; k < path_.size(); ++k) {
        const Place from = Place(path_[k - 1]) / twins_->unit;
        const Place to = Place(path_[k]) / twins_->unit;
        walked += size_of(to - from);
        require(walker.is_clear(from, to), "a spread's path crosses a wall");
      }
      require(path_.front() == view.origin && path_.back() == point && std::abs(walked - found) < 1e-4,
              "a spread's path differs from its distance");
    }
  }

  const TwinScenes<T>* twins_ = nullptr;
  std::string fault_;
  sl::Spread<T> spread_;
  sl::Spread<T> other_;
  std::vector<sl::Vec2<T>> path_;
};

}  // namespace support
