#pragma once

#include <sightline/detail/mesh/walk_together.hpp>
#include <sightline/detail/tree/point_tree.hpp>
#include <sightline/query/detail/sight_line.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace sightline::detail {

/// Fills in which points see which, at a cost that follows the pairs in range. Where sight is mutual, it looks one way.
template <typename T>
class SightTable {
 public:
  /// `sees` is all zeros.
  SightTable(const SceneStore<T>& store, std::span<const Vec2<T>> points, std::span<std::uint8_t> sees,
             const Filter& filter, double range)
      : store_(store), points_(points), sees_(sees), filter_(filter), range_(range) {}

  void fill() {
    std::array<std::uint8_t, few_points * sizeof(Note)> notes{};
    points_.size() > few_points ? fill_by_tree() : fill_by_pairs(notes);
    for (Index i = 0; i < points_.size(); ++i) entry(i, i) = !slopes(filter_) || sees(i, i);
  }

 private:
  /// What is known of a point once it has had its turn as the viewer.
  struct Note {
    Index triangle = none;   ///< Its first corner, if the sketch has the point well inside and the lines are level.
    bool is_mutual = false;  ///< Two such points see each other alike.
  };

  /// With both its triangles known, a line needs no test for its end: it gets to the `goal`, or meets a wall first.
  struct Line {
    SketchedRay<T> ray;
    Index reached = unsure;
    Index goal = 0;
    Index viewer = 0;
    Index target = 0;
    bool is_mutual = false;

    bool is_there() const { return reached - goal < 3; }
    Index neighbor() const { return reached | every_bit_if(is_there()); }
    bool step(const Mesh<T>& /*mesh*/, const typename Mesh<T>::Corner* corners) { return ray.step(corners, reached); }
  };

  /// A node and a note for each point, and a row to align them in.
  static constexpr std::size_t lent_rows = sizeof(typename PointTree<T>::Node) + sizeof(Note) + 1;
  static constexpr std::size_t few_points = 3 * lent_rows;

  void fill_by_pairs(std::span<std::uint8_t> notes) {
    notes_ = notes;
    for (Index i = 0; i < points_.size(); ++i) {
      const Note note = take_turn(i);
      for (Index j = 0; j < i; ++j) add_line(i, note, j);
    }
    finish_lines();
  }

  /// The last rows of the table are lent out as scratch memory, and filled afterwards.
  SIGHTLINE_DETAIL_NOINLINE void fill_by_tree() {
    const std::size_t n = points_.size();
    rows_ = n - lent_rows;
    notes_ = sees_.subspan(rows_ * n);
    const PointTree<T> tree(points_, notes_.subspan(n * sizeof(Note)));
    for (std::size_t i = n; i-- > 0;) {
      const auto& node = tree.nodes()[i];
      const Note note = take_turn(node.index);
      tree.for_each_near(node.point, range_, [&](Index j) { add_line(node.index, note, j); }, &node + 1);
    }
    finish_lines();
    for (auto i = static_cast<Index>(rows_); i < n; ++i) {
      for (Index j = 0; j < n; ++j) entry(i, j) = is_in_range(i, j) && sees(i, j);
    }
  }

  /// Sight is mutual off the outlines of solids, if there is no partial wall and no slope.
  Note take_turn(Index i) {
    const WallIndex<T>& walls = store_.walls();
    const Location location = walls.locate(point(i));
    Note note{none, !store_.has_partial_walls() && !slopes(filter_)};
    walls.for_each_through(point(i), location,
                           [&](const Wall<T>& wall) { note.is_mutual = note.is_mutual && !wall.is_solid(); });
    const SketchedRay<T> any(walls.sketch(), point(i), {1, 0});
    const Index first = location.corner / 3 * 3;
    if (!slopes(filter_) && any.is_on_grid() && any.starts_in(walls.mesh(), point(i), first)) note.triangle = first;
    std::memcpy(&notes_[i * sizeof(Note)], &note, sizeof note);
    return note;
  }

  /// The target has had its turn. The lines wait until there are enough to walk together.
  SIGHTLINE_DETAIL_NOINLINE void add_line(Index viewer, Note own, Index target) {
    if (!is_in_range(viewer, target)) return;
    const WallIndex<T>& walls = store_.walls();
    Note other;
    std::memcpy(static_cast<void*>(&other), &notes_[target * sizeof(Note)], sizeof other);
    Line& line = lines_[line_count_++];
    line.reached = unsure;
    line.goal = 0;
    line.viewer = viewer;
    line.target = target;
    line.is_mutual = own.is_mutual && other.is_mutual;
    const Segment<T> way{point(viewer), point(target)};
    if (own.triangle != none && other.triangle != none && is_plain(way.b - way.a) &&
        !walls.loose().may_overlap(box_of(way))) {
      line.ray = {walls.sketch(), way.a, way.b - way.a};
      line.goal = other.triangle;
      line.reached = choose(own.triangle == line.goal, line.goal, line.ray.exit_from(walls.mesh(), own.triangle));
    }
    prefetch(&entry(viewer, 0), target);
    prefetch(&entry(target, 0), viewer);
    if (line_count_ == lines_.size()) finish_lines();
  }

  SIGHTLINE_DETAIL_NOINLINE void finish_lines() {
    const WallIndex<T>& walls = store_.walls();
    const std::span<Line> lines(lines_.data(), std::exchange(line_count_, 0));
    walk_together(walls.mesh(), lines);
    for (Line& line : lines) {
      while (!Mesh<T>::is_constrained(line.neighbor()) && line.step(walls.mesh(), walls.mesh().corners.data()))
        continue;
      walls.prefetch_wall(line.reached);
    }
    for (const Line& line : lines) {
      const Wall<T>* const wall = walls.only_wall_on(line.reached);
      const bool is_blocked = wall != nullptr && Blocking<T>::surely_blocks(*wall, filter_);
      const bool forth = line.is_there() || (!is_blocked && sees(line.viewer, line.target));
      const bool back = line.is_mutual ? forth : sees(line.target, line.viewer);
      if (forth && line.viewer < rows_) entry(line.viewer, line.target) = 1;
      if (back && line.target < rows_) entry(line.target, line.viewer) = 1;
    }
  }

  Vec2<T> point(Index i) const { return flushed(points_[i]); }
  std::uint8_t& entry(std::size_t viewer, std::size_t target) { return sees_[viewer * points_.size() + target]; }

  /// Only those that are about at the range need the exact test.
  bool is_in_range(Index i, Index j) const {
    const double excess = squared(Real2(points_[j]) - points_[i]) - squared(range_);
    const double margin = unfused(0x1p-40 * squared(range_)) + unfused(8 * least<T> * (range_ + least<T>));
    return std::abs(excess) > margin ? excess < 0 : is_within(point(i), point(j), range_);
  }

  SIGHTLINE_DETAIL_NOINLINE bool sees(Index viewer, Index target) const {
    return sees_point(store_, point(viewer), point(target), filter_);
  }

  const SceneStore<T>& store_;
  std::span<const Vec2<T>> points_;
  std::span<std::uint8_t> sees_;
  Filter filter_;
  double range_;
  std::size_t rows_ = points_.size();  ///< So many are not lent out.
  std::span<std::uint8_t> notes_;
  std::array<Line, batch_size> lines_;
  std::size_t line_count_ = 0;
};

}  // namespace sightline::detail
