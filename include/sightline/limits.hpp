#pragma once

#include <cstddef>
#include <limits>

namespace sightline {

/// As a range or greatest distance: no limit. Infinity means the same, but -ffast-math frowns on it.
template <typename T>
inline constexpr T unlimited = (std::numeric_limits<T>::max)();

/// Input past these is refused.
namespace limits {

inline constexpr double coordinate = 1e15;                       ///< Magnitude of a coordinate.
inline constexpr std::size_t walls = 50'000'000;                 ///< Walls in a scene, and bodies too.
inline constexpr int rays = 1 << 22;                             ///< Rays in a fan.
inline constexpr double tolerance = 1e-9;                        ///< The finest arc or circle tolerance.
inline constexpr int grid_side = 1 << 16;                        ///< Columns or rows of a grid.
inline constexpr std::size_t grid_cells = std::size_t{1} << 28;  ///< Cells of a grid.
inline constexpr int window_cells = 1 << 29;                     ///< How far a texture window may reach from cell 0.

}  // namespace limits
}  // namespace sightline
