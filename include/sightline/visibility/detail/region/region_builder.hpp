#pragma once

#include <sightline/geometry/detail/cell_fan.hpp>
#include <sightline/geometry/detail/cell_triangles.hpp>
#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/region/low_walls.hpp>
#include <sightline/visibility/region.hpp>

#include <algorithm>
#include <vector>

namespace sightline::detail {

/// Builds a region with holes: the polygon of the walls that block at every height of the line, less the shadows of the
/// others. Each triangle of the polygon's fan is cut by one of its shadows, and its parts by those that still reach
/// them. In a random order that takes O(n log n) and the size of the result, as a trapezoidal map does.
template <typename T>
class RegionBuilder {
 public:
  Status build(ExactBuilder<T>& exact, const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region) {
    const Status status = find(exact, scene, view, region);
    if (status != Status::ok) return status;
    region.is_whole_ = false;
    const CheckedView<T> checked(scene.bounds(), view);
    add_fan(region.hull_, checked.origin);
    if (!region.low_walls_.empty()) cast_shadows(region.low_walls_, checked);
    write(region);
    region.is_whole_ = true;
    return status;
  }

  /// The same with no triangles, which is enough for `contains`.
  Status find(ExactBuilder<T>& exact, const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region) {
    const SceneStore<T>& store = SceneAccess::store(scene);
    region.vertices_.clear();
    region.indices_.clear();
    region.low_walls_.clear();
    region.area_ = 0;
    region.is_whole_ = false;
    noticed_.clear();
    const Status status = exact.build(sightline::validate(scene, view), store, view, region.hull_, {&noticed_});
    if (status != Status::ok) return status;
    if (slopes(view.filter))
      region.low_walls_.gather(store, store.blocking(region.hull_.view().filter, flushed(view.origin), false),
                               noticed_);
    region.is_whole_ = true;
    return status;
  }

 private:
  /// A cell, and the shadows in `lists_` that may yet fall on it.
  struct Task {
    Index cell;
    Index first;
    Index past;
    const Wall<T>* passed;  ///< The terrain that it is behind.
  };

  void add_fan(const VisibilityPolygon<T>& polygon, Real2 origin) {
    mesh_.clear(relative_error<T>, unfused(relative_error<T> * taxicab(origin) / 16));
    triangles_.clear();
    const Index apex = mesh_.add_point(origin);
    const auto outline = polygon.vertices();
    Index inward = none;
    bool starts_lit = true;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Real2 from = outline[i];
      const Real2 to = outline[i + 1 < outline.size() ? i + 1 : 0];
      if (from == origin || to == origin) {
        inward = none;
        starts_lit = starts_lit && !triangles_.empty();
      } else if (polygon.edges()[i].kind != EdgeKind::shadow && cross(from - origin, to - origin) > 0) {
        const Index outward = mesh_.add_triangle(apex, from, to);
        if (inward != none) join_in_fan(mesh_, inward, outward, outward);
        inward = outward + 2;
        triangles_.push_back({from - origin, to - origin});
      }
    }
    if (inward != none && starts_lit) join_in_fan(mesh_, inward, 0, inward);
  }

  SIGHTLINE_DETAIL_NOINLINE void cast_shadows(const LowWalls<T>& walls, const CheckedView<T>& checked) {
    shadows_.resize(walls.size());
    for (Index i = 0; i < walls.size(); ++i) shadows_[i] = walls.shadow_of(i, checked.radius);
    for (Index cell = 0; cell < triangles_.size(); ++cell) {
      lists_.clear();
      walls.for_each_between(triangles_[cell][0], triangles_[cell][1], [&](Index i) { lists_.push_back(i); });
      tasks_.clear();
      const auto candidates = static_cast<Index>(lists_.size());
      add_task({cell, 0, candidates, nullptr});
      if (tasks_.empty()) continue;
      std::sort(lists_.begin() + static_cast<std::ptrdiff_t>(candidates), lists_.end());
      while (!tasks_.empty()) {
        Task task = tasks_.back();
        tasks_.pop_back();
        lists_.resize(task.past);
        const Index shadow = lists_[task.first++];
        const Wall<T>& wall = walls[shadow];
        task.cell = mesh_.cut_out(task.cell, shadows_[shadow].sides(),
                                  [&](Index part) { add_task({part, task.first, task.past, task.passed}); });
        if (task.cell == none) continue;
        if (task.passed == nullptr && wall.has(Trait::terrain)) task.passed = &wall;
        wall.has(Trait::terrain) && are_in_line<T>(*task.passed, wall) ? add_task(task)
                                                                       : void(mesh_.cell(task.cell).is_hidden = true);
      }
    }
  }

  /// Keeps only the shadows that may touch its cell, and drops it if there are none.
  void add_task(const Task& task) {
    if (task.first == task.past) return;
    const auto outline = mesh_.outline_of(task.cell);
    const double tolerance = mesh_.tolerance_at(outline[0]);
    const auto first = static_cast<Index>(lists_.size());
    for (Index i = task.first; i < task.past; ++i) {
      const Index shadow = lists_[i];
      const auto sides = shadows_[shadow].sides();
      const auto keeps_out = [&](const HalfPlane& half) { return is_outside(outline, half, tolerance); };
      if (!sides.empty() && std::none_of(sides.begin(), sides.end(), keeps_out)) lists_.push_back(shadow);
    }
    if (lists_.size() > first) tasks_.push_back({task.cell, first, static_cast<Index>(lists_.size()), task.passed});
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void write(VisibleRegion<T>& region) {
    indices_.clear();
    Real2* const points = points_.room_for(mesh_.point_count());
    const Index count =
        output_.build(mesh_, 0, indices_, [&](Index point, Index number) { points[number] = mesh_.point(point); });
    const auto indices = indices_.items();
    region.indices_.assign(indices.begin(), indices.end());
    region.vertices_.resize(count);
    for (Index i = 0; i < count; ++i) region.vertices_[i] = rounded<T>(points[i]);
    double twice_area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const auto corner = [&](std::size_t k) { return points[indices[i + k]]; };
      twice_area += cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    region.area_ = static_cast<T>(greater(twice_area / 2, 0.0));
  }

  std::vector<const Wall<T>*> noticed_;
  CellMesh mesh_;
  std::vector<std::array<Real2, 2>> triangles_;  ///< The sides of each cell of the fan.
  std::vector<typename LowWalls<T>::Shadow> shadows_;
  std::vector<Index> lists_;
  std::vector<Task> tasks_;
  CellTriangles output_;
  Scratch<Real2> points_;
  Scratch<std::uint32_t> indices_;
};

}  // namespace sightline::detail
