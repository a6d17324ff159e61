#pragma once

#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/geometry/detail/real2.hpp>
#include <sightline/scene/body.hpp>

#include <cstdint>

namespace sightline::detail {

/// Something that sets a wall apart from one that simply blocks. A new kind of wall starts here.
enum class Trait : std::uint8_t {
  disabled,
  sensor,
  one_way,
  terrain,
  heights,    ///< Its body has a bottom or a top.
  proximity,  ///< Its body has `blocks_at`.
  border,     ///< A side of the bounds or of a clip rectangle, which has no body.
  clip,       ///< That border is a clip rectangle's.
  count,
};

/// A set of traits.
using Traits = std::uint32_t;

constexpr Traits only(Trait trait) { return Traits{1} << static_cast<unsigned>(trait); }

/// What a trait means for the shortcuts that the engine takes.
struct TraitEffects {
  bool conditions_blocking;  ///< `Blocking` must look at more than the wall's layers.
  bool opens_rings;          ///< Sight may pass the front of a ring and be stopped by its back.
  bool keeps_sight_out;      ///< `View::penetration` does not go through the wall.
};

/// There is no default, so a new trait does not compile in our builds until it has a row.
constexpr TraitEffects effects_of(Trait trait) {
  switch (trait) {
    case Trait::disabled:
    case Trait::sensor:
    case Trait::border: return {.conditions_blocking = true, .opens_rings = false, .keeps_sight_out = true};
    case Trait::heights: return {.conditions_blocking = true, .opens_rings = false, .keeps_sight_out = false};
    case Trait::one_way:
    case Trait::proximity:
    case Trait::terrain: return {.conditions_blocking = true, .opens_rings = true, .keeps_sight_out = true};
    case Trait::clip:
    case Trait::count: break;
  }
  return {false, false, false};
}

/// All the traits that have one effect.
template <bool TraitEffects::* Effect>
inline constexpr Traits traits_with = [] {
  Traits traits = 0;
  for (unsigned i = 0; i < static_cast<unsigned>(Trait::count); ++i)
    traits |= Traits{effects_of(static_cast<Trait>(i)).*Effect} << i;
  return traits;
}();

/// The traits that options give the walls of a body or part.
inline Traits traits_of(const BodyOptions& options) {
  const bool has_heights = options.heights.bottom > Heights{}.bottom || options.heights.top < Heights{}.top;
  const bool has_distances = options.blocks_at.least > 0 || options.blocks_at.most < Distances{}.most;
  return (has_distances ? only(Trait::proximity) : 0) | (options.sensor ? only(Trait::sensor) : 0) |
         (options.one_way ? only(Trait::one_way) : 0) | (options.terrain ? only(Trait::terrain) : 0) |
         (has_heights ? only(Trait::heights) : 0);
}

/// Whether two walls are on one line. A sliver of sight that meets both meets them at one point.
template <typename T>
bool are_in_line(const Segment<T>& p, const Segment<T>& q) {
  return orient(p.a, p.b, q.a) == 0 && orient(p.a, p.b, q.b) == 0;
}

/// All that a query needs to know of a wall. It is half a cache line for `float`.
template <typename T>
struct Wall : Segment<T> {
  std::uint32_t layers = 0;
  Index body = 0;

  Wall() = default;

  /// `part` and `number` count within the body, and `limits::walls` keeps them under 2^26.
  Wall(const Segment<T>& segment, std::uint32_t own_layers, Index own_body, Index part, Traits traits, bool is_solid)
      : Segment<T>(segment),
        layers(own_layers),
        body(own_body),
        bits_(traits | (is_solid ? solid_bit : 0) | std::uint64_t{part} << part_shift) {}

  static Wall border(const Segment<T>& side) { return {side, all_layers, 0, 0, only(Trait::border), false}; }

  /// The geometry classes hand back the segments that they were given.
  static const Wall& of(const Segment<T>* segment) { return static_cast<const Wall&>(*segment); }

  bool has(Trait trait) const { return has_any(only(trait)); }
  bool has_any(Traits traits) const { return (bits_ & traits) != 0; }
  void set(Trait trait, bool holds) { bits_ = (bits_ & ~std::uint64_t{only(trait)}) | (holds ? only(trait) : 0); }

  /// It outlines a polygon, a room or tiles.
  bool is_solid() const { return (bits_ & solid_bit) != 0; }

  /// For a solid's wall. On a ring that crosses itself, this goes by the greater part of its area.
  bool has_solid_on_left() const { return (bits_ & turned_bit) == 0; }
  void put_solid_on_right() { bits_ |= turned_bit; }

  /// Its ring is known not to cross itself, so `has_solid_on_left` is right. If not, only `fills` can tell.
  bool is_side_trusted() const { return (bits_ & trusted_bit) != 0; }
  void trust_side() { bits_ |= trusted_bit; }

  /// Whether a ray surely meets it from outside a solid that is not terrain. `slant` is cross(direction, b - a).
  bool has_solid_behind(double slant) const {
    const std::uint64_t kind = bits_ & (trusted_bit | turned_bit | only(Trait::terrain));
    return kind == (trusted_bit | std::uint64_t{slant > 0} * turned_bit);
  }

  Index part() const { return static_cast<Index>(bits_ >> part_shift) & count_mask; }
  bool shares_part_with(const Wall& other) const {
    constexpr std::uint64_t compared = std::uint64_t{count_mask} << part_shift | only(Trait::border);
    return body == other.body && ((bits_ ^ other.bits_) & compared) == 0;
  }

  /// Its place in `Scene::walls`, or 0 in a tile map.
  Index number() const { return static_cast<Index>(bits_ >> number_shift); }
  void set_number(Index number) {
    bits_ = (bits_ & ~(std::uint64_t{count_mask} << number_shift)) | std::uint64_t{number} << number_shift;
  }

  /// Whether they differ in no more than where they live.
  bool is_like(const Wall& other) const {
    return this->a == other.a && this->b == other.b && layers == other.layers && body == other.body &&
           ((bits_ ^ other.bits_) & ~meshed_bit) == 0;
  }

  bool is_meshed() const { return (bits_ & meshed_bit) != 0; }
  void set_meshed(bool is_meshed) { bits_ = (bits_ & ~meshed_bit) | (is_meshed ? meshed_bit : 0); }

 private:
  static constexpr std::uint64_t trusted_bit = 1 << 8;
  static constexpr std::uint64_t turned_bit = 1 << 9;
  static constexpr std::uint64_t solid_bit = 1 << 10;
  static constexpr std::uint64_t meshed_bit = 1 << 11;
  static constexpr int part_shift = 12;
  static constexpr int number_shift = 38;
  static constexpr Index count_mask = (1 << 26) - 1;
  static_assert(only(Trait::count) <= trusted_bit && limits::walls <= count_mask);

  std::uint64_t bits_ = 0;
};

}  // namespace sightline::detail
