#pragma once

#include <sightline/geometry/detail/real2.hpp>

#include <box2d/box2d.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace sightline::detail {

/// Finds the bodies of a world of Box2D 3, which tells their number but has no list of them.
///
/// A query finds most. It misses those that are disabled, and those whose shapes all have a mask of 0, such as a wall
/// that is there for sight alone. Their ids are guessed and put to `b2Body_IsValid`. An id is a small index and a
/// generation that counts the uses of that index, so the first few guesses are mostly right.
class BodySearch {
 public:
  /// Calls `found(body)`, for some bodies more than once, until `has_all()` holds. `shapes` is scratch memory.
  template <typename World, typename Found, typename HasAll>
  void find(World world, std::vector<b2ShapeId>& shapes, const Found& found, const HasAll& has_all) {
    if (has_all()) return;
    const auto note = [&](b2BodyId body) {
      const auto index = static_cast<std::size_t>(body.index1);
      generations_.resize(greater(generations_.size(), index));
      generations_[index - 1] = body.generation;
      found(body);
    };
    find_shapes(world, shapes);
    for (const b2ShapeId shape : shapes) note(b2Shape_GetBody(shape));

    // Each round tries more indices than the last, and twice as many generations of each.
    const std::size_t known = generations_.size();
    for (std::size_t reach = 2; !has_all() && reach <= most_bodies; reach *= 2) {
      for (std::size_t i = 0; i < known + reach && !has_all(); ++i) {
        const std::size_t tries = lesser(generation_count, i < known ? reach : 1 + reach / (1 + i - known));
        b2BodyId guess{static_cast<std::int32_t>(i + 1), static_cast<std::uint16_t>(world.index1 - 1),
                       i < generations_.size() ? generations_[i] : std::uint16_t{0}};
        for (std::size_t left = tries; left > 1 && !b2Body_IsValid(guess); --left) ++guess.generation;
        if (b2Body_IsValid(guess)) note(guess);
      }
    }
  }

 private:
  static constexpr std::size_t generation_count = std::size_t{1} << 16;
  static constexpr std::size_t most_bodies = std::size_t{1} << 26;

  template <typename World>
  static void find_shapes(World world, std::vector<b2ShapeId>& shapes) {
    shapes.clear();
    // With room for all of them, nothing can throw through Box2D.
    shapes.reserve(static_cast<std::size_t>(b2World_GetCounters(world).shapeCount));
    const auto keep = [](b2ShapeId shape, void* list) {
      static_cast<std::vector<b2ShapeId>*>(list)->push_back(shape);
      return true;
    };
    constexpr float edge = (std::numeric_limits<float>::max)() / 4;
    const b2AABB everywhere{{-edge, -edge}, {edge, edge}};
    const b2QueryFilter anything{~std::uint64_t{0}, ~std::uint64_t{0}};
    // After 3.1, the box is relative to a point.
    if constexpr (requires { b2World_OverlapAABB(world, everywhere, anything, keep, &shapes); }) {
      b2World_OverlapAABB(world, everywhere, anything, keep, &shapes);
    } else {
      b2World_OverlapAABB(world, {0, 0}, everywhere, anything, keep, &shapes);
    }
  }

  std::vector<std::uint16_t> generations_;  ///< The last that was seen of each index.
};

}  // namespace sightline::detail
