#pragma once

#include <sightline/scene/detail/wall.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// What is known of the walls that come near the bands behind one wall. If it is not thick, they are mostly the next
/// few of its own ring, so they are listed as a bit for each slot around its own.
class Vicinity {
 public:
  /// A list holds for mitres that lean outward by no more than this, as at a right angle that was drawn by hand.
  static constexpr double widest_lean = 1.1;
  static constexpr std::size_t width = 8;  ///< Of a list, in slots.

  Vicinity() = default;
  static Vicinity thick() { return Vicinity(thick_code); }
  static Vicinity unlisted() { return Vicinity(unlisted_code); }
  static Vicinity empty_list() { return Vicinity(own_bit); }

  bool is_measured() const { return bits_ != 0; }
  bool is_thick() const { return bits_ == thick_code; }
  bool is_listed() const { return (bits_ & own_bit) != 0; }

  /// It stops being a list if the two slots are too far apart.
  template <typename T>
  void add(const Wall<T>& own, const Wall<T>& other) {
    const auto place = static_cast<std::size_t>(&other - &own + middle);
    bits_ = is_listed() && place < width ? static_cast<std::uint8_t>(bits_ | 1U << place) : unlisted_code;
  }

  /// Calls `visit(wall)` for each on the list.
  template <typename T, typename Visit>
  void for_each(const Wall<T>& own, const Visit& visit) const {
    for (unsigned bits = bits_ ^ own_bit; bits != 0; bits &= bits - 1)
      visit(*(&own + (std::countr_zero(bits) - middle)));
  }

 private:
  static constexpr int middle = width / 2;
  static constexpr std::uint8_t own_bit = 1 << middle;
  static constexpr std::uint8_t thick_code = 1;
  static constexpr std::uint8_t unlisted_code = 2;

  explicit Vicinity(std::uint8_t bits) : bits_(bits) {}

  std::uint8_t bits_ = 0;
};

}  // namespace sightline::detail
