#pragma once

#include <sightline/render/detail/cells/cell_access.hpp>
#include <sightline/render/detail/cells/cell_tiles.hpp>
#include <sightline/render/detail/engines.hpp>
#include <sightline/render/lit_faces.hpp>
#include <sightline/render/rasterize.hpp>
#include <sightline/visibility/detail/jobs.hpp>
#include <sightline/visibility/region.hpp>
#include <sightline/visibility/spread.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace sightline {

/// Cells that follow one another along a row.
struct CellRun {
  Cell first{0, 0};
  int count = 1;

  friend bool operator==(const CellRun&, const CellRun&) = default;
};

/// A texture that shows part of a grid, such as what the camera holds. It may reach past the grid.
struct TextureWindow {
  Cell first{0, 0};         ///< The lowest cell of the first texel.
  int columns = 0;          ///< Of texels.
  int rows = 0;             ///< Of texels.
  int cells_per_texel = 1;  ///< Along each side.
};

/// A set of the cells of one grid. Its time and memory follow its outline, not its area, so the grid may be as fine as
/// a map's pixels. A call that is refused leaves it as it was.
template <typename T>
class CellSet {
 public:
  /// An empty set.
  explicit CellSet(const Grid<T>& grid);

  /// Not ok if the grid was refused, or the set was moved from. It is then empty, and every call is refused likewise.
  Status status() const;
  const Grid<T>& grid() const { return grid_; }

  /// Each of these adds the cells that a shape holds by a rule.
  Status add(const VisibilityPolygon<T>& polygon, CellRule rule = CellRule::center);
  Status add(const VisibleRegion<T>& region, CellRule rule = CellRule::center);
  Status add(const Spread<T>& spread, CellRule rule = CellRule::center);
  Status add(const Circle<T>& circle, CellRule rule = CellRule::center);
  Status add(const Aabb<T>& box, CellRule rule = CellRule::center);
  /// Faces are thin, so by default any overlap counts.
  Status add(const LitFaces<T>& faces, CellRule rule = CellRule::any_overlap);
  Status add(const CellRun& run);

  /// Adds all that any of the views sees. They may slope. This is quicker than building a polygon for each.
  Status add(const Scene<T>& scene, std::span<const View<T>> views, CellRule rule = CellRule::center) {
    return add_views(scene, views, rule, nullptr);
  }

  /// The same as up to 16 jobs, with a `run` such as a `VisibilityBatch` takes.
  template <typename Run>
    requires(!std::is_same_v<std::remove_cvref_t<Run>, CellRule>)
  Status add(const Scene<T>& scene, std::span<const View<T>> views, Run&& run, CellRule rule = CellRule::center) {
    const auto call = detail::calling(run);
    const auto runner = detail::JobRunner::to(call);
    return add_views(scene, views, rule, &runner);
  }

  /// Each of these takes a set on the same grid.
  Status unite(const CellSet& other);
  Status intersect(const CellSet& other);
  Status subtract(const CellSet& other);

  /// Empties the set, and keeps its memory.
  Status clear();

  /// False outside the grid.
  bool contains(Cell cell) const { return tiles_.band_count() > 0 && grid_.contains(cell) && tiles_.contains(cell); }
  std::size_t count() const;

  /// Lists the set row after row, and from left to right. No two runs touch.
  Status runs(std::vector<CellRun>& list) const;

  /// Gives each texel of a window the share of its cells that are in the set, from 0 to 255. Texel (x, y) is
  /// `texels[y * stride + x]`.
  Status write_texture(const TextureWindow& window, std::span<std::uint8_t> texels, std::size_t stride) const;

  /// Puts the set and its grid in place of what `bytes` held. Every later release can load them, on any platform.
  Status save(std::vector<std::uint8_t>& bytes) const;

  /// Puts a set that was saved on the same grid in place of this one.
  Status load(std::span<const std::uint8_t> bytes);

  friend bool operator==(const CellSet& a, const CellSet& b) { return a.grid_ == b.grid_ && a.tiles_ == b.tiles_; }

 private:
  friend struct detail::CellAccess;

  template <typename Shape>
  Status add_shape(Status validity, const Shape& shape, CellRule rule);
  Status add_views(const Scene<T>& scene, std::span<const View<T>> views, CellRule rule, const detail::JobRunner* run);
  Status validate_other(const CellSet& other) const;

  Grid<T> grid_;
  detail::CellTiles tiles_;
  detail::OnDemand<detail::CellPainter<T>> painter_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/cell_set.ipp>
#endif
