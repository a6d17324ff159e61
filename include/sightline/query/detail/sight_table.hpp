#pragma once

#include <sightline/detail/tree/point_tree.hpp>
#include <sightline/query/detail/sight_line.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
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
    std::array<std::uint8_t, 4 * lent_rows> flags{};
    points_.size() > flags.size() ? fill_by_tree() : fill_by_pairs(flags);
    for (Index i = 0; i < points_.size(); ++i) entry(i, i) = !slopes(filter_) || sees(viewer_at(i), i);
  }

 private:
  /// A node and a flag for each point, and a row to align them in.
  static constexpr std::size_t lent_rows = sizeof(typename PointTree<T>::Node) + 2;

  struct Viewer {
    Index index = 0;
    Vec2<T> point{0, 0};
    Location location;
  };

  void fill_by_pairs(std::span<std::uint8_t> flags) {
    find_mutual(flags);
    for (Index i = 0; i < points_.size(); ++i) {
      const Viewer viewer = viewer_at(i);
      for (Index j = i + 1; j < points_.size(); ++j) fill_pair(viewer, j, points_.size());
    }
  }

  /// The last rows of the table are lent out as scratch memory, and filled afterwards.
  SIGHTLINE_DETAIL_NOINLINE void fill_by_tree() {
    const std::size_t n = points_.size();
    const std::size_t rows = n - lent_rows;
    const std::span<std::uint8_t> lent = sees_.subspan(rows * n);
    const PointTree<T> tree(points_, lent.subspan(n));
    find_mutual(lent.first(n));
    for (const auto& node : tree.nodes()) {
      const Viewer viewer = viewer_at(node.index);
      tree.for_each_near(node.point, range_, [&](Index j) { fill_pair(viewer, j, rows); }, &node + 1);
    }
    for (auto i = static_cast<Index>(rows); i < n; ++i) {
      const Viewer viewer = viewer_at(i);
      for (Index j = 0; j < n; ++j) entry(i, j) = is_in_range(viewer, j) && sees(viewer, j);
    }
  }

  /// Notes which points stand on no solid's outline. Two such see each other alike, if there is no one-way wall and no
  /// slope. The flags are zero before.
  void find_mutual(std::span<std::uint8_t> flags) {
    mutual_ = flags;
    if (store_.has_one_way_walls() || slopes(filter_)) return;
    for (Index i = 0; i < points_.size(); ++i) {
      const Viewer viewer = viewer_at(i);
      flags[i] = 1;
      store_.walls().for_each_through(viewer.point, viewer.location, [&](const Wall<T>& wall) {
        if (wall.is_solid()) flags[i] = 0;
      });
    }
  }

  /// Writes both ways, within the first so many rows.
  SIGHTLINE_DETAIL_NOINLINE void fill_pair(const Viewer& viewer, Index other, std::size_t rows) {
    if (!is_in_range(viewer, other)) return;
    prefetch(&entry(viewer.index, 0), other);
    prefetch(&entry(other, 0), viewer.index);
    const bool forth = sees(viewer, other);
    const bool back = (mutual_[viewer.index] & mutual_[other]) != 0 ? forth : sees(viewer_at(other), viewer.index);
    if (forth && viewer.index < rows) entry(viewer.index, other) = 1;
    if (back && other < rows) entry(other, viewer.index) = 1;
  }

  Viewer viewer_at(Index i) const { return {i, flushed(points_[i]), store_.walls().locate(flushed(points_[i]))}; }
  std::uint8_t& entry(std::size_t viewer, std::size_t target) { return sees_[viewer * points_.size() + target]; }

  /// The first test is quicker, and turns away most of those that are far off.
  bool is_in_range(const Viewer& viewer, Index j) const {
    const Vec2<T> target = flushed(points_[j]);
    return taxicab(Real2(target) - viewer.point) <= 1.5 * range_ && is_within(viewer.point, target, range_);
  }

  bool sees(const Viewer& viewer, Index j) const {
    const Vec2<T> target = flushed(points_[j]);
    const auto quickly = sees_on_sketch(store_.walls(), viewer.point, viewer.location.corner / 3 * 3, target, filter_);
    return quickly
               ? *quickly
               : reaches(store_, store_.blocking(filter_, viewer.point, false), viewer.location, target, both_sides);
  }

  const SceneStore<T>& store_;
  std::span<const Vec2<T>> points_;
  std::span<std::uint8_t> sees_;
  Filter filter_;
  double range_;
  std::span<const std::uint8_t> mutual_;
};

}  // namespace sightline::detail
