#pragma once

#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/detail/pen.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// Writes a polygon once round the viewer: its region as slices, and its outline as strokes and dark gaps, which it
/// joins with radial edges. The polygon is empty, and current for no scene, until `finish`.
template <typename T>
class PolygonWriter {
 public:
  /// Empties the polygon, and notes what it is being built from.
  PolygonWriter(VisibilityPolygon<T>& polygon, Status status, const View<T>& view)
      : out_(polygon), pen_{out_.slices_.items.data(), out_.vertices_.data(), out_.edges_.data()} {
    out_.vertex_count_ = out_.ray_count_ = out_.slices_.count = 0;
    out_.stamp_.begin(status, view);
    find_ends();
  }

  std::span<RaySample<T>> rays(std::size_t count) {
    if (out_.rays_.size() < count) out_.rays_.resize(count);
    ray_count_ = count;
    return {out_.rays_.data(), count};
  }

  /// Starts a region that ends at `range`. Its slices take their directions from the viewpoint that is returned.
  Viewpoint<T>& begin(const CheckedView<T>& checked, double range) {
    extent_ = static_cast<T>(magnitude(checked.bounds));
    out_.slices_.range = range;
    out_.slices_.viewpoint.reset(checked.origin, checked.bounds);
    return out_.slices_.viewpoint;
  }

  /// The pen, with room for so many strokes and slices.
  Pen<T>& pen(std::size_t count) {
    const auto room = static_cast<std::ptrdiff_t>(count);
    if (slices_end_ - pen_.next_slice < room || vertices_end_ - pen_.next_vertex < 2 * room) [[unlikely]] {
      grow(count);
    }
    return pen_;
  }

  /// Whether the outline has got to just this point.
  bool is_at(const Vec2<T>& point) const { return vertex_count() > 0 && is_equal(pen_.next_vertex[-1], point); }

  void slice(const Direction<T>& start, const Segment<T>& limit) { pen(1).slice(start, limit); }
  void stroke(Vec2<T> from, Vec2<T> to, const Edge& edge) { pen(1).stroke(from, to, edge, is_at(from)); }

  /// The outline pinches to the viewer by an edge of kind `inward`, and leaves by one of kind `outward`.
  void gap(EdgeKind inward, EdgeKind outward) {
    const Vec2<T> viewer = flushed(out_.origin());
    starts_dark_ = starts_dark_ || vertex_count() == 0;
    (vertex_count() == 0 ? closing_ : pen_.next_edge[-1].kind) = inward;
    pen(1).vertex(viewer, {outward});
  }

  /// `joins_up` says that one wall is nearest on both sides of the seam, which may merely have cut an edge in two.
  void finish(bool joins_up, Revision revision) {
    if (slice_count() > 0) slice(Viewpoint<T>::last(), {});
    out_.vertex_count_ = vertex_count() > 0 ? close_outline(joins_up && !starts_dark_) : 0;
    out_.slices_.count = slice_count();
    out_.ray_count_ = ray_count_;
    out_.stamp_.finish(revision);
  }

 private:
  static constexpr T last_place = T(is_float<T> ? 0x1p-40 : 0x1p-51);

  std::size_t vertex_count() const { return static_cast<std::size_t>(pen_.next_vertex - out_.vertices_.data()); }
  std::size_t slice_count() const { return static_cast<std::size_t>(pen_.next_slice - out_.slices_.items.data()); }

  /// Leads back to the first vertex, and returns how many there then are.
  SIGHTLINE_DETAIL_NOINLINE std::size_t close_outline(bool joins_up) {
    pen(1);
    const Vec2<T>* const vertices = out_.vertices_.data();
    const Edge* const edges = out_.edges_.data();
    // A stroke that rounded to nothing leaves a true corner at the seam, and so does an arc.
    joins_up = joins_up && !is_same_point(vertices[0], vertices[1]);
    const Vec2<T> last_start = joins_up ? pen_.next_vertex[-2] : vertices[0];

    if (pen_.next_edge[-1].kind == EdgeKind::shadow) pen_.next_edge[-1].kind = closing_;
    if (!is_at(vertices[0])) pen_.vertex(vertices[0], {});
    const std::size_t count = may_have_repeats() ? drop_repeats() : vertex_count();
    if (count == 1) return 0;
    out_.vertices_[count - 1] = vertices[0];
    out_.edges_[count - 1] = edges[0];
    const bool is_straight = joins_up && is_same_point(vertices[count - 2], last_start) &&
                             edges[0] == edges[count - 2] && edges[0].kind != EdgeKind::range;
    return count - std::size_t{is_straight};
  }

  /// Looks at two edges at a time, and allows for the largest point within the bounds.
  bool may_have_repeats() const {
    using L = Lanes<T>;
    const Vec2<T>* point = out_.vertices_.data();
    L shortest = L::all(unlimited<T>);
    const Vec2<T>* const last = pen_.next_vertex - 1;
    for (const Vec2<T>* const end = point + (last - point) / 2 * 2; point != end; point += 2) {
      const L run = absolute(L::load(&point[1].x) - L::load(&point[0].x));
      shortest = lowest(run + swapped(run), shortest);
    }
    return lowest_lane(shortest) <= 4 * last_place * extent_ || (point != last && is_same_point(point[0], point[1]));
  }

  /// Takes out the edges that have no length. Returns how many vertices are left.
  SIGHTLINE_DETAIL_NOINLINE std::size_t drop_repeats() {
    std::size_t last = 0;
    for (std::size_t i = 1, count = vertex_count(); i < count; ++i) {
      if (!is_same_point(out_.vertices_[last], out_.vertices_[i])) out_.vertices_[++last] = out_.vertices_[i];
      out_.edges_[last] = out_.edges_[i];
    }
    return last + 1;
  }

  /// Two ways of working out one point may differ in a double's last place. Rounding to float hides that, except in a
  /// coordinate that should be zero.
  static bool is_same_point(Vec2<T> a, Vec2<T> b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y) <= (std::abs(a.x) + std::abs(a.y)) * last_place;
  }

  SIGHTLINE_DETAIL_COLD void grow(std::size_t count) {
    const std::size_t slices = slice_count();
    const std::size_t vertices = vertex_count();
    const auto fit = [](auto& items, std::size_t needed) {
      if (items.size() < needed) items.resize(needed + needed / 2 + 32);
      return items.data();
    };
    pen_ = {fit(out_.slices_.items, slices + count) + slices, fit(out_.vertices_, vertices + 2 * count) + vertices,
            fit(out_.edges_, vertices + 2 * count) + vertices};
    find_ends();
  }

  void find_ends() {
    slices_end_ = out_.slices_.items.data() + out_.slices_.items.size();
    vertices_end_ = out_.vertices_.data() + lesser(out_.vertices_.size(), out_.edges_.size());
  }

  VisibilityPolygon<T>& out_;
  Pen<T> pen_;
  const Slice<T>* slices_end_ = nullptr;
  const Vec2<T>* vertices_end_ = nullptr;
  std::size_t ray_count_ = 0;
  T extent_ = 0;
  EdgeKind closing_ = EdgeKind::shadow;  ///< The kind of edge that would lead to the first vertex.
  bool starts_dark_ = false;
};

/// Empties a polygon that cannot be built, and returns the cause.
template <typename T>
Status refuse(VisibilityPolygon<T>& polygon, Status cause, const View<T>& view) {
  return PolygonWriter<T>(polygon, cause, view), cause;
}

}  // namespace sightline::detail
