#pragma once

#include <sightline/sightline.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace playground {

namespace sl = sightline;
using Point = sl::Vec2<float>;
using Box = sl::Aabb<float>;
using Polygon = sl::VisibilityPolygon<float>;

struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  Color faded(float share) const { return {r, g, b, static_cast<std::uint8_t>(static_cast<float>(a) * share)}; }
};

/// What a scene draws on: 600 by 400 units, with y down.
class Canvas {
 public:
  static constexpr float width = 600;
  static constexpr float height = 400;

  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  /// Puts the world's point `corner` at the top left, with `zoom` canvas units to one of the world's.
  virtual void set_camera(Point corner, float zoom) = 0;

  virtual void clear(Color color) = 0;
  virtual void fill(std::span<const Point> convex, Color color) = 0;
  virtual void fill(const Polygon& region, Color color) = 0;
  /// A line one pixel wide.
  virtual void hairline(Point from, Point to, Color color) = 0;
  virtual void text(Point center, const std::string& words, Color color) = 0;

  /// Multiplies what is drawn so far by `ambient` plus the lights that `add_lights` adds with `shine`.
  virtual void light_with(Color ambient, const std::function<void()>& add_lights) = 0;
  virtual void shine(const sl::SoftLight<float>& light, Color color) = 0;
  virtual void shine(const sl::LitFaces<float>& faces, Color color) = 0;
  virtual void shine(const sl::CellSet<float>& cells, Color color) = 0;
  virtual void shine(const sl::VisibleRegion<float>& region, Color color) = 0;
  /// For a soft light that slopes, whose triangles overlap.
  virtual void shine_layers(const sl::SoftLight<float>& light, const sl::Circle<float>& range, Color color) = 0;

  /// Blacks out what `fog` has never seen.
  virtual void shroud(const sl::FogOfWar<float>& fog) = 0;

  void fill(const Box& box, Color color);
  void disc(Point center, float radius, Color color);
  /// At least two pixels wide. The corners of a thinner one can round to the same pixel, and then it may vanish.
  void line(Point from, Point to, float thickness, Color color);
  void outline(std::span<const Point> ring, float thickness, Color color);

  /// Paving stones all over the canvas, for light to fall on.
  void pave(float stone_size, Color color);
};

inline float length(Point v) { return std::hypot(v.x, v.y); }
inline Point at_angle(float radians) { return sl::Ray<float>::from_angle({0, 0}, radians).direction; }

}  // namespace playground
