#pragma once

#include <sightline/render/detail/cells/cell_tiles.hpp>
#include <sightline/render/detail/cells/region_outline.hpp>
#include <sightline/render/rasterize.hpp>
#include <sightline/visibility/detail/jobs.hpp>
#include <sightline/visibility/detail/region/region_builder.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace sightline::detail {

/// Adds shapes and views to sets of cells. It holds the scratch memory for that.
template <typename T>
class CellPainter {
 public:
  template <typename Shape>
  void add(const Grid<T>& grid, const Shape& shape, CellRule rule, CellTiles& out) {
    with_memory(grid, [&](const ScanMemory& memory) {
      const auto is_moot = [&](Cell cell) { return out.contains(cell); };
      Scanner<T>(grid, memory).cells(shape, rule, is_moot, [&](const Block& block) { out.add(block); });
    });
  }

  void add_region(const Grid<T>& grid, const VisibleRegion<T>& region, CellRule rule, CellTiles& out) {
    visit_outline(region, [&](const auto& shape) { add(grid, shape, rule, out); });
  }

  /// For views that have been checked. With no `run`, the work is done here and now.
  void add_views(const Grid<T>& grid, const Scene<T>& scene, std::span<const View<T>> views, CellRule rule,
                 const JobRunner* run, CellTiles& out) {
    if (run == nullptr || views.size() < 2) {
      for (const View<T>& view : views) add_view(grid, scene, view, rule, out);
      return;
    }
    const std::size_t count = lesser(views.size(), most_jobs);
    while (helpers_.size() < count) helpers_.push_back(std::make_unique<CellPainter>());
    const auto work = [&](std::size_t job) {
      CellPainter& helper = *helpers_[job];
      helper.share_.reset(grid.rows);
      const std::size_t first = views.size() * job / count;
      helper.add_views(grid, scene, views.subspan(first, views.size() * (job + 1) / count - first), rule, nullptr,
                       helper.share_);
    };
    (*run)(count, Job::to(work));
    for (std::size_t job = 0; job < count; ++job) out.unite(helpers_[job]->share_);
  }

  /// Calls `work(memory)` with enough for a few bands across the whole grid.
  template <typename Work>
  void with_memory(const Grid<T>& grid, const Work& work) {
    const int width = tile_of(grid.columns) + 1;
    const int count = lesser(width * (tile_of(grid.rows) + 1), greater(3 * width, 16));
    // A scan that ran out of memory has left it half drawn.
    if (!is_blank_ || tiles_.size() < static_cast<std::size_t>(count)) {
      is_blank_ = false;
      tiles_.assign(static_cast<std::size_t>(count), {});
      drawn_.assign(static_cast<std::size_t>(count), Drawn::no);
    }
    is_blank_ = false;
    work(ScanMemory{tiles_.data(), drawn_.data(), count});
    is_blank_ = true;
  }

 private:
  static constexpr std::size_t most_jobs = 16;

  void add_view(const Grid<T>& grid, const Scene<T>& scene, View<T> view, CellRule rule, CellTiles& out) {
    // A region's chords bound the cells that it overlaps. A polygon's count only inside a solid.
    const bool needs_chords = slopes(view.filter) && rule == CellRule::any_overlap;
    if (view.penetration == 0 && !needs_chords) view.arc_tolerance = 1;
    if (slopes(view.filter)) {
      regions_.gather(exact_, scene, view, region_);
      if (!RegionAccess::parts(region_).casters.empty()) regions_.shade(region_);
      if (needs_chords) regions_.write(region_);
      return add_region(grid, region_, rule, out);
    }
    exact_.build(Status::ok, SceneAccess::store(scene), view, polygon_, {});
    add(grid, PolygonOutline<T>{polygon_}, rule, out);
  }

  std::vector<ScanTile> tiles_;
  std::vector<Drawn> drawn_;
  bool is_blank_ = true;
  ExactBuilder<T> exact_;
  RegionBuilder<T> regions_;
  VisibilityPolygon<T> polygon_;
  VisibleRegion<T> region_;
  CellTiles share_;  ///< What its job has seen, if it is a helper.
  std::vector<std::unique_ptr<CellPainter>> helpers_;
};

}  // namespace sightline::detail
