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
    return (piece.start.derived & following.start.derived) == none && !Wall<T>::of(piece.wall).has(Trait::border) &&
           (!is_ranged_ || is_in_range(*piece.wall));
  }

  /// Traces from a piece that it takes, up to one that it does not. Returns that, which is `end` at the latest.
  const Piece* trace(const Piece* piece, const Piece* end, const SceneStore<T>& store, const Viewpoint<T>& viewpoint,
                     PolygonWriter<T>& writer) {
    Pen<T>& pen = writer.pen(static_cast<std::size_t>(end - piece));
    const bool is_joined = writer.is_at(piece->start.point);
    piece = is_ranged_ ? write_corners<true>(piece, is_joined, store.generations(), pen)
                       : write_corners<false>(piece, is_joined, store.generations(), pen);
    if (shadows_end_ != shadows_.data()) cast_shadows(viewpoint);
    return piece;
  }

 private:
  struct Shadow {
    Vec2<T>* vertex = nullptr;
    const Segment<T>* wall = nullptr;
  };

  bool is_in_range(const Segment<T>& wall) const {
    using L = Lanes<T>;
    const L ends = L::load(&wall.a.x) - L::of(viewer_, viewer_);
    return above(ends * ends + swapped(ends * ends), L::all(squared_range_)) == 0;
  }

  template <bool IsRanged>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT const Piece* write_corners(const Piece* piece, bool is_joined,
                                                                            const std::uint32_t* generations,
                                                                            Pen<T>& writers_pen) {
    Pen<T> pen = writers_pen;
    Shadow* shadow = shadows_.data();
    auto was_at_corner = std::size_t{is_joined};
    const Wall<T>* wall = &Wall<T>::of(piece->wall);
    do {
      const Segment<T> ends = *wall;
      const Vec2<T> from = piece[0].start.point;
      const Vec2<T> to = piece[1].start.point;
      const auto starts_at_corner = std::size_t{wall_ends_at(ends, from)};
      pen.step_back(starts_at_corner & was_at_corner);
      was_at_corner = std::size_t{wall_ends_at(ends, to)};
      *shadow = {pen.next_vertex, wall};
      shadow += 1 - starts_at_corner;
      *shadow = {pen.next_vertex + 1, wall};
      shadow += 1 - was_at_corner;
      pen.slice({piece->start.key, from, none}, ends);
      pen.vertex_on(*wall, from, generations);
      pen.vertex(to, {});
      ++piece;
      if (!Horizon<T>::is_wall(piece->wall)) break;
      wall = &Wall<T>::of(piece->wall);
    } while (piece[1].start.derived == none && !wall->has(Trait::border) && (!IsRanged || is_in_range(*wall)));
    writers_pen = pen;
    shadows_end_ = shadow;
    return piece;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void cast_shadows(const Viewpoint<T>& viewpoint) const {
    for (const auto& [vertex, wall] : std::span<const Shadow>(shadows_.data(), shadows_end_))
      viewpoint.hit_past(*vertex, *wall).store(*vertex);
  }

  std::vector<Shadow> shadows_;
  const Shadow* shadows_end_ = nullptr;
  Vec2<T> viewer_{0, 0};
  T squared_range_ = 0;
  bool is_ranged_ = false;
};

}  // namespace sightline::detail
