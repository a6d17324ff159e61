#pragma once

#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>
#include <sightline/visibility/detail/polygon_writer.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// Traces the pieces of a horizon that need no care: a body's wall that is wholly in range, between two corners.
///
/// Each end of such a piece is an end of its wall, or lies in the shadow of a nearer corner. That is a coin toss, so
/// the corner is written in either case, and those that cast shadows are moved onto their walls afterwards.
template <typename T>
class PlainTracer {
 public:
  using Piece = typename Horizon<T>::Piece;

  void start(const CheckedView<T>& checked, std::size_t piece_count) {
    if (shadows_.size() < 2 * piece_count) shadows_.resize(3 * piece_count);
    viewer_ = checked.origin;
    // The margin covers the four roundings of a squared distance, and the floor an underflow.
    is_ranged_ = checked.is_ranged;
    squared_range_ = static_cast<T>(unfused(squared(checked.radius) * (1 - 0x1p-20)) - 1e-30);
  }

  /// For a piece that has a wall.
  bool takes(const Piece& piece, const Piece& following) const {
    using L = Lanes<T>;
    const Wall<T>& wall = Wall<T>::of(piece.wall);
    const L ends = L::load(&wall.a.x) - L::of(viewer_, viewer_);
    return (piece.start.derived & following.start.derived) == none && !wall.has(Trait::border) &&
           (!is_ranged_ || above(ends * ends + swapped(ends * ends), L::all(squared_range_)) == 0);
  }

  /// Traces from a piece that it takes, up to one that it does not. Returns that, which is `end` at the latest.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT const Piece* trace(const Piece* piece, const Piece* end,
                                                                    const SceneStore<T>& store,
                                                                    const Viewpoint<T>& viewpoint,
                                                                    PolygonWriter<T>& writer) {
    Pen<T> pen = writer.pen(static_cast<std::size_t>(end - piece));
    Shadow* shadow = shadows_.data();
    const Blocking<T> names = store.blocking({}, viewer_, false);
    auto was_at_corner = std::size_t{writer.is_at(piece->start.point)};
    do {
      const Wall<T>& wall = Wall<T>::of(piece->wall);
      const Vec2<T>& right = piece[0].start.point;
      const Vec2<T>& left = piece[1].start.point;
      const auto starts_at_corner = std::size_t{wall_ends_at(wall, right)};
      const auto ends_at_corner = std::size_t{wall_ends_at(wall, left)};
      pen.slice(piece->start, wall);
      pen.step_back(starts_at_corner & std::exchange(was_at_corner, ends_at_corner));
      *shadow = {pen.next_vertex, &wall};
      shadow += 1 - starts_at_corner;
      pen.vertex(right, {EdgeKind::wall, {wall.body, names.generations[wall.body]}, wall.part(), wall.number()});
      *shadow = {pen.next_vertex, &wall};
      shadow += 1 - ends_at_corner;
      pen.vertex(left, {});
      ++piece;
    } while (Horizon<T>::is_wall(piece->wall) && takes(piece[0], piece[1]));

    for (const auto& [vertex, wall] : std::span(shadows_.data(), shadow))
      viewpoint.hit_past(*vertex, *wall).store(*vertex);
    writer.pen(0) = pen;
    return piece;
  }

 private:
  struct Shadow {
    Vec2<T>* vertex = nullptr;
    const Segment<T>* wall = nullptr;
  };

  std::vector<Shadow> shadows_;
  Vec2<T> viewer_{0, 0};
  T squared_range_ = 0;
  bool is_ranged_ = false;
};

}  // namespace sightline::detail
