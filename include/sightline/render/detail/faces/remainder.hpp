#pragma once

#include <sightline/render/detail/faces/patches.hpp>

#include <bit>
#include <span>

namespace sightline::detail {

/// What is left of a band as convex regions are taken from it.
class Remainder {
 public:
  /// Nothing is cut that is no wider than `slack`.
  void start(double slack) {
    left_.clear();
    slack_ = slack;
  }

  void add(Patch patch) { *left_.extend(1) = patch; }

  /// Takes away what is inside all of the sides.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void take(std::span<const FourSides> region, Patches& patches) {
    // From the back, so that new patches and those moved into a gap are past.
    for (std::size_t i = left_.size(); i-- > 0;) {
      const std::size_t count = left_.size();
      if (carve(left_[i], region, patches)) {
        left_[i] = left_[left_.size() - 1];
        left_.retract(1);
      } else {
        left_.retract(left_.size() - count);
      }
    }
  }

  std::span<const Patch> patches() const { return left_.items(); }

 private:
  /// Adds the parts of a patch that are outside a region. Returns false, perhaps after adding some, if all of it is.
  bool carve(Patch rest, std::span<const FourSides> region, Patches& patches) {
    for (const FourSides& four : region) {
      for (unsigned cutting = 15; cutting != 0; cutting &= cutting - 1) {
        cutting = four.lines_through(patches.outline(rest), cutting, slack_);
        if (cutting == left_out) return false;
        if (cutting == 0) break;
        const auto [inside, outside] =
            patches.split(rest, four.sides[static_cast<Index>(std::countr_zero(cutting))], slack_);
        if (inside.count < 3) return false;
        if (outside.count >= 3) add(outside);
        rest = inside;
      }
    }
    return true;
  }

  Scratch<Patch> left_;
  double slack_ = 0;
};

}  // namespace sightline::detail
