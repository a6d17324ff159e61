#pragma once

#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/geometry/detail/scratch.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

namespace sightline::detail {

/// Some ground as convex pieces, from which convex regions can be taken.
class Pieces {
 public:
  /// Slivers no wider than `tolerance` are not cut off, and so are never kept.
  void start(double tolerance) {
    tolerance_ = tolerance;
    corners_.clear();
    pieces_.clear();
    first_ = 0;
  }

  bool empty() const { return pieces_.size() == first_; }

  /// Corners that are one point count once.
  void add(std::span<const Real2> outline) {
    Real2* const first = corners_.room_for(outline.size());
    Real2* next = first;
    Pair before = Pair::of(outline.back());
    for (const Real2& corner : outline) {
      const Pair point = Pair::of(corner);
      point.store(*next);
      next += std::size_t{taxicab(point - std::exchange(before, point)) > tolerance_};
    }
    keep(finish(static_cast<std::size_t>(next - first)));
  }

  /// Keeps what is in a half plane, and gives the rest to `others`.
  void cut(const HalfPlane& half, Pieces& others) {
    replace_each([&](Piece piece) {
      const auto [inside, outside] = split(piece, half);
      keep(inside);
      if (outside.count >= 3)
        std::copy_n(&corners_[outside.first], outside.count, others.corners_.room_for(outside.count));
      others.keep(others.finish(outside.count));
    });
  }

  /// Takes away what is in all the half planes. A piece that loses nothing stays whole.
  SIGHTLINE_DETAIL_HOT void take(std::span<const HalfPlane> region) {
    replace_each([&](Piece piece) {
      unsigned lines = lines_through(outline(piece), region, tolerance_);
      if (lines == left_out) return keep(piece);
      const std::size_t kept_before = pieces_.size();
      for (Piece rest = piece; lines != 0; lines &= lines - 1) {
        const auto [inside, outside] = split(rest, region[static_cast<std::size_t>(std::countr_zero(lines))]);
        if (inside.count < 3) return pieces_.retract(pieces_.size() - kept_before), keep(piece);
        keep(outside);
        rest = inside;
      }
    });
  }

  /// Calls `visit(outline)` for each piece.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const Piece piece : pieces_.items().subspan(first_)) visit(outline(piece));
  }

 private:
  struct Piece {
    Index first;
    Index count;
  };

  std::span<const Real2> outline(Piece piece) const { return {&corners_[piece.first], piece.count}; }

  void keep(Piece piece) {
    if (piece.count >= 3) *pieces_.extend(1) = piece;
  }

  /// For corners that have just been written.
  Piece finish(std::size_t count) {
    corners_.extend(count);
    return {static_cast<Index>(corners_.size() - count), static_cast<Index>(count)};
  }

  /// The part that is in a half plane, and the part that is not.
  std::array<Piece, 2> split(Piece piece, const HalfPlane& half) {
    const Index room = 2 * piece.count;
    const auto first = static_cast<Index>(corners_.size());
    Real2* const inside = corners_.extend(2 * std::size_t{room});
    const auto [inner, outer] = split_convex(outline(piece), half, tolerance_, inside, inside + room);
    return {{{first, inner}, {first + room, outer}}};
  }

  /// `replace(piece)` keeps what is left of it.
  template <typename Replace>
  void replace_each(const Replace& replace) {
    const std::size_t first = std::exchange(first_, pieces_.size());
    for (std::size_t i = first; i < first_; ++i) replace(pieces_[i]);
  }

  double tolerance_ = 0;
  Scratch<Real2> corners_;
  Scratch<Piece> pieces_;
  std::size_t first_ = 0;  ///< The pieces before it have been replaced.
};

}  // namespace sightline::detail
