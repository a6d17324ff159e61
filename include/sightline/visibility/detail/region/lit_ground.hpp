#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/visibility/detail/region/light_frame.hpp>
#include <sightline/visibility/detail/slices.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace sightline::detail {

/// The shape of a region before it is rounded. It goes on past a lamp's range.
struct LitGround {
  struct Point {
    Real2 offset;  ///< From the origin of the `LightFrame`.
    Place place;
  };

  /// A trapezoid. Its corners run counter-clockwise, from the near end of its first side.
  struct Piece {
    std::array<double, 2> keys;
    std::array<Index, 4> corners;
    std::array<Index, 2> sources;  ///< Of its near edge and its far one. Edges with one source are on one line.
  };

  /// In rows: those at one key follow one another, by rising depth. So a side of a piece is a stretch of a row, and has
  /// the corners of its neighbours in it.
  Scratch<Point> points;
  Scratch<Piece> pieces;
  Scratch<std::array<Index, 2>> rays;  ///< The rest of the outline, which runs along rows with the light on its left.
  Scratch<std::array<Real2, 2>> hairlines;  ///< Where there may be light or shadow that is too thin to have a piece.

  void clear() {
    points.clear();
    pieces.clear();
    rays.clear();
    hairlines.clear();
  }

  std::array<Real2, 4> corners_of(const Piece& piece) const {
    const auto [a, b, c, d] = piece.corners;
    return {points[a].offset, points[b].offset, points[c].offset, points[d].offset};
  }

  /// Twice the area that it shares with a triangle, within a range of `center`. It is negative if the triangle runs
  /// clockwise.
  double twice_area_in(std::array<Real2, 3> triangle, Real2 center, double range) const {
    const int way = sign(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
    if (way < 0) std::swap(triangle[1], triangle[2]);
    std::array<HalfPlane, 3> sides;
    for (std::size_t i = 0; i < 3; ++i) sides[i] = {triangle[i], triangle[(i + 1) % 3] - triangle[i]};
    double area = 0;
    for (const Piece& piece : pieces.items().first(way == 0 ? 0 : pieces.items().size())) {
      const auto corners = corners_of(piece);
      if (lines_through(corners, sides, 0) == left_out) continue;
      // Each cut may double the corners of a piece that rounding has left not quite convex.
      std::array<std::array<Real2, 32>, 4> parts;
      std::span<const Real2> part = corners;
      for (std::size_t i = 0; i < 3 && !part.empty(); ++i)
        part = std::span(parts[i]).first(split_convex(part, sides[i], 0, parts[i].data(), parts[3].data())[0]);
      for (std::size_t i = 0; i < part.size(); ++i)
        area += twice_area_within(range, part[i] - center, part[(i + 1) % part.size()] - center);
    }
    return unfused(way * area);
  }
};

/// Measures how much of a segment is on lit ground.
///
/// One that lies along the outline counts, so it is measured a hair to its left and a hair to its right. But a line
/// that just touches a top or a bottom is blocked, so one along the end of a shadow does not.
class LitShare {
 public:
  /// The segment has some length.
  LitShare(const LitGround& ground, const LightFrame& frame, Real2 a, Real2 b, double range)
      : ground_(ground), frame_(frame), along_(b - a) {
    const Real2 start = a - frame.origin();
    const double size = taxicab(start) + taxicab(along_) + unfused(taxicab(frame.origin()) / 256) +
                        (frame.is_lamp() ? 0 : frame.key_scale() / taxicab(frame.way_at(0)));
    hair_ = 0x1p-39 * size;
    const Real2 hair = left_of(unit(along_)) * hair_;
    starts_ = {start + hair, start - hair};
    dust_ = lesser(0x1p-29 * size / length(along_), 0.25);
    if (frame.is_lamp()) in_range_ = span_within(range, start, start + along_);
  }

  /// `is_shaded` tells whether its near edge, and its far one, belongs to the shadow beyond.
  void add(const LitGround::Piece& piece, std::array<bool, 2> is_shaded) { add(spans_in(piece, is_shaded)); }

  /// Of what has been added. Unless the segment is on a ray of the light, all that is lit is so on one side.
  double share() const { return without_dust<double>(greater(shares_[0], shares_[1]), dust_); }

  /// Of all the ground, for a segment on a ray, which may be lit on its left here and on its right there.
  template <typename IsShaded>
  double share_on_ray(const IsShaded& is_shaded) {
    double both = 0;
    for (const LitGround::Piece& piece : ground_.pieces.items()) {
      const auto spans = spans_in(piece, is_shaded(piece));
      add(spans);
      const Span left = spans[0];
      for (std::size_t i = 0; i < ground_.pieces.size() && !left.empty(); ++i) {
        const Span right = spans_in(ground_.pieces[i], is_shaded(ground_.pieces[i]))[1];
        both += greater(lesser(left.to, right.to) - greater(left.from, right.from), 0.0);
      }
    }
    return without_dust<double>(shares_[0] + shares_[1] - both, dust_);
  }

 private:
  void add(const std::array<Span, 2>& spans) {
    for (std::size_t side = 0; side < 2; ++side) shares_[side] += greater(spans[side].to - spans[side].from, 0.0);
  }

  /// On its left, and on its right.
  std::array<Span, 2> spans_in(const LitGround::Piece& piece, std::array<bool, 2> is_shaded) const {
    const auto corners = ground_.corners_of(piece);
    if (corners[1] == corners[2]) return {};
    const std::array<HalfPlane, 4> halves{{{corners[0], frame_.way_at(piece.keys[0])},
                                           {corners[3], frame_.way_at(piece.keys[1]) * -1},
                                           {corners[1], corners[2] - corners[1]},
                                           {corners[3], corners[0] - corners[3]}}};
    std::array<Span, 2> spans{in_range_, in_range_};
    for (std::size_t side = 0; side < 2; ++side) {
      Span& span = spans[side];
      for (std::size_t i = 0; i < 4 && !span.empty(); ++i) {
        const double inset = i >= 2 && is_shaded[3 - i] ? unfused(2 * hair_ * taxicab(halves[i].along)) : 0;
        const double height = halves[i].side(starts_[side]) - inset;
        const double rise = cross(halves[i].along, along_);
        if (rise > 0) span.from = greater(span.from, -height / rise);
        if (rise < 0) span.to = lesser(span.to, -height / rise);
        if (rise == 0 && height < 0) span = {};
      }
    }
    return spans;
  }

  const LitGround& ground_;
  const LightFrame& frame_;
  Real2 along_;
  std::array<Real2, 2> starts_;
  Span in_range_{0, 1};
  double hair_ = 0;
  double dust_ = 0;
  std::array<double, 2> shares_{};
};

}  // namespace sightline::detail
