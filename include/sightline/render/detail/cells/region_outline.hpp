#pragma once

#include <sightline/render/detail/cells/outlines.hpp>
#include <sightline/visibility/region.hpp>

#include <array>
#include <cstddef>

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
  bool contains(Vec2<T> point) const { return region_.contains(point); }

  double rounding() const {
    double farthest = magnitude(box_);
    for (const auto& caster : parts_.casters.walls) farthest = greater(farthest, magnitude(box_of<T>(caster.wall)));
    for (const auto& rim : parts_.casters.rims) farthest = greater(farthest, magnitude(box_of(rim.wall)));
    return (parts_.is_sunlit() ? rounding_in(box_) : rounding_of(parts_.hull, box_)) + unfused(0x1p-49 * farthest) +
           unfused(0x1p-39 * taxicab(Real2(box_.upper) - box_.lower));
  }

  template <typename Pen>
  void trace(Pen& pen) const {
    if (Pen::touches) {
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
  /// What is out of range is drawn in toward the lamp, onto the true arc. No side crosses an axis.
  template <typename Pen>
  void draw(Pen& pen, Real2 from, Real2 to) const {
    const auto place = [&](Real2 point) { return pen.place_of(origin_ + point); };
    const std::array is_out{squared(from) > squared(range_), squared(to) > squared(range_)};
    if (!is_out[0] && !is_out[1]) return pen.line(place(from), place(to));
    const Real2 start = place(is_out[0] ? unit(from) * range_ : from);
    const Real2 end = place(is_out[1] ? unit(to) * range_ : to);
    const Span span = span_within(range_, from, to);
    if (span.empty()) return pen.arc(start, end, place({}), range_);
    const Real2 entry = is_out[0] ? place(between(from, to, span.from)) : start;
    const Real2 exit = is_out[1] ? place(between(from, to, span.to)) : end;
    if (is_out[0]) pen.arc(start, entry, place({}), range_);
    pen.line(entry, exit);
    if (is_out[1]) pen.arc(exit, end, place({}), range_);
  }

  const VisibleRegion<T>& region_;
  const RegionParts<T>& parts_;
  Aabb<T> box_;
  Real2 origin_;
  double range_;
};

/// Calls `visit(shape)` with the simplest shape that is the region, if it has been built.
template <typename T, typename Visit>
void visit_outline(const VisibleRegion<T>& region, const Visit& visit) {
  const RegionParts<T>& parts = RegionAccess::parts(region);
  if (!parts.is_whole()) return;
  parts.is_sunlit() || !parts.casters.empty() ? visit(RegionOutline<T>(region)) : visit(PolygonOutline<T>{parts.hull});
}

}  // namespace sightline::detail
