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
    if (out_.slices_.empty()) {
      opens_with_edge_ = from != to;
    } else if (is_same_point(pen_, from)) {
      from = pen_;
    } else {
      write(pen_, {radial_});
    }
    out_.slices_.push_back({key, limit});
    ends_with_edge_ = from != to;
    if (ends_with_edge_) write(from, edge);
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

  /// `joins_up` says that one wall is nearest on both sides of the seam, which may merely have cut an edge in two.
  void finish(bool joins_up) {
    if (out_.vertices_.empty()) return;
    const Vec2<T> opening = out_.vertices_.front();
    const Edge first_edge = out_.edges_.front();
    if (!is_same_point(pen_, opening)) write(pen_, {radial_ == EdgeKind::shadow ? closing_ : radial_});
    // An arc, or a stroke that rounded to nothing, leaves a true corner at the seam.
    const bool is_straight = opens_with_edge_ && ends_with_edge_ && first_edge == out_.edges_.back() && first_edge.kind != EdgeKind::range;
    if (!joins_up || !is_straight) write(opening, first_edge);
    out_.slices_.push_back({out_.slices_.front().key + last_key, out_.slices_.front().limit});
  }

 private:
  SIGHTLINE_DETAIL_INLINE void write(Vec2<T> vertex, Edge edge) {
    out_.vertices_.push_back(vertex);
    out_.edges_.push_back(edge);
  }

  /// Two ways of working out one point may differ in a double's last place. Rounding to float hides that.
  static bool is_same_point(Vec2<T> a, Vec2<T> b) {
    return sizeof(T) == 4 ? a == b : taxicab(Real2(a) - b) <= 0x1p-51 * taxicab(a);
  }

  VisibilityPolygon<T>& out_;
  Vec2<T> pen_{0, 0};                    ///< Where the outline has got to. It is not yet written.
  EdgeKind radial_ = EdgeKind::shadow;   ///< The kind of edge that would leave the pen.
  EdgeKind closing_ = EdgeKind::shadow;  ///< The kind of edge that would lead to the first vertex.
  bool opens_with_edge_ = false;
  bool ends_with_edge_ = false;
};

}  // namespace sightline::detail
