#pragma once

#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/scene/detail/wall.hpp>

#include <cstdint>

namespace sightline::detail {

/// Decides which walls block one query. Every ray, sight line and polygon asks this, and nothing else.
template <typename T>
struct Blocking {
  Filter filter;
  Vec2<T> viewer;
  const std::uint32_t* generations = nullptr;  ///< Of each body.
  bool borders_block = false;

  bool operator()(const Wall<T>& wall) const {
    if (!wall.has_any(traits_with<&TraitEffects::conditions_blocking>) && filter.ignore.empty()) [[likely]] {
      return (wall.layers & filter.mask) != 0;
    }
    return blocks(wall);
  }

  /// Whether the wall's body takes part in the query, whichever side the viewer is on.
  bool admits(const Wall<T>& wall) const { return !wall.has(Trait::sensor) && finds(wall, filter.mask); }

  /// Whether the wall is that of an enabled body on some of `layers` which is not ignored, even if it blocks nothing.
  bool finds(const Wall<T>& wall, std::uint32_t layers) const {
    return !wall.has_any(only(Trait::disabled) | only(Trait::border)) && (wall.layers & layers) != 0 &&
           !ignores(wall.body);
  }

 private:
  /// The whole rule, of which `operator()` inlines the commonest case.
  SIGHTLINE_DETAIL_NOINLINE bool blocks(const Wall<T>& wall) const {
    if (wall.has(Trait::border)) return borders_block;
    return admits(wall) && (!wall.has(Trait::one_way) || orient(wall.a, wall.b, viewer) > 0);
  }

  bool ignores(Index body) const {
    bool found = false;
    for (const BodyId& id : filter.ignore) found |= id.index == body && id.generation == generations[body];
    return found;
  }
};

}  // namespace sightline::detail
