#pragma once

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
    for (Index i = 0; i < points_.size(); ++i) entry(i, i) = !slopes(filter_) || sees(viewer_at(i), i, none);
  }

 private:
  /// What is known of a point once it has had its turn as the viewer.
  struct Note {
    Index triangle = none;   ///< Its first corner, if the sketch has the point well inside and the lines are level.
    bool is_mutual = false;  ///< Two such points see each other alike.
  };

  /// A node and a note for each point, and a row to align them in.
  static constexpr std::size_t lent_rows = sizeof(typename PointTree<T>::Node) + sizeof(Note) + 1;
  static constexpr std::size_t few_points = 3 * lent_rows;

  struct Viewer {
    Index index = 0;
    Vec2<T> point{0, 0};
    Location location;
    Note note;
  };

  void fill_by_pairs(std::span<std::uint8_t> notes) {
    notes_ = notes;
    for (Index i = 0; i < points_.size(); ++i) {
      const Viewer viewer = take_turn(i);
      for (Index j = 0; j < i; ++j) fill_pair(viewer, j, points_.size());
    }
  }

  /// The last rows of the table are lent out as scratch memory, and filled afterwards.
  SIGHTLINE_DETAIL_NOINLINE void fill_by_tree() {
    const std::size_t n = points_.size();
    const std::size_t rows = n - lent_rows;
    const std::span<std::uint8_t> lent = sees_.subspan(rows * n);
    const PointTree<T> tree(points_, lent.subspan(n * sizeof(Note)));
    notes_ = lent;
    for (std::size_t i = n; i-- > 0;) {
      const auto& node = tree.nodes()[i];
      const Viewer viewer = take_turn(node.index);
      tree.for_each_near(node.point, range_, [&](Index j) { fill_pair(viewer, j, rows); }, &node + 1);
    }
    for (auto i = static_cast<Index>(rows); i < n; ++i) {
      const Viewer viewer = viewer_at(i);
      for (Index j = 0; j < n; ++j) entry(i, j) = is_in_range(viewer, j) && sees(viewer, j, none);
    }
  }

  Viewer viewer_at(Index i) const { return {i, flushed(points_[i]), store_.walls().locate(flushed(points_[i])), {}}; }

  /// Sight is mutual off the outlines of solids, if there is no one-way wall and no slope.
  Viewer take_turn(Index i) {
    const WallIndex<T>& walls = store_.walls();
    Viewer viewer = viewer_at(i);
    Note& note = viewer.note;
    note.is_mutual = !store_.has_one_way_walls() && !slopes(filter_);
    walls.for_each_through(viewer.point, viewer.location,
                           [&](const Wall<T>& wall) { note.is_mutual = note.is_mutual && !wall.is_solid(); });
    const SketchedRay<T> any(walls.sketch(), viewer.point, {1, 0});
    const Index first = viewer.location.corner / 3 * 3;
    if (!slopes(filter_) && any.is_on_grid() && any.starts_in(walls.mesh(), viewer.point, first)) note.triangle = first;
    std::memcpy(&notes_[i * sizeof(Note)], &note, sizeof note);
    return viewer;
  }

  /// Writes both ways, within the first so many rows. The other point has had its turn.
  SIGHTLINE_DETAIL_NOINLINE void fill_pair(const Viewer& viewer, Index other, std::size_t rows) {
    if (!is_in_range(viewer, other)) return;
    prefetch(&entry(viewer.index, 0), other);
    prefetch(&entry(other, 0), viewer.index);
    Note note;
    std::memcpy(static_cast<void*>(&note), &notes_[other * sizeof(Note)], sizeof note);
    const bool forth = sees(viewer, other, note.triangle);
    const bool back = viewer.note.is_mutual && note.is_mutual ? forth : sees(viewer_at(other), viewer.index, none);
    if (forth && viewer.index < rows) entry(viewer.index, other) = 1;
    if (back && other < rows) entry(other, viewer.index) = 1;
  }

  std::uint8_t& entry(std::size_t viewer, std::size_t target) { return sees_[viewer * points_.size() + target]; }

  /// Only those that are about at the range need the exact test.
  bool is_in_range(const Viewer& viewer, Index j) const {
    const Vec2<T> target = flushed(points_[j]);
    const double excess = squared(Real2(target) - viewer.point) - squared(range_);
    return std::abs(excess) > 0x1p-40 * squared(range_) ? excess < 0 : is_within(viewer.point, target, range_);
  }

  /// With both triangles known, a line needs no test for its end: it gets to the `goal`, or meets a wall first.
  SIGHTLINE_DETAIL_INLINE bool sees(const Viewer& viewer, Index j, Index goal) const {
    const WallIndex<T>& walls = store_.walls();
    const Vec2<T> target = flushed(points_[j]);
    if (viewer.note.triangle == none || goal == none || !is_plain(target - viewer.point) ||
        walls.loose().may_overlap(box_of(Segment<T>{viewer.point, target})))
      return sees_with_care(viewer, target);
    if (goal == viewer.note.triangle) return true;
    const SketchedRay<T> line(walls.sketch(), viewer.point, target - viewer.point);
    Index neighbor = line.exit_from(walls.mesh(), viewer.note.triangle);
    while (!Mesh<T>::is_constrained(neighbor | every_bit_if(neighbor - goal < 3)) &&
           line.step(walls.mesh().corners.data(), neighbor))
      walls.prefetch_wall(neighbor);
    if (neighbor - goal < 3) return true;
    const Wall<T>* const wall = walls.only_wall_on(neighbor);
    return (wall == nullptr || !Blocking<T>::surely_blocks(*wall, filter_)) && sees_with_care(viewer, target);
  }

  SIGHTLINE_DETAIL_NOINLINE bool sees_with_care(const Viewer& viewer, Vec2<T> target) const {
    if (const auto quickly = sees_on_sketch(store_.walls(), viewer.point, target, filter_)) return *quickly;
    return reaches(store_, store_.blocking(filter_, viewer.point, false), viewer.location, target, both_sides);
  }

  const SceneStore<T>& store_;
  std::span<const Vec2<T>> points_;
  std::span<std::uint8_t> sees_;
  Filter filter_;
  double range_;
  std::span<std::uint8_t> notes_;
};

}  // namespace sightline::detail
