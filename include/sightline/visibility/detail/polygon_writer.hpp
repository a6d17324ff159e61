#pragma once

#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/polygon.hpp>

#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Writes a polygon once round the viewer: its region as slices, and its outline as strokes and dark gaps, which it
/// joins with radial edges. The polygon is empty, and current for no scene, until `finish`.
template <typename T>
class PolygonWriter {
 public:
  /// Empties the polygon, and notes what it is being built from.
  PolygonWriter(VisibilityPolygon<T>& polygon, Status status, const View<T>& view) : out_(polygon) {
    out_.vertex_count_ = out_.slices_.count = 0;
    out_.rays_.clear();
    out_.revision_ = {};
    out_.view_ = status == Status::ok ? view : View<T>{};
    out_.view_.filter.ignore = {};
    out_.status_ = status;
    out_.ignored_.assign(view.filter.ignore);
  }

  std::vector<RaySample<T>>& rays() { return out_.rays_; }

  /// Starts a region that ends at `range`. Its slices take their directions from the viewpoint that is returned.
  Viewpoint<T>& begin(const CheckedView<T>& checked, double range) {
    out_.slices_.range = range;
    out_.slices_.viewpoint.reset(checked.origin, checked.bounds);
    return out_.slices_.viewpoint;
  }

  void slice(const Direction<T>& start, const Segment<T>& limit) {
    if (slice_count_ == slice_room_) grow_slices();
    slices_[slice_count_++] = {start, limit};
  }

  /// An edge that faces the viewer.
  void stroke(Vec2<T> from, Vec2<T> to, Edge edge) {
    make_room();
    const bool is_joined = is_first_ || is_same_point(pen_, from);
    if (!is_float<T> && is_joined && !is_first_) from = pen_;
    write_if(!is_joined, pen_, {radial_});
    ends_with_edge_ = !is_same_point(from, to);
    write_if(ends_with_edge_, from, edge);
    if (is_first_) opens_with_edge_ = ends_with_edge_;
    is_first_ = false;
    pen_ = to;
    radial_ = EdgeKind::shadow;
  }

  /// The outline pinches to the viewer by an edge of kind `inward`, and leaves by one of kind `outward`.
  void gap(EdgeKind inward, EdgeKind outward) {
    make_room();
    const Vec2<T> viewer = flushed(out_.origin());
    if (is_first_) closing_ = inward;
    write_if(!is_first_ && pen_ != viewer, pen_, {inward});
    is_first_ = false;
    pen_ = viewer;
    radial_ = outward;
  }

  /// `joins_up` says that one wall is nearest on both sides of the seam, which may merely have cut an edge in two.
  void finish(bool joins_up, Revision revision) {
    if (slice_count_ > 0) slice(Viewpoint<T>::last(), {});
    if (vertex_count_ > 0) close_outline(joins_up);
    out_.vertex_count_ = vertex_count_;
    out_.slices_.count = slice_count_;
    out_.revision_ = revision;
  }

 private:
  void close_outline(bool joins_up) {
    make_room();
    const Vec2<T> opening = out_.vertices_[0];
    const Edge first_edge = out_.edges_[0];
    write_if(!is_same_point(pen_, opening), pen_, {radial_ == EdgeKind::shadow ? closing_ : radial_});
    // An arc, or a stroke that rounded to nothing, leaves a true corner at the seam.
    const bool is_straight = opens_with_edge_ && ends_with_edge_ && first_edge == out_.edges_[vertex_count_ - 1] &&
                             first_edge.kind != EdgeKind::range;
    write_if(!joins_up || !is_straight, opening, first_edge);
  }

  /// For two more vertices.
  void make_room() {
    if (vertex_count_ + 2 > vertex_room_) grow_outline();
  }

  SIGHTLINE_DETAIL_NOINLINE void grow_outline() {
    if (vertex_count_ + 2 > lesser(out_.vertices_.size(), out_.edges_.size())) {
      out_.vertices_.resize(2 * vertex_count_ + 64);
      out_.edges_.resize(out_.vertices_.size());
    }
    vertex_room_ = lesser(out_.vertices_.size(), out_.edges_.size());
    vertices_ = out_.vertices_.data();
    edges_ = out_.edges_.data();
  }

  SIGHTLINE_DETAIL_NOINLINE void grow_slices() {
    std::vector<Slice<T>>& items = out_.slices_.items;
    if (slice_count_ == items.size()) items.resize(2 * slice_count_ + 32);
    slice_room_ = items.size();
    slices_ = items.data();
  }

  /// Whether a shadow follows a wall is a coin toss, so this writes in any case and does not branch.
  void write_if(bool is_wanted, Vec2<T> vertex, Edge edge) {
    vertices_[vertex_count_] = vertex;
    edges_[vertex_count_].kind = edge.kind;
    edges_[vertex_count_].body = edge.body;
    edges_[vertex_count_].part = edge.part;
    edges_[vertex_count_].wall = edge.wall;
    vertex_count_ += std::size_t{is_wanted};
  }

  /// Two ways of working out one point may differ in a double's last place. Rounding to float hides that, except in a
  /// coordinate that should be zero.
  static bool is_same_point(Vec2<T> a, Vec2<T> b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y) <=
           (std::abs(a.x) + std::abs(a.y)) * T(is_float<T> ? 0x1p-40 : 0x1p-51);
  }

  VisibilityPolygon<T>& out_;
  Slice<T>* slices_ = nullptr;
  Vec2<T>* vertices_ = nullptr;
  Edge* edges_ = nullptr;
  std::size_t slice_room_ = 0;
  std::size_t vertex_room_ = 0;
  std::size_t vertex_count_ = 0;
  std::size_t slice_count_ = 0;
  Vec2<T> pen_{0, 0};                    ///< Where the outline has got to. It is not yet written.
  EdgeKind radial_ = EdgeKind::shadow;   ///< The kind of edge that would leave the pen.
  EdgeKind closing_ = EdgeKind::shadow;  ///< The kind of edge that would lead to the first vertex.
  bool is_first_ = true;
  bool opens_with_edge_ = false;
  bool ends_with_edge_ = false;
};

}  // namespace sightline::detail
