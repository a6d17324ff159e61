#pragma once

#include <sightline/geometry/detail/corridor.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace sightline::detail {

/// The walls that span the corridor of a ray, as a search of the tree comes across them.
template <typename T>
class SpanningWalls {
 public:
  // NOLINTNEXTLINE(*-member-init): clearing the list would show in the time of a ray.
  explicit SpanningWalls(const ExactRay& ray) : ray_(ray), corridor_(ray) {}

  /// Whether a wall surely spans it. One that ends in it is a close call.
  bool spans(const Segment<T>& wall) {
    if (corridor_.is_spanned_by(wall)) [[likely]] {
      return true;
    }
    is_close_call_ |= !corridor_.passes_by(wall);
    return false;
  }

  /// Notes a wall that spans it. Returns where the ray's line meets that.
  double add(const Segment<T>& wall) {
    const Impacts<T> impacts(ray_.origin, wall);
    const Pair crosses = impacts.slant_and_area(ray_);
    const Real2 met = (Pair::of(crosses.second(), impacts.taxicab_length()) / firsts(crosses, crosses)).real();
    is_close_call_ |= count_ == meetings_.size() || met.x == 0;
    if (!is_close_call_) meetings_[count_++] = {met.x, std::abs(met.y)};
    return met.x;
  }

  bool has_close_call() const { return is_close_call_; }

  /// Whether the line to the rounded point of a hit on one of the walls crosses just those others that the ray does.
  bool are_clear_of(const Impact<T>& impact) const {
    // A wall that it crosses otherwise is within the point's error of the hit. Twice that covers the error in each `t`.
    const double error = 2 * error_of(impact, ray_);
    std::size_t close = 0;
    for (std::size_t i = 0; i < count_; ++i)
      close += std::size_t{std::abs(meetings_[i].t - impact.t) <= error * meetings_[i].slope};
    return close <= 1 && !is_close_call_;
  }

 private:
  struct Meeting {
    double t;
    double slope;  ///< How far `t` moves at most if the wall moves by one unit.
  };

  const ExactRay& ray_;
  Corridor<T> corridor_;
  std::array<Meeting, 32> meetings_;  ///< Only the first `count_` are ever read.
  std::size_t count_ = 0;
  bool is_close_call_ = false;
};

}  // namespace sightline::detail
