#pragma once

#include "levels/generate.hpp"

#include <sightline/sightline.hpp>

#ifdef SIGHTLINE_CATCH2_V3
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cmath>
#include <ostream>
#include <vector>

namespace sl = sightline;

/// A test case that runs with `TestType` as `float` and as `double`.
#define SIGHTLINE_TEST(name, tags) TEMPLATE_TEST_CASE(name, tags, float, double)

namespace sightline {
inline std::ostream& operator<<(std::ostream& out, Status status) { return out << to_string(status); }
}  // namespace sightline

namespace support {

/// Equal to any number within a margin.
struct About {
  double value;
  double margin;

  friend bool operator==(double actual, const About& expected) {
    return std::abs(actual - expected.value) <= expected.margin;
  }
  friend std::ostream& operator<<(std::ostream& out, const About& about) {
    return out << about.value << " +- " << about.margin;
  }
};

inline About about(double value, double margin = 1e-4) { return {value, margin}; }

template <typename T>
sl::Vec2<T> at(double x, double y) {
  return {static_cast<T>(x), static_cast<T>(y)};
}

/// A scene from -10 to 10 both ways, with a builder and a polygon.
template <typename T>
struct Yard {
  sl::Scene<T> scene{sl::detail::padded(sl::Aabb<T>{}, T{10})};
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;

  sl::BodyId add_box(sl::Vec2<T> lower, sl::Vec2<T> upper, const sl::BodyOptions& options = {}) {
    return *scene.add_polygon(levels::rectangle(lower, upper), options);
  }

  const sl::VisibilityPolygon<T>& look(const sl::View<T>& view = {}) {
    builder.exact(scene, view, seen);
    return seen;
  }
};

}  // namespace support

using support::about;
using support::at;
using support::Yard;
