#pragma once

#include "reference.hpp"

#include <sightline/sightline.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace support {

namespace sl = sightline;

/// Gives a whole number from the first argument to the second: at random, or from a fuzzer's bytes.
using Choose = std::function<int(int, int)>;

/// One level kept three ways under random edits: as a scene that gets optimized, a scene that never does, and outlines
/// for the reference. Points lie on a small lattice, so nearly every query is full of ties.
template <typename T>
class TwinScenes {
 public:
  using Point = reference::Point;
  static constexpr int side = 12;

  struct Body {
    sl::BodyId id;  ///< The same in both scenes.
    std::vector<sl::Part<T>> parts;
    std::vector<std::vector<Point>> points;  ///< Of each part.
    std::vector<std::uint32_t> tiles;
    Point position;
    Point rotation{1, 0};
    bool is_enabled = true;
    reference::Outline kind{};  ///< With no walls.
  };

  /// `step` is the size of a lattice step. Unless it is a power of two, points round and ties become near misses.
  /// Bodies may be terrain and have heights only `with_kinds`.
  TwinScenes(Choose chooser, double step, bool with_kinds)
      : choose(std::move(chooser)),
        unit(step),
        has_kinds(with_kinds),
        meshed({at({0, 0}), at({side, side})}),
        loose(meshed) {}

  sl::Vec2<T> at(Point p) const {
    return {static_cast<T>(static_cast<double>(p.x) * unit), static_cast<T>(static_cast<double>(p.y) * unit)};
  }
  Point lattice_point(sl::Vec2<T> p) const {
    return {std::llround(double{p.x} / unit), std::llround(double{p.y} / unit)};
  }
  /// A view's side is a pair of small whole numbers.
  static std::optional<Point> side_of(const sl::View<T>& view) {
    return view.side ? std::optional(Point{std::llround(view.side->x), std::llround(view.side->y)}) : std::nullopt;
  }
  Point point(int low, int high) const { return {choose(low, high), choose(low, high)}; }
  bool one_in(int n) const { return choose(1, n) == n; }

  /// Returns false if a scene refused the edit.
  bool edit() {
    const int kind = choose(0, 9);
    if (kind == 9) {
      meshed.optimize();
      return true;
    }
    if (bodies.empty() || (kind < 4 && bodies.size() < 9)) return one_in(8) ? add_tiles() : add_compound();
    const auto index = static_cast<std::size_t>(choose(0, static_cast<int>(bodies.size()) - 1));
    Body& body = bodies[index];
    if (kind == 4) {
      const sl::BodyId id = body.id;
      bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(index));
      return on_both([&](auto& scene) { return scene.remove(id); });
    }
    if (kind == 5) {
      if (one_in(4)) {
        const bool moving = one_in(2);
        return on_both([&](auto& scene) { return scene.set_moving(body.id, moving); });
      }
      body.is_enabled = !one_in(2);
      return on_both([&](auto& scene) { return scene.set_enabled(body.id, body.is_enabled); });
    }
    return !body.tiles.empty() && kind != 6 ? set_tile(body) : move(body);
  }

  /// A body's outlines on the layers of `mask`, as they stand.
  std::vector<reference::Outline> outlines_of(const Body& body, std::uint32_t mask, bool with_sensors) const {
    std::vector<reference::Outline> outlines;
    for (std::size_t i = 0; i < body.parts.size() && body.is_enabled; ++i) {
      const sl::Part<T>& part = body.parts[i];
      if ((part.layers.value_or(0) & mask) == 0 || (part.sensor && !with_sensors)) continue;
      outlines.push_back({part.shape, walls_of(body, body.points[i], part.shape != sl::Shape::polyline), part.one_way});
      outlines.back().sensor = part.sensor;
    }
    for (std::uint32_t layers = 1; layers <= 3 && body.is_enabled && !body.tiles.empty(); ++layers) {
      if ((layers & mask) != 0) outlines.push_back(tile_outline(body, layers));
    }
    for (reference::Outline& outline : outlines)
      outline = {outline.shape, outline.walls,  outline.one_way, body.kind.terrain, body.kind.bottom,
                 body.kind.top, outline.sensor, false,           body.kind.least,   body.kind.most};
    return outlines;
  }

  reference::Outline bounds_outline() const {
    return {.shape = sl::Shape::room, .walls = walls_of({}, square({0, 0}, side), true), .is_frame = true};
  }

  Choose choose;
  double unit;
  bool has_kinds;
  bool has_distances = false;  ///< Thin walls may have `blocks_at`, if the step is exact.
  sl::Scene<T> meshed;
  sl::Scene<T> loose;
  std::vector<Body> bodies;

 private:
  static constexpr int tile_side = 4;

  static std::vector<Point> square(Point p, int size) {
    return {p, p + Point{size, 0}, p + Point{size, size}, p + Point{0, size}};
  }

  static std::vector<reference::Wall> walls_of(const Body& body, const std::vector<Point>& points, bool is_closed) {
    const auto placed = [&](Point p) {
      return body.position + body.rotation * p.x + Point{-body.rotation.y, body.rotation.x} * p.y;
    };
    std::vector<reference::Wall> walls;
    for (std::size_t i = 0; i + (is_closed ? 0 : 1) < points.size(); ++i)
      walls.push_back({placed(points[i]), placed(points[(i + 1) % points.size()])});
    return walls;
  }

  /// The sides of all squares with these layers, but for those that two of them share.
  static reference::Outline tile_outline(const Body& body, std::uint32_t layers) {
    reference::Outline outline{sl::Shape::polygon, {}, false};
    for (int i = 0; i < tile_side * tile_side; ++i) {
      if (body.tiles[static_cast<std::size_t>(i)] != layers) continue;
      for (const reference::Wall& wall : walls_of(body, square(Point{i % tile_side, i / tile_side} * 2, 2), true)) {
        if (std::erase_if(outline.walls, [&](reference::Wall w) { return w.a == wall.b && w.b == wall.a; }) == 0)
          outline.walls.push_back(wall);
      }
    }
    return outline;
  }

  template <typename Edit>
  bool on_both(const Edit& apply) {
    return apply(meshed) == sl::Status::ok && apply(loose) == sl::Status::ok;
  }

  template <typename Add>
  bool add(Body body, const Add& apply) {
    body.id = *apply(meshed);
    bodies.push_back(body);
    return body.id && body.id == *apply(loose);
  }

  sl::BodyOptions pick_kind(Body& body, sl::BodyOptions options) const {
    if (!has_kinds) return options;
    options.terrain = body.kind.terrain = one_in(3);
    if (one_in(2)) options.heights.top = static_cast<double>(body.kind.top = choose(1, 3));
    if (one_in(4)) options.heights.bottom = static_cast<double>(body.kind.bottom = choose(0, 1));
    return options;
  }

  bool add_compound() {
    Body body;
    do {
      const auto shape = static_cast<sl::Shape>(one_in(12) ? 2 : choose(0, 1));
      const Point center = point(0, side / 2) * 2;
      std::vector<Point> points;
      if (shape != sl::Shape::polyline && one_in(3)) {
        points = square(center, 2 * choose(1, 2));
      } else {
        const int spread = choose(2, 6);
        points.resize(
            static_cast<std::size_t>((shape == sl::Shape::polyline ? 2 : 3) + (one_in(3) ? choose(1, 7) : 0)));
        for (Point& p : points) p = center + point(-spread, spread);
      }
      sl::Part<T> part{shape, {}, one_in(12), one_in(8), static_cast<std::uint32_t>(choose(1, 3))};
      for (const Point p : points) part.points.push_back(at(p));
      body.parts.push_back(part);
      body.points.push_back(points);
    } while (body.parts.size() < 3 && one_in(5));
    sl::BodyOptions options = pick_kind(body, {.moving = one_in(3)});
    const auto is_thin = [](const sl::Part<T>& part) { return part.shape == sl::Shape::polyline; };
    if (has_distances && std::all_of(body.parts.begin(), body.parts.end(), is_thin)) {
      options.blocks_at.least = unit * static_cast<double>(body.kind.least = choose(0, 5));
      if (one_in(2))
        options.blocks_at.most = unit * static_cast<double>(body.kind.most = body.kind.least + choose(0, 4));
    }
    return add(body, [&](auto& scene) { return scene.add_compound(body.parts, options); });
  }

  bool add_tiles() {
    Body body;
    for (int i = 0; i < tile_side * tile_side; ++i) body.tiles.push_back(tile_layers());
    const sl::Grid<T> grid{{0, 0}, at({2, 0}).x, tile_side, tile_side};
    const sl::BodyOptions options = pick_kind(body, {});
    return add(body, [&](auto& scene) { return scene.add_tiles(grid, body.tiles, options); });
  }

  std::uint32_t tile_layers() const { return static_cast<std::uint32_t>(one_in(4) ? choose(2, 3) : choose(0, 2) / 2); }

  bool set_tile(Body& body) {
    const int i = choose(0, tile_side * tile_side - 1);
    const std::uint32_t layers = body.tiles[static_cast<std::size_t>(i)] = tile_layers();
    return on_both([&](auto& scene) { return scene.set_tile(body.id, {i % tile_side, i / tile_side}, layers); });
  }

  /// A shift, after quarter turns about the middle of the level.
  bool move(Body& body) {
    constexpr std::array<Point, 4> turns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    constexpr std::array<Point, 4> pivots{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
    const auto turn = static_cast<std::size_t>(body.tiles.empty() ? choose(0, 3) : 0);
    body.rotation = turns[turn];
    body.position = pivots[turn] + point(-2, 3);
    const sl::Transform<T> transform{at(body.position),
                                     {static_cast<T>(body.rotation.x), static_cast<T>(body.rotation.y)}};
    return on_both([&](auto& scene) { return scene.set_transform(body.id, transform); });
  }
};

}  // namespace support
