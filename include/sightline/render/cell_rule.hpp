#pragma once

#include <cstdint>

namespace sightline {

/// When a cell counts as seen.
enum class CellRule : std::uint8_t {
  center,       ///< `contains` holds for its centre.
  any_overlap,  ///< Some of its area is. Touching its side or corner is not enough, so no cell behind a wall counts.
};

}  // namespace sightline
