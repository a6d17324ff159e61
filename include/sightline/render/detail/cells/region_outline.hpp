#pragma once

#include <sightline/render/detail/cells/outlines.hpp>
#include <sightline/visibility/region.hpp>

#include <cstddef>
#include <utility>

namespace sightline::detail {

/// A region as a shape for the scanner, as those in `outlines.hpp` are. Only for the cells that it touches does it need
/// the region's rings.
template <typename T>
class RegionOutline {
 public:
  explicit RegionOutline(const VisibleRegion<T>& region)
      : region_(region),
        parts_(RegionAccess::parts(region)),
        box_(parts_.box()),
        origin_(parts_.casters.frame.origin()),
        range_(parts_.range()) {}

  const Aabb<T>& box() const { return box_; }
  bool contains(Vec2<T> point) const { return is_rings_ || region_.contains(point); }

  /// What its rounded rings hold.
  RegionOutline as_rings() const {
    RegionOutline rings = *this;
    rings.is_rings_ = true;
    return rings;
  }

  double rounding() const {
    double farthest = magnitude(box_);
    for (const auto& caster : parts_.casters.walls) farthest = greater(farthest, magnitude(box_of<T>(caster.wall)));
    for (const auto& rim : parts_.casters.rims) farthest = greater(farthest, magnitude(box_of(rim.wall)));
    return (parts_.is_sunlit() ? rounding_in(box_) : rounding_of(parts_.hull, box_)) + unfused(0x1p-49 * farthest) +
           unfused(0x1p-39 * taxicab(Real2(box_.upper) - box_.lower));
  }

  template <typename Pen>
  void trace(Pen& pen) const {
    if (Pen::touches || is_rings_) {
      for (std::size_t i = 0; i < region_.ring_count(); ++i) pen.ring(region_.ring(i));
      return;
    }
    const LitGround& ground = parts_.ground;
    for (const LitGround::Piece& piece : ground.pieces.items()) {
      const auto corners = ground.corners_of(piece);
      draw(pen, corners[1], corners[2]);
      if (corners[3] != corners[0]) draw(pen, corners[3], corners[0]);
    }
    for (const auto& [from, to] : ground.rays.items()) draw(pen, ground.points[from].offset, ground.points[to].offset);
    for (const auto& [from, to] : ground.hairlines.items()) draw(pen, from, to), draw(pen, from, to);
    // The viewer itself may be seen with nothing about it, and a side of the sun's box with nothing inside it.
    if (!parts_.is_sunlit()) return draw(pen, {}, {});
    for (int pass = 0; pass < 2; ++pass) BoxOutline<T>{box_}.trace(pen);
  }

 private:
  /// A corner's place, and whether it is out of range. Its two sides must get the same bits, even with -ffast-math.
  template <typename Pen>
  SIGHTLINE_DETAIL_NOINLINE std::pair<Real2, bool> end_at(const Pen& pen, Real2 corner) const {
    const bool is_out = squared(corner) > squared(range_);
    return {pen.place_of(origin_ + (is_out ? unit(corner) * range_ : corner)), is_out};
  }

  /// What is out of range is drawn in toward the lamp, onto the true arc. No side crosses an axis.
  template <typename Pen>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void draw(Pen& pen, Real2 from, Real2 to) const {
    const auto place = [&](Real2 point) { return pen.place_of(origin_ + point); };
    const auto [start, starts_out] = end_at(pen, from);
    const auto [end, ends_out] = end_at(pen, to);
    if (!starts_out && !ends_out) return pen.line(start, end);
    const Span span = span_within(range_, from, to);
    if (span.empty()) return pen.arc(start, end, place({}), range_);
    const Real2 entry = starts_out ? place(between(from, to, span.from)) : start;
    const Real2 exit = ends_out ? place(between(from, to, span.to)) : end;
    if (starts_out) pen.arc(start, entry, place({}), range_);
    pen.line(entry, exit);
    if (ends_out) pen.arc(exit, end, place({}), range_);
  }

  const VisibleRegion<T>& region_;
  const RegionParts<T>& parts_;
  Aabb<T> box_;
  Real2 origin_;
  double range_;
  bool is_rings_ = false;
};

/// Calls `visit(shape)` with the simplest shape that is the region, if it has been built.
template <typename T, typename Visit>
void visit_outline(const VisibleRegion<T>& region, const Visit& visit) {
  const RegionParts<T>& parts = RegionAccess::parts(region);
  if (!parts.is_whole()) return;
  parts.is_sunlit() || !parts.casters.empty() ? visit(RegionOutline<T>(region)) : visit(PolygonOutline<T>{parts.hull});
}

}  // namespace sightline::detail
