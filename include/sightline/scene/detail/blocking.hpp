#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/scene/body.hpp>
#include <sightline/scene/detail/ignore_marks.hpp>
#include <sightline/scene/detail/sloping_line.hpp>
#include <sightline/scene/detail/wall.hpp>

#include <cstdint>

namespace sightline::detail {

/// Which terrain walls a search is to stop at.
enum class Terrain : std::uint8_t {
  blocks,
  passes,
  passes_at_viewer,  ///< For a search from elsewhere that has to agree with the viewer's own.
};

/// From where the distance to a proximity wall is measured.
enum class Vantage : std::uint8_t {
  source,
  afar,      ///< As the sun is.
  anywhere,  ///< Every such wall counts.
};

template <typename T>
class SceneStore;

/// Decides which walls block one query. Every ray, sight line and polygon asks this, and nothing else.
template <typename T>
struct Blocking {
  Filter filter;
  Vec2<T> viewer;
  const SceneStore<T>* store = nullptr;
  bool borders_block = false;
  Vec2<T> source{0, 0};  ///< Where the query began. That is the viewer, but for a spread's later legs.
  Vantage vantage = Vantage::source;
  Terrain terrain = Terrain::blocks;
  bool low_walls_block = false;          ///< So do those that a sloping line may pass over or under.
  const Segment<T>* passed = nullptr;    ///< Terrain in line with this has been seen past.
  const SlopingLine* shot = nullptr;     ///< If the query is one ray that slopes, only the walls that it meets block.
  const IgnoreMarks* ignored = nullptr;  ///< If the filter's ignore list has been marked.

  /// Whether a wall blocks every line from the viewer that crosses it. Terrain does, until it is passed.
  SIGHTLINE_DETAIL_INLINE bool operator()(const Wall<T>& wall) const {
    if (goes_by_layers(wall, filter)) [[likely]] {
      return (wall.layers & filter.mask) != 0;
    }
    return blocks(wall);
  }

  /// A yes that needs no `Blocking` to be set up. After a no, ask one.
  static bool surely_blocks(const Wall<T>& wall, const Filter& own_filter) {
    return goes_by_layers(wall, own_filter) && (wall.layers & own_filter.mask) != 0;
  }

  /// The same for one sight line that crosses the wall, which may slope over or under it.
  bool blocks_line(const Wall<T>& wall, const ExactRay& line) const {
    if (!faces(wall)) return false;
    return !has_heights(wall) || (shot != nullptr ? *shot : SlopingLine::to_tip(line, *filter.elevation))
                                     .crosses_within(wall, heights_of(wall));
  }

  /// Whether the wall blocks the viewer, heights aside.
  bool faces(const Wall<T>& wall) const {
    if (!admits(wall) || (wall.has(Trait::one_way) && orient(wall.a, wall.b, viewer) <= 0)) return false;
    if (!wall.has(Trait::terrain)) return true;
    if (terrain == Terrain::passes || (terrain == Terrain::passes_at_viewer && is_underfoot(wall))) return false;
    return passed == nullptr || !are_in_line<T>(*passed, wall);
  }

  /// Whether the wall takes part at the height of the eye, whichever way it faces.
  bool stands_at_eye(const Wall<T>& wall) const {
    return admits(wall) && (!has_heights(wall) || holds(heights_of(wall), filter.elevation->eye));
  }

  /// For a wall through the viewer: whether it stands at the height that a line from there has just after its start.
  bool stands_at_viewer(const Wall<T>& wall) const {
    if (!admits(wall) || !has_heights(wall)) return admits(wall);
    const auto [bottom, top] = finite_heights(heights_of(wall));
    const double eye = flushed(filter.elevation->eye);
    const double target = flushed(filter.elevation->target);
    return (bottom < eye || (bottom == eye && target >= eye)) && (eye < top || (eye == top && target <= eye));
  }

  /// Whether the wall outlines a solid that a viewer cannot look into.
  bool is_solid(const Wall<T>& wall) const {
    return wall.is_solid() && !wall.has(Trait::terrain) && stands_at_eye(wall) &&
           (!wall.has(Trait::proximity) || is_underfoot(wall));
  }

  /// Whether the wall outlines a floor that other rooms' solids end at. It need not block.
  bool bounds_floor(const Wall<T>& wall) const {
    return store->has_many_rooms() && from(Vantage::anywhere).stands_at_eye(wall) && store->is_room(wall);
  }

  /// Whether the wall outlines a solid with a top or a bottom.
  bool is_prism(const Wall<T>& wall) const {
    return wall.has(Trait::heights) && wall.is_solid() && !wall.has_any(traits_with<&TraitEffects::opens_rings>) &&
           admits(wall);
  }

  /// Whether the wall takes part in the query, whichever side of it the viewer is on.
  bool admits(const Wall<T>& wall) const {
    return !wall.has(Trait::sensor) && finds(wall, filter.mask) &&
           (!wall.has(Trait::proximity) || is_at_its_distance(wall));
  }

  /// Whether the wall is that of an enabled body on some of `layers` which is not ignored, even if it blocks nothing.
  bool finds(const Wall<T>& wall, std::uint32_t layers) const {
    return !wall.has_any(only(Trait::disabled) | only(Trait::border)) && (wall.layers & layers) != 0 &&
           !ignores(wall.body);
  }

  const Heights& heights_of(const Wall<T>& wall) const { return store->body(wall.body).options.heights; }

  Blocking from(Vantage other) const {
    Blocking moved = *this;
    moved.vantage = other;
    return moved;
  }

  Blocking past(const Segment<T>& terrain_wall) const {
    Blocking further = *this;
    further.passed = &terrain_wall;
    return further;
  }

  Blocking without_terrain() const {
    Blocking others = *this;
    others.terrain = Terrain::passes;
    return others;
  }

 private:
  SIGHTLINE_DETAIL_INLINE static bool goes_by_layers(const Wall<T>& wall, const Filter& own_filter) {
    return !wall.has_any(traits_with<&TraitEffects::conditions_blocking>) && own_filter.ignore.empty();
  }

  /// The whole rule, of which `operator()` inlines the commonest case.
  SIGHTLINE_DETAIL_NOINLINE bool blocks(const Wall<T>& wall) const {
    if (wall.has(Trait::border)) return borders_block;
    if (shot != nullptr) return blocks_line(wall, shot->ray);
    if (!faces(wall)) return false;
    if (!has_heights(wall)) return true;
    const Heights& heights = heights_of(wall);
    return (holds(heights, filter.elevation->eye) && holds(heights, filter.elevation->target)) ||
           (low_walls_block && SlopingLine::to_tip({}, *filter.elevation).passes(heights));
  }

  SIGHTLINE_DETAIL_NOINLINE bool is_at_its_distance(const Wall<T>& wall) const {
    const auto [least, most] = store->body(wall.body).options.blocks_at;
    const bool is_endless = most >= unlimited<double>;
    if (vantage != Vantage::source) return vantage == Vantage::anywhere || is_endless;
    const Segment<T> whole = store->whole_wall(wall);
    return compare_distance(source, whole.a, whole.b, finite_reach(least)) >= 0 &&
           (is_endless || compare_distance(source, whole.a, whole.b, finite_reach(most)) <= 0);
  }

  SIGHTLINE_DETAIL_COLD bool is_underfoot(const Wall<T>& wall) const { return lies_on(wall, viewer); }

  bool has_heights(const Wall<T>& wall) const { return wall.has(Trait::heights) && filter.elevation; }

  bool ignores(Index body) const {
    if (ignored != nullptr) return ignored->has(body);
    bool found = false;
    for (const BodyId& id : filter.ignore) found |= id.index == body && id.generation == store->generations()[body];
    return found;
  }
};

}  // namespace sightline::detail
