#pragma once

#include <sightline/geometry/detail/box_row.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/pieces.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace sightline::detail {

/// Shares out the ground that several bands cover, so that each point is lit once.
///
/// A band's middle is the part between its mitres, and its flanks are what a mitre that leans inward cuts off. Ground
/// in several middles goes to the nearest face. A flank keeps only what is in no middle, and in no earlier band. Mostly
/// a neighbour's middle covers all of it, but it stays lit where that is short or is ended by a notch.
///
///        +-----------+     The dots are the middle of the upper face. Its flank, below the mitre,
///        | ` . . . . |     lies in the middle of the face on the left.
///        |   ` . . . |
///        |     +-----+
///
/// If flanks went to the nearest face too, those that cross in a round pillar would cut each other into a mass of
/// slivers.
template <typename T>
class Overlaps {
 public:
  /// Calls `write(band, outline)` for each convex piece that a band keeps.
  template <typename Write>
  void share_out(std::span<const Band> bands, std::span<const Patch> patches, BoxRow<T>& boxes, double depth,
                 const Write& write) {
    depth_ = depth;
    bands_ = bands;
    patches_ = patches;
    find_rivals(boxes);
    for (Index i = 0; i < bands.size(); ++i) {
      const Band& band = bands[i];
      const auto write_own = [&](std::span<const Real2> outline) { write(band, outline); };
      if (band.is_whole && last_links_[i] == none) {
        write_own(band.outline(depth));
      } else if (band.is_lit()) {
        cut(i);
        middle_.for_each(write_own);
        flanks_.for_each(write_own);
      }
    }
  }

 private:
  /// One entry of a band's list of the others that may overlap it.
  struct Link {
    Index rival;
    Index earlier;
  };

  /// They are good until the next call.
  std::span<const Patch> patches_of(const Band& band) {
    if (!band.is_whole) return patches_.subspan(band.first_patch, band.patch_count);
    return {&(whole_ = Patch::whole(band, depth_)), 1};
  }

  SIGHTLINE_DETAIL_NOINLINE void find_rivals(BoxRow<T>& boxes) {
    links_.clear();
    last_links_.assign(bands_.size(), none);
    const auto link = [&](Index own, Index rival) {
      *links_.extend(1) = {rival, last_links_[own]};
      last_links_[own] = static_cast<Index>(links_.size() - 1);
    };
    boxes.all_pairs([&](Index i, Index j) {
      if (bands_[i].is_lit() && bands_[j].is_lit() && !are_apart(i, j)) link(i, j), link(j, i);
      return true;
    });
  }

  /// Bands that both end at their mitre only touch. Others are apart if one has the other past a side.
  bool are_apart(Index i, Index j) const {
    const auto ends_at_mitre = [&](Index first, Index second) {
      return bands_[first].next == second && bands_[first].sides[1] == bands_[first].leans[1] &&
             bands_[second].sides[0] == bands_[second].leans[0];
    };
    return ends_at_mitre(i, j) || ends_at_mitre(j, i) || keeps_out(bands_[i], bands_[j]) ||
           keeps_out(bands_[j], bands_[i]);
  }

  bool keeps_out(const Band& band, const Band& other) const {
    const Pair margin = Pair::all(band.thinnest<T>());
    const Pair ahead = Pair::of(other.sides[0], other.sides[1]) * depth_;
    const Pair face_x = Pair::of(other.from.x, other.to.x);
    const Pair face_y = Pair::of(other.from.y, other.to.y);
    const Pair back_x = face_x + ahead * other.along.x + Pair::all(depth_) * other.along.y;
    const Pair back_y = face_y + ahead * other.along.y - Pair::all(depth_) * other.along.x;
    const auto reach_of = [&](const std::array<Pair, 2>& places) {
      return band.reach_within(places[0], places[1], depth_);
    };
    const std::array<Pair, 2> face = reach_of(band.places_of(face_x, face_y));
    const std::array<Pair, 2> back = reach_of(band.places_of(back_x, back_y));
    return above(lowest(highest(face[0], back[0]), highest(face[1], back[1])), margin) != 3;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void cut(Index number) {
    const Band& band = bands_[number];
    SIGHTLINE_ASSERT(band.sides[0] <= band.leans[0] && band.leans[1] <= band.sides[1]);
    middle_.start(band.thinnest<T>());
    flanks_.start(band.thinnest<T>());
    for (const Patch& patch : patches_of(band)) middle_.add(patch.corners);
    if (band.leans[0] > band.sides[0]) middle_.cut(band.within_mitre(0), flanks_);
    if (band.leans[1] < band.sides[1]) middle_.cut(band.within_mitre(1), flanks_);

    // Neighbours take the most, so with them first the pieces stay few.
    rivals_.clear();
    for (Index link = last_links_[number]; link != none; link = links_[link].earlier)
      rivals_.push_back(links_[link].rival);
    const auto order = [&](Index rival) {
      return 2 * (greater(rival, number) - lesser(rival, number)) + Index{rival > number};
    };
    std::sort(rivals_.begin(), rivals_.end(), [&](Index p, Index q) { return order(p) < order(q); });

    for (const Index other : rivals_) {
      const Band& rival = bands_[other];
      const bool is_mitred = band.next == other || rival.next == number;
      if (is_mitred && flanks_.empty()) continue;
      // The sides of the rival's middle come first, since they leave the least to cut.
      claim_[1] = rival.within_mitre(0);
      claim_[2] = rival.within_mitre(1);
      claim_[6] = {rival.to, rival.along * -1};
      const std::size_t middle_sides = is_mitred ? 0 : add_nearer_side(band, rival, other < number, claim_[0]);
      for (const Patch& patch : patches_of(rival)) {
        std::copy(patch.sides.begin(), patch.sides.end(), &claim_[3]);
        if (!flanks_.empty()) flanks_.take(std::span(claim_).last(other < number ? 4 : 6));
        if (middle_sides > 0) middle_.take(std::span(claim_).last(middle_sides));
      }
    }
  }

  /// Writes the half plane in which a rival's face is nearer than a band's. Returns how many sides its claim then has:
  /// 7 with that one, 6 if it is nearer everywhere, and 0 if nowhere.
  static std::size_t add_nearer_side(const Band& band, const Band& rival, bool rival_wins_tie, HalfPlane& nearer) {
    // A point's depth behind the band, less that behind the rival, is cross(along, point) - level.
    const Real2 along = rival.along - band.along;
    const double level = cross(rival.along, rival.from) - cross(band.along, band.from);
    if (taxicab(along) > 0x1p-30) {
      nearer = {left_of(along) * (level / squared(along)), along};
      return 7;
    }
    return (std::abs(level) > band.tolerance + rival.tolerance ? level < 0 : rival_wins_tie) ? 6 : 0;
  }

  std::span<const Band> bands_;
  std::span<const Patch> patches_;
  double depth_ = 0;
  Patch whole_;
  std::array<HalfPlane, 7> claim_;
  Scratch<Link> links_;
  std::vector<Index> last_links_;
  std::vector<Index> rivals_;
  Pieces middle_;
  Pieces flanks_;
};

}  // namespace sightline::detail
