#pragma once

#include <sightline/visibility/detail/region/lit_ground.hpp>
#include <sightline/visibility/detail/region/shade_sweep.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// Joins the trapezoids of a sweep into a `LitGround`.
class GroundJoiner {
 public:
  SIGHTLINE_DETAIL_NOINLINE void join(const LightFrame& frame, const ShadeSweep& sweep, std::span<const Doubt> doubts,
                                      LitGround& out) {
    frame_ = frame;
    trapezoids_ = sweep.trapezoids();
    out.clear();
    piece_of_.clear();
    for (const auto& [keys, depths, sources] : trapezoids_) {
      const bool is_hairline = ShadeSweep::is_point(frame, depths[0]) && ShadeSweep::is_point(frame, depths[1]);
      piece_of_.push_back(is_hairline ? none : static_cast<Index>(out.pieces.size()));
      if (!is_hairline) *out.pieces.extend(1) = {keys, {}, sources};
    }
    for (const auto& [from, to] : doubts) *out.hairlines.extend(1) = {frame.offset_of(from), frame.offset_of(to)};

    // A lamp's first row is its last.
    const auto sides = sweep.sides();
    const auto key_of = [&](Index side) { return trapezoids_[side / 2].keys[side % 2]; };
    std::size_t on_seam = 0;
    while (frame.is_lamp() && on_seam < sides.size() && key_of(sides[on_seam]) == 0) ++on_seam;
    for (std::size_t i = on_seam; i < sides.size() && (!frame.is_lamp() || key_of(sides[i]) < last_key);) {
      const double key = key_of(sides[i]);
      for (ends_.clear(); i < sides.size() && key_of(sides[i]) == key; ++i) add_ends(sides[i]);
      add_row(key, out);
    }
    ends_.clear();
    for (std::size_t i = 0; i < on_seam; ++i) add_ends(sides[i]);
    for (std::size_t i = sides.size(); frame.is_lamp() && i > 0 && key_of(sides[i - 1]) == last_key; --i)
      add_ends(sides[i - 1]);
    add_row(0, out);
  }

 private:
  /// An end of a side of a piece.
  struct End {
    double depth;
    Index corner;  ///< Four times the number of its piece, and which of the corners.
  };

  void add_ends(Index side) {
    const Index piece = piece_of_[side / 2];
    if (piece == none) return;
    const auto [nearer, further] = trapezoids_[side / 2].depths[side % 2];
    End* const ends = ends_.extend(2);
    ends[0] = {nearer, 4 * piece + (side % 2 == 0 ? 0 : 3)};
    ends[1] = {further, 4 * piece + (side % 2 == 0 ? 1 : 2)};
  }

  /// The outline runs along a ray wherever a piece starts and none ends, or the reverse.
  void add_row(double key, LitGround& out) {
    if (ends_.size() == 0) return;
    End* const first = &ends_[0];
    End* const past = first + ends_.size();
    std::sort(first, past, [](const End& a, const End& b) {
      return a.depth < b.depth || (a.depth == b.depth && a.corner < b.corner);
    });
    int starting = 0;
    for (const End* end = first; end != past; ++end) {
      if (end == first || !ShadeSweep::is_point(frame_, {end[-1].depth, end->depth})) {
        const auto point = static_cast<Index>(out.points.size());
        *out.points.extend(1) = {frame_.offset_of({key, end->depth}), {key, end->depth}};
        for (int i = 0; i < starting; ++i) *out.rays.extend(1) = {point - 1, point};
        for (int i = 0; i > starting; --i) *out.rays.extend(1) = {point, point - 1};
      }
      out.pieces[end->corner / 4].corners[end->corner % 4] = static_cast<Index>(out.points.size() - 1);
      starting += end->corner % 2 == 0 ? 1 : -1;
    }
  }

  LightFrame frame_;
  std::span<const Trapezoid> trapezoids_;
  std::vector<Index> piece_of_;  ///< For each trapezoid, or `none`.
  Scratch<End> ends_;
};

}  // namespace sightline::detail
