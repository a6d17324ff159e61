#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>

#include <cstddef>
#include <span>

namespace sightline::detail {

/// Two bands, of which the second starts at the end of the first.
template <typename T>
struct Meeting {
  Band<T>* first = nullptr;
  Band<T>* second = nullptr;
};

/// Mitres each band to the next, where that starts at its end.
///
/// At a room's corner both grow to meet. At a solid's, each gives up a triangle to the other. If that would leave some
/// of a triangle unlit, they keep their square ends and overlap for now.
template <typename T>
class Mitres {
 public:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void join(std::span<Band<T>> bands, double depth) {
    cramped_.clear();
    bends_.clear();
    for (const auto& [first, second] : find_meetings(bands)) {
      const Corner corner(*first, *second);
      // A thick wall only allows for mitres with its own body.
      if (first->body != second->body) first->vicinity = second->vicinity = {};
      if (corner.is_sharp()) [[unlikely]] {
        // The two sides of one wall make no corner.
        if (corner.sine > 1e-6) shorten_mitre(*first, *second);
      } else if (corner.room_needed(depth) <= lesser(first->length, second->length) + unfused(first->slack / 4)) {
        corner.mitre(*first, *second);
      } else if (corner.cosine > -1e-6) {
        *cramped_.extend(1) = {first, second, corner};
        if (corner.cosine > gentle_cosine) *bends_.extend(1) = {first, second};
      }
    }
  }

  /// On stairs a band that is too short for a triangle passes it on, through a room's corner, to the band beyond. So
  /// they can be mitred too, once both are known to be clear.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void join_stairs(std::span<Band<T>> bands, double depth) {
    for (const Cramped& cramped : cramped_.items()) {
      Band<T>& first = *cramped.first;
      Band<T>& second = *cramped.second;
      const Band<T>& before = &first == &bands.front() ? bands.back() : *(&first - 1);
      const Band<T>& after = &second == &bands.back() ? bands.front() : *(&second + 1);
      const Corner& corner = cramped.corner;
      const auto takes = [&](const Band<T>& band, double outward_lean, const Band<T>& beyond, double room_beyond) {
        return corner.room_needed(depth) <= band.length + unfused(band.slack / 4) ||
               (outward_lean > 0 && outward_lean < longest_lean && room_beyond >= 0 && band.is_clear &&
                beyond.is_clear && band.length + unfused((outward_lean + corner.lean) * depth) >= 0);
      };
      if (takes(first, -first.leans[0], before, before.place_of(first.to + second.inward * depth).x) &&
          takes(second, second.leans[1], after, after.length - after.place_of(first.to + first.inward * depth).x))
        corner.mitre(first, second);
    }
  }

  /// The gentle corners that had no room for their mitres.
  std::span<const Meeting<T>> tight_bends() const { return bends_.items(); }

 private:
  /// A corner is gentle if it could be on a circle of 16 sides or more.
  static constexpr double gentle_cosine = 0.92;

  /// The turn from one band to the next, which is to the left at a room's corner.
  struct Corner {
    Corner() = default;
    Corner(const Band<T>& first, const Band<T>& second) {
      const Pair next = Pair::of(second.along);
      const Pair turn = sums(Pair::of(first.along) * next, Pair::of(first.inward) * (Pair::all(0) - next));
      cosine = turn.first();
      sine = turn.second();
      const Pair scale = Pair::all(1) / highest(Pair::all(1 + cosine), Pair::all(1e-3));
      lean = (turn * scale).second();
      shared = (Pair::of(first.inward) + Pair::of(second.inward)) * scale;
    }

    bool is_sharp() const { return 1 + cosine <= 2 / (1 + longest_lean * longest_lean); }

    /// How far along one band the triangle gets that it takes from the other. At a gentle corner it is a little more,
    /// so that the mitres of a circle never meet.
    double room_needed(double depth) const { return -depth * lesser(sine * (1 + unfused(cosine / 16)), lean); }

    void mitre(Band<T>& first, Band<T>& second) const {
      shared.store(first.mitres[1]);
      shared.store(second.mitres[0]);
      first.leans[1] = lean;
      second.leans[0] = -lean;
      first.is_mitred_to_next = true;
    }

    double cosine = 1;
    double sine = 0;
    double lean = 0;
    Pair shared{};
  };

  /// A corner that has no room for its mitre, but may be on stairs.
  struct Cramped {
    Band<T>* first = nullptr;
    Band<T>* second = nullptr;
    Corner corner;
  };

  /// Whether two bands meet is a coin toss, so those that do are listed with no branch.
  std::span<const Meeting<T>> find_meetings(std::span<Band<T>> bands) {
    Meeting<T>* const listed = meetings_.room_for(bands.size());
    std::size_t count = 0;
    Band<T>* first = &bands.back();
    for (Band<T>& second : bands) {
      listed[count] = {first, &second};
      count += std::size_t{4 * taxicab(Pair::of(first->to) - Pair::of(second.from)) <= first->slack};
      first = &second;
    }
    return {listed, count};
  }

  static void shorten_mitre(Band<T>& first, Band<T>& second) {
    first.lean(1, longest_lean);
    second.lean(0, -longest_lean);
    first.is_mitred_to_next = true;
  }

  Scratch<Meeting<T>> meetings_;
  Scratch<Meeting<T>> bends_;
  Scratch<Cramped> cramped_;
};

}  // namespace sightline::detail
