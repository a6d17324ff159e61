#pragma once

#include <sightline/visibility/polygon.hpp>

#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Writes a polygon once round the viewer, as strokes and dark gaps by rising key, and joins them with radial edges.
template <typename T>
class PolygonWriter {
 public:
  /// Empties the polygon, and notes what it is being built from.
  PolygonWriter(VisibilityPolygon<T>& polygon, Status status, const View<T>& view, Revision revision) : out_(polygon) {
    out_.vertex_count_ = out_.slice_count_ = 0;
    out_.rays_.clear();
    if (view.filter.ignore.data() != out_.ignored_.data() || view.filter.ignore.size() != out_.ignored_.size()) {
      out_.ignored_.assign(view.filter.ignore.begin(), view.filter.ignore.end());
    }
    out_.view_ = status == Status::ok ? view : View<T>{};
    out_.view_.filter.ignore = {};
    out_.revision_ = revision;
    out_.status_ = status;
  }

  std::vector<RaySample<T>>& rays() { return out_.rays_; }

  /// An edge that faces the viewer, starting at `key`. It lies on the line through `limit`, but for rounding.
  void stroke(double key, Vec2<T> from, Vec2<T> to, Edge edge, const Segment<T>& limit) {
    const bool is_first = slice_count_ == 0;
    add_slice(key, limit);
    const bool is_joined = is_first || is_same_point(pen_, from);
    if (!is_float<T> && is_joined && !is_first) from = pen_;
    write_if(!is_joined, pen_, {radial_});
    ends_with_edge_ = !is_same_point(from, to);
    write_if(ends_with_edge_, from, edge);
    if (is_first) opens_with_edge_ = ends_with_edge_;
    pen_ = to;
    radial_ = EdgeKind::shadow;
  }

  void chord(double key, Vec2<T> from, Vec2<T> to, Edge edge) { stroke(key, from, to, edge, {from, to}); }

  /// The region pinches to the viewer from `key` on, by an edge of kind `inward`, and leaves by one of kind `outward`.
  void gap(double key, EdgeKind inward, EdgeKind outward) {
    const Vec2<T> viewer = flushed(out_.origin());
    const bool is_first = slice_count_ == 0;
    add_slice(key, {viewer, viewer});
    if (is_first) closing_ = inward;
    write_if(!is_first && pen_ != viewer, pen_, {inward});
    pen_ = viewer;
    radial_ = outward;
  }

  /// `joins_up` says that one wall is nearest on both sides of the seam, which may merely have cut an edge in two.
  void finish(bool joins_up) {
    if (vertex_count_ == 0) return;
    const Slice<T> first_slice = out_.slices_[0];
    add_slice(first_slice.key + last_key, first_slice.limit);
    const Vec2<T> opening = out_.vertices_[0];
    const Edge first_edge = out_.edges_[0];
    write_if(!is_same_point(pen_, opening), pen_, {radial_ == EdgeKind::shadow ? closing_ : radial_});
    // An arc, or a stroke that rounded to nothing, leaves a true corner at the seam.
    const bool is_straight = opens_with_edge_ && ends_with_edge_ && first_edge == out_.edges_[vertex_count_ - 1] &&
                             first_edge.kind != EdgeKind::range;
    write_if(!joins_up || !is_straight, opening, first_edge);
    out_.vertex_count_ = vertex_count_;
    out_.slice_count_ = slice_count_;
  }

 private:
  /// Each slice comes with room for two vertices.
  void add_slice(double key, const Segment<T>& limit) {
    if (slice_count_ == slice_room_) grow();
    slices_[slice_count_++] = {key, limit};
  }

  SIGHTLINE_DETAIL_NOINLINE void grow() {
    if (slice_count_ == out_.slices_.size()) {
      out_.slices_.resize(2 * slice_count_ + 32);
      out_.vertices_.resize(2 * out_.slices_.size());
      out_.edges_.resize(2 * out_.slices_.size());
    }
    slice_room_ = out_.slices_.size();
    slices_ = out_.slices_.data();
    vertices_ = out_.vertices_.data();
    edges_ = out_.edges_.data();
  }

  /// Whether a shadow follows a wall is a coin toss, so this writes in any case and does not branch.
  void write_if(bool is_wanted, Vec2<T> vertex, Edge edge) {
    vertices_[vertex_count_] = vertex;
    edges_[vertex_count_].kind = edge.kind;
    edges_[vertex_count_].body = edge.body;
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
  std::size_t vertex_count_ = 0;
  std::size_t slice_count_ = 0;
  Vec2<T> pen_{0, 0};                    ///< Where the outline has got to. It is not yet written.
  EdgeKind radial_ = EdgeKind::shadow;   ///< The kind of edge that would leave the pen.
  EdgeKind closing_ = EdgeKind::shadow;  ///< The kind of edge that would lead to the first vertex.
  bool opens_with_edge_ = false;
  bool ends_with_edge_ = false;
};

}  // namespace sightline::detail
