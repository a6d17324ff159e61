#pragma once

#include "support/testing.hpp"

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

}  // namespace support
