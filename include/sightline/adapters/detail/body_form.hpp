#pragma once

#include <sightline/adapters/detail/grown_outline.hpp>
#include <sightline/scene/body.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// What a shape of a physics engine is to sight, apart from its points.
struct ShapeTraits {
  enum class Kind : std::uint8_t { solid, line, one_way_line };

  Kind kind = Kind::solid;
  float radius = 0;  ///< A solid is all that is within this of its points' convex hull.
  std::uint32_t layers = 0;
  bool is_sensor = false;

  friend bool operator==(const ShapeTraits&, const ShapeTraits&) = default;
};

/// All that shapes a body's walls, whatever the engine. Box2D tells of no change to a shape, so only content can.
template <typename T>
class BodyForm {
 public:
  /// Starts to describe a body, in the memory of the last.
  void reset(bool is_static) {
    is_static_ = is_static;
    shapes_.clear();
    points_.clear();
  }

  /// `points` are the engine's own, with an x and a y.
  template <typename Points>
  void add(const ShapeTraits& traits, const Points& points) {
    shapes_.push_back({traits, points_.size(), points.size()});
    for (const auto& point : points) points_.emplace_back(static_cast<T>(point.x), static_cast<T>(point.y));
  }

  bool is_static() const { return is_static_; }
  bool blocks_anything() const { return std::any_of(shapes_.begin(), shapes_.end(), blocks); }

  /// Whether this could be the body that had an `earlier` form: it had no shape, or still has one of them.
  bool may_follow(const BodyForm& earlier) const {
    const auto is_alike = [&](const StoredShape& own, const StoredShape& old) {
      const auto own_points = points_of(own);
      const auto old_points = earlier.points_of(old);
      return own.traits.kind == old.traits.kind && own.traits.radius == old.traits.radius &&
             std::equal(own_points.begin(), own_points.end(), old_points.begin(), old_points.end());
    };
    return earlier.shapes_.empty() || std::find_first_of(shapes_.begin(), shapes_.end(), earlier.shapes_.begin(),
                                                         earlier.shapes_.end(), is_alike) != shapes_.end();
  }

  /// Solids are grown by `skin`.
  std::vector<Part<T>> parts(T skin, T tolerance) const {
    std::vector<Part<T>> result;
    for (const StoredShape& shape : shapes_) {
      if (!blocks(shape)) continue;
      const auto points = points_of(shape);
      // A capsule with no radius is a segment.
      const bool is_solid =
          shape.traits.kind == ShapeTraits::Kind::solid && (shape.traits.radius > 0 || shape.count > 2);
      const auto radius = static_cast<T>(shape.traits.radius);
      result.push_back({.shape = is_solid ? Shape::polygon : Shape::polyline,
                        .points = is_solid ? grown_outline(points, radius, skin, tolerance)
                                           : std::vector<Vec2<T>>(points.begin(), points.end()),
                        .one_way = shape.traits.kind == ShapeTraits::Kind::one_way_line,
                        .layers = shape.traits.layers});
    }
    return result;
  }

  friend bool operator==(const BodyForm&, const BodyForm&) = default;

 private:
  struct StoredShape {
    ShapeTraits traits;
    std::size_t first = 0;  ///< In `points_`.
    std::size_t count = 0;

    friend bool operator==(const StoredShape&, const StoredShape&) = default;
  };

  static bool blocks(const StoredShape& shape) {
    return !shape.traits.is_sensor && (shape.count > 1 || shape.traits.radius > 0);
  }

  std::span<const Vec2<T>> points_of(const StoredShape& shape) const {
    return {points_.data() + shape.first, shape.count};
  }

  bool is_static_ = false;
  std::vector<StoredShape> shapes_;
  std::vector<Vec2<T>> points_;
};

}  // namespace sightline::detail
