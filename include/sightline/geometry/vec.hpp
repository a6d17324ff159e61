#pragma once

#include <glm/vec2.hpp>

namespace sightline {

/// A point or a direction. `T` is `float` or `double` throughout the library.
template <typename T>
using Vec2 = glm::vec<2, T>;

/// 2 pi: the field of view that sees all round.
template <typename T>
inline constexpr T full_turn = static_cast<T>(6.283185307179586476925L);

}  // namespace sightline
