#pragma once

#include "support/testing.hpp"

#include <cmath>

namespace support {

/// The average of 200 point lights, spread evenly over a disc.
template <typename T>
double average_at(const sl::Scene<T>& scene, sl::Vec2<T> center, double radius, sl::Vec2<T> point) {
  int seen = 0;
  for (int i = 0; i < 200; ++i) {
    seen += int{sl::line_of_sight(
        scene, center + sl::Vec2<T>(levels::polar(radius * std::sqrt((i + 0.5) / 200), 2.399963 * i)), point)};
  }
  return seen / 200.0;
}

}  // namespace support
