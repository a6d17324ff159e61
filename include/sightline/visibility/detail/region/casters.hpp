#pragma once

#include <sightline/query/detail/shutter.hpp>
#include <sightline/query/detail/stance.hpp>
#include <sightline/scene/detail/sloping_line.hpp>
#include <sightline/visibility/detail/region/key_index.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace sightline::detail {

/// The walls and caps that a region's light may pass over or under, and terrain. It tells exactly what they shade.
template <typename T>
struct Casters {
  struct Caster {
    Wall<T> wall;  ///< Run with the light on its left.
    Heights heights;
    std::array<Place, 2> ends;
    /// 1 where light goes into a prism, and -1 where it comes out. These add up to whether a line is in a prism, so the
    /// prism needs no `Cap`. It is 0 for any other wall.
    int sense = 0;
  };

  /// A wall of a closed ring.
  struct Rim {
    Segment<T> wall;
    bool ends_ring = false;
  };

  /// A cap whose walls cannot be added up, since its ring may cross itself, or is about the lamp, or is a room's.
  struct Cap {
    double level = 0;
    bool is_rock = false;  ///< It is solid outside all its rings. If not, it is solid inside its one.
    Index first_rim = 0;
    Index past_rim = 0;
  };

  LightFrame frame;
  SlopingLine line;  ///< Any one between the light and the ground.
  std::vector<Caster> walls;
  std::vector<Caster> edge_on;  ///< In the sun. They shade nothing, but the side of a shadow may run along one.
  std::vector<Rim> rims;
  std::vector<Cap> caps;
  KeyIndex index;
  std::optional<Stance<T>> stance;  ///< Terrain through the lamp counts toward the second.

  void clear() {
    walls.clear();
    edge_on.clear();
    rims.clear();
    caps.clear();
    index.clear();
    stance.reset();
  }

  bool empty() const { return walls.empty() && caps.empty(); }
  std::span<const Rim> rims_of(const Cap& cap) const {
    return {rims.data() + cap.first_rim, cap.past_rim - cap.first_rim};
  }

  /// `is_prism` says that the wall's own side tells where the solid is.
  void add(const Wall<T>& wall, const Heights& heights, bool is_prism) {
    const double side = frame.side_of(wall.a, wall.b);
    if (side == 0) return frame.is_lamp() ? void() : edge_on.push_back({wall, finite_heights(heights), {}});
    Caster caster{wall, finite_heights(heights), {}, !is_prism ? 0 : (side > 0) == wall.has_solid_on_left() ? -1 : 1};
    if (side < 0) std::swap(caster.wall.a, caster.wall.b);
    caster.ends = {frame.place_of(caster.wall.a), frame.place_of(caster.wall.b)};
    const double margin = unfused(0x1p-30 * frame.key_scale());
    if (frame.is_lamp() ||
        (caster.ends[1].key >= frame.keys()[0] - margin && caster.ends[0].key <= frame.keys()[1] + margin))
      walls.push_back(caster);
  }

  void finish() {
    index.build(frame, static_cast<Index>(walls.size()),
                [&](Index i) { return frame.keys_between(walls[i].ends[0].key, walls[i].ends[1].key); });
  }

  /// The level at which light gets to some heights, and that at which it leaves them.
  double first_level(const Heights& heights) const {
    return frame.is_lamp() ? line.entry(heights) : line.exit(heights);
  }
  double last_level(const Heights& heights) const { return frame.is_lamp() ? line.exit(heights) : line.entry(heights); }

  /// Of the `open` sides of the line between the light and a point, those that stay open. The point is not the lamp.
  Sides sides_left_open(Vec2<T> point, Sides open) const {
    SlopingLine own = line;
    frame.is_lamp() ? own.ray.tip = point : own.ray.origin = point;
    const int toward_light = frame.is_lamp() ? -1 : 1;
    Shutter<T> shutter(open, stance ? stance->past_terrain(own.ray) : 0);
    std::array<int, 2> prisms{};
    for (const Index i : index.at(frame, frame.place_of(point).key)) {
      const auto& [wall, heights, ends, sense] = walls[i];
      const Sides shut = own.ray.shut_by(wall);
      if (shut == 0 || orient(wall.a, wall.b, point) >= 0) continue;
      if (own.crosses_within(wall, heights)) {
        shutter.meet(wall, shut);
      } else if (sense != 0 && own.compare(wall, first_level(heights)) == toward_light) {
        for (const Sides side : {left_side, right_side}) prisms[side - 1] += (shut & side) != 0 ? sense : 0;
      }
    }
    open = shutter.open() & ~(prisms[0] != 0 ? left_side : 0) & ~(prisms[1] != 0 ? right_side : 0);
    for (std::size_t i = 0; i < caps.size() && open != 0; ++i) {
      open &= ~sides_filled_by(caps[i], own, Instant::just_after);
      if (caps[i].is_rock && open != 0) open &= ~sides_filled_by(caps[i], own, Instant::just_before);
    }
    return open;
  }

 private:
  Sides sides_filled_by(const Cap& cap, const SlopingLine& own, Instant instant) const {
    Sides in_ring = 0;
    Sides in_any = 0;
    for (const auto& [wall, ends_ring] : rims_of(cap)) {
      const Sides shut = own.ray.shut_by(wall);
      if (shut != 0 && !own.has_passed(wall, cap.level, instant)) in_ring ^= shut;
      if (ends_ring) in_any |= std::exchange(in_ring, 0);
    }
    return cap.is_rock ? both_sides & ~in_any : in_any;
  }
};

}  // namespace sightline::detail
