#pragma once

#include <sightline/sightline.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace support {

/// Calls `visit(corners)` for each triangle of anything that can be drawn.
template <typename T, template <typename> typename Light, typename Visit>
void for_each_drawn(const Light<T>& light, const Visit& visit) {
  std::vector<sightline::LightVertex<T>> vertices;
  std::vector<std::size_t> indices;
  sightline::append_triangles(light, vertices, indices, [](const auto& vertex) { return vertex; });
  for (std::size_t i = 0; i < indices.size(); i += 3)
    visit(std::array{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
}

/// What additive blending draws at a point that is on no edge.
template <typename T>
struct Drawn {
  int count = 0;  ///< Of triangles, whichever way they wind.
  double coverage = 0;
  sightline::Vec2<T> normal{0, 0};
};

template <typename T, template <typename> typename Light>
Drawn<T> drawn_at(const Light<T>& light, sightline::Vec2<T> point) {
  Drawn<T> drawn;
  for_each_drawn(light, [&](const auto& corners) {
    std::array<double, 3> weights{};
    for (std::size_t k = 0; k < 3; ++k)
      weights[k] = sightline::detail::orient(corners[(k + 1) % 3].position, corners[(k + 2) % 3].position, point);
    if (weights[0] * weights[1] <= 0 || weights[0] * weights[2] <= 0) return;
    ++drawn.count;
    drawn.normal = corners[0].normal;
    for (std::size_t k = 0; k < 3; ++k)
      drawn.coverage += weights[k] * double{corners[k].coverage} / (weights[0] + weights[1] + weights[2]);
  });
  return drawn;
}

}  // namespace support
