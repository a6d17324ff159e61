#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/sides.hpp>

#include <array>
#include <span>

namespace sightline::detail {

/// A convex part of a band, as a row of the corners in `Patches`.
struct Patch {
  Index first = 0;
  Index count = 0;
};

/// The side of one of a band's mitres that the band is on.
template <typename T>
Side within_end(const Band<T>& band, std::size_t end) {
  const Pair mitre = Pair::of(band.mitres[end]);
  return end == 0 ? Side::through(Pair::of(band.from), mitre) : Side::through(Pair::of(band.to), Pair::all(0) - mitre);
}

/// The corners of all the patches of a light.
class Patches {
 public:
  void clear() { corners_.clear(); }

  /// It is good until the next patch is made.
  std::span<const Real2> outline(Patch patch) const { return {&corners_[patch.first], patch.count}; }

  Patch add(std::span<const Real2> outline) {
    const Patch added{static_cast<Index>(corners_.size()), static_cast<Index>(outline.size())};
    Real2* next = corners_.extend(outline.size());
    for (const Real2& corner : outline) *next++ = corner;
    return added;
  }

  /// The whole of a band, which ends early if its mitres meet.
  template <typename T>
  Patch add(const Band<T>& band, double depth) {
    const auto first = static_cast<Index>(corners_.size());
    Real2* const corners = corners_.extend(4);
    corners[0] = band.from;
    band.tip(0, depth).store(corners[1]);
    band.tip(1, depth).store(corners[2]);
    corners[3] = band.to;
    if (band.has_back(depth)) return {first, 4};
    band.tip(0, lesser(depth, band.length / (band.leans[0] - band.leans[1]))).store(corners[1]);
    corners[2] = band.to;
    return {first, 3};
  }

  /// The part of a patch that is inside, and the part that is not. A corner within `slack` of the line goes to both,
  /// and a patch with under three corners is nothing.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::array<Patch, 2> split(Patch patch, const Side& given,
                                                                            double slack) {
    if (patch.count < 3) return {};
    const auto first = static_cast<Index>(corners_.size());
    const Index room = 2 * patch.count;
    Real2* const inside = corners_.extend(2 * std::size_t{room});
    Real2* const outside = inside + room;
    const Side side = given;
    const Pair margins = Pair::all(taxicab(side.along) * slack);
    std::size_t inner = 0;
    std::size_t outer = 0;
    const std::span<const Real2> corners = outline(patch);
    Pair from = Pair::of(corners.back());
    Pair before = side.heights_of(from);
    unsigned was = above(before, margins);
    for (const Real2& corner : corners) {
      const Pair to = Pair::of(corner);
      const Pair after = side.heights_of(to);
      const unsigned is = above(after, margins);
      if ((was | is) == 3) {
        // Under -ffast-math the lanes may round differently, and two shares would take the point off its edge.
        const Pair crossing = from + (to - from) * (before.first() / (before - after).first());
        crossing.store(inside[inner++]);
        crossing.store(outside[outer++]);
      }
      to.store(inside[inner]);
      to.store(outside[outer]);
      inner += std::size_t{is != 2};
      outer += std::size_t{is != 1};
      from = to;
      before = after;
      was = is;
    }
    return {{{first, static_cast<Index>(inner)}, {first + room, static_cast<Index>(outer)}}};
  }

  /// Forgets the patches that were made since a mark.
  std::size_t mark() const { return corners_.size(); }
  void retract_to(std::size_t mark) { corners_.retract(corners_.size() - mark); }

 private:
  Scratch<Real2> corners_;
};

}  // namespace sightline::detail
