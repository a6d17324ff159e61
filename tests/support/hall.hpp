#pragma once

#include "support/testing.hpp"

#include <algorithm>

namespace support {

/// A scene, and all that it takes to light its faces.
template <typename T>
struct Hall {
  sl::Scene<T> scene{{{-100, -100}, {200, 200}}};
  sl::VisibilityBuilder<T> builder{};
  sl::VisibilityPolygon<T> seen{};
  sl::LitFaces<T> faces{};

  double lit_area(const sl::View<T>& view, double depth) {
    builder.exact(scene, view, seen);
    REQUIRE(faces.build(scene, seen, static_cast<T>(depth)) == sl::Status::ok);
    return faces.area();
  }
};

/// Whether two lists of vertices are in just the same places.
template <typename Some, typename Others>
bool are_in_same_places(const Some& some, const Others& others) {
  return std::ranges::equal(some, others, [](const auto& a, const auto& b) { return a.position == b.position; });
}

}  // namespace support
