#pragma once

#include <sightline/visibility/polygon.hpp>

#include <vector>

namespace sightline::detail {

/// Writes a polygon once round the viewer, as strokes and dark gaps by rising key, and joins them with radial edges.
template <typename T>
class PolygonWriter {
 public:
  /// Empties the polygon, and notes what it is being built from.
  PolygonWriter(VisibilityPolygon<T>& polygon, Status status, const View<T>& view, Revision revision) : out_(polygon) {
    out_.vertices_.clear();
    out_.edges_.clear();
    out_.slices_.clear();
    out_.rays_.clear();
    out_.ignored_.assign(view.filter.ignore.begin(), view.filter.ignore.end());
    out_.view_ = status == Status::ok ? view : View<T>{};
    out_.view_.filter.ignore = {};
    out_.revision_ = revision;
    out_.status_ = status;
  }

  std::vector<RaySample<T>>& rays() { return out_.rays_; }

  /// An edge that faces the viewer, starting at `key`. It lies on the line through `limit`, but for rounding.
  SIGHTLINE_DETAIL_INLINE void stroke(double key, Vec2<T> from, Vec2<T> to, Edge edge, const Segment<T>& limit) {
    if (pen_ != from && !out_.slices_.empty()) write(pen_, {radial_});
    out_.slices_.push_back({key, limit});
    if (from != to) write(from, edge);
    pen_ = to;
    radial_ = EdgeKind::shadow;
  }

  void chord(double key, Vec2<T> from, Vec2<T> to, Edge edge) { stroke(key, from, to, edge, {from, to}); }

  /// The region pinches to the viewer from `key` on, by an edge of kind `inward`, and leaves by one of kind `outward`.
  void gap(double key, EdgeKind inward, EdgeKind outward) {
    const Vec2<T> viewer = flushed(out_.origin());
    if (out_.slices_.empty()) {
      closing_ = inward;
    } else if (pen_ != viewer) {
      write(pen_, {inward});
    }
    out_.slices_.push_back({key, {viewer, viewer}});
    pen_ = viewer;
    radial_ = outward;
  }

  /// `joins_up` says that the first and last strokes lie on one wall, which the seam merely cuts in two.
  void finish(bool joins_up) {
    if (out_.vertices_.empty()) return;
    const Vec2<T> opening = out_.vertices_.front();
    const Edge first_edge = out_.edges_.front();
    if (pen_ != opening) write(pen_, {radial_ == EdgeKind::shadow ? closing_ : radial_});
    if (!joins_up || !is_straight_through(opening, first_edge)) write(opening, first_edge);
    out_.slices_.push_back({out_.slices_.front().key + last_key, out_.slices_.front().limit});
  }

 private:
  SIGHTLINE_DETAIL_INLINE void write(Vec2<T> vertex, Edge edge) {
    out_.vertices_.push_back(vertex);
    out_.edges_.push_back(edge);
  }

  /// Either stroke may have rounded to nothing, which leaves a true corner at the seam.
  bool is_straight_through(Vec2<T> opening, Edge first_edge) const {
    const Segment<T>& wall = out_.slices_.front().limit;
    return pen_ == opening && opening != wall.a && opening != wall.b && out_.edges_.back() == first_edge;
  }

  VisibilityPolygon<T>& out_;
  Vec2<T> pen_{0, 0};                    ///< Where the outline has got to. It is not yet written.
  EdgeKind radial_ = EdgeKind::shadow;   ///< The kind of edge that would leave the pen.
  EdgeKind closing_ = EdgeKind::shadow;  ///< The kind of edge that would lead to the first vertex.
};

}  // namespace sightline::detail
