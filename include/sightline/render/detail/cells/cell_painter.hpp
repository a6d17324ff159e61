#pragma once

#include <sightline/render/detail/cells/region_outline.hpp>
#include <sightline/render/detail/cells/set_sinks.hpp>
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
    paint(grid, out, [&](const ScanMemory& memory, BandSink& sink) {
      Scanner<T>(grid, memory).cells(shape, rule, BlockSink::to(sink));
    });
  }

  /// The cells of a row from `from` up to `past`, which is further on.
  void add_run(int row, int from, int past, CellTiles& out) {
    const auto add_tiles = [&](int first, int end) {
      if (first < end) sink_.add(Block{tile_of(row), first, end, bits_between(row, from, past, first * tile_side)});
    };
    const int last = tile_of(past - 1);
    sink_.start(out);
    add_tiles(tile_of(from), lesser(tile_of(from) + 1, last));
    add_tiles(tile_of(from) + 1, last);
    add_tiles(last, last + 1);
    sink_.finish();
  }

  void add_region(const Grid<T>& grid, const VisibleRegion<T>& region, CellRule rule, CellTiles& out) {
    visit_outline(region, [&](const auto& shape) { add(grid, shape, rule, out); });
  }

  /// For views that have been checked. With no `run`, the work is done here and now.
  void add_views(const Grid<T>& grid, const Scene<T>& scene, std::span<const View<T>> views, CellRule rule,
                 const JobRunner* run, CellTiles& out) {
    if (run == nullptr || views.size() < 2) {
      return paint(grid, out, [&](const ScanMemory& memory, BandSink& sink) {
        const Cell size{grid.columns, grid.rows};
        const bool is_crowded = GridSink::tile_count(size) <= tiles_for_each_view * views.size();
        if (is_crowded) whole_.start(size);
        const BlockSink first = is_crowded ? BlockSink::to(whole_) : BlockSink::to(sink);
        for (const View<T>& view : views) add_view(first, {grid, memory}, scene, view, rule);
        if (is_crowded) whole_.finish(sink);
      });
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

  /// Calls `work(memory, sink)`, with enough memory for a few bands across the whole grid.
  template <typename Work>
  void paint(const Grid<T>& grid, CellTiles& out, const Work& work) {
    const int width = tile_of(grid.columns) + 1;
    const int count = lesser(width * (tile_of(grid.rows) + 1), greater(12 * width, 1024));
    // A scan that ran out of memory has left it half drawn.
    if (!is_blank_ || tiles_.size() < static_cast<std::size_t>(count)) {
      is_blank_ = false;
      tiles_.assign(static_cast<std::size_t>(count), {});
      drawn_.assign(ScanMemory::drawn_size(count), 0);
    }
    is_blank_ = false;
    sink_.start(out);
    work(ScanMemory{tiles_.data(), drawn_.data(), count}, sink_);
    sink_.finish();
    is_blank_ = true;
  }

 private:
  static constexpr std::size_t most_jobs = 16;
  /// A word for every tile of the grid is worth its time and memory if each view's share of them is no more than this.
  static constexpr std::size_t tiles_for_each_view = 256;

  void add_view(const BlockSink& sink, const Scanner<T>& scanner, const Scene<T>& scene, View<T> view, CellRule rule) {
    // A region's chords bound the cells that it overlaps. A polygon's count only inside a solid.
    const bool needs_chords = slopes(view.filter) && rule == CellRule::any_overlap;
    if (view.penetration == 0 && !needs_chords) view.arc_tolerance = 1;
    if (slopes(view.filter)) {
      regions_.gather(exact_, scene, view, region_);
      if (!RegionAccess::parts(region_).casters.empty()) regions_.shade(region_);
      if (needs_chords) regions_.write(region_);
      return visit_outline(region_, [&](const auto& shape) { scanner.cells(shape, rule, sink); });
    }
    exact_.build(Status::ok, SceneAccess::store(scene), view, polygon_, {});
    scanner.cells(PolygonOutline<T>{polygon_}, rule, sink);
  }

  std::vector<ScanTile> tiles_;
  std::vector<std::uint64_t> drawn_;
  bool is_blank_ = true;
  BandSink sink_;
  GridSink whole_;
  ExactBuilder<T> exact_;
  RegionBuilder<T> regions_;
  VisibilityPolygon<T> polygon_;
  VisibleRegion<T> region_;
  CellTiles share_;  ///< What its job has seen, if it is a helper.
  std::vector<std::unique_ptr<CellPainter>> helpers_;
};

}  // namespace sightline::detail
