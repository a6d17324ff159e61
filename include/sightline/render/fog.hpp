#pragma once

#include <sightline/render/cell_set.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// What is known of a cell. The values are brightnesses, so the cells can be uploaded as a texture.
enum class Fog : std::uint8_t { unseen = 0, explored = 128, visible = 255 };

/// Fog of war for any number of viewers. Each frame, call `begin_frame` and then `reveal`. Both take time by the area
/// seen, not by the size of the map. A call that is refused leaves it as it was.
template <typename T>
class FogOfWar {
 public:
  explicit FogOfWar(const Grid<T>& grid, CellRule rule = CellRule::center);

  /// Not ok if the grid was refused. There are then no cells.
  Status status() const { return visible_.status(); }
  const Grid<T>& grid() const { return visible_.grid(); }

  /// Turns what is visible into explored.
  void begin_frame();

  /// Makes visible all that any of the views sees, as `CellSet::add` finds it.
  Status reveal(const Scene<T>& scene, std::span<const View<T>> views);

  /// The same as jobs.
  template <typename Run>
  Status reveal(const Scene<T>& scene, std::span<const View<T>> views, Run&& run) {
    return reveal_fresh(fresh().add(scene, views, run, rule_));
  }

  /// Makes visible the cells that a polygon sees.
  Status reveal(const VisibilityPolygon<T>& polygon);
  Status reveal(const VisibleRegion<T>& region);

  /// Makes visible the cells that lit faces overlap, whatever the rule. So any depth reveals a wall's tiles.
  Status reveal(const LitFaces<T>& faces);

  /// Makes visible a set on the same grid.
  Status reveal(const CellSet<T>& set);

  /// Makes unseen cells explored, as when the player reads a map.
  Status explore(Cell cell);
  Status explore(const CellSet<T>& set);

  /// Makes cells unseen, visible ones too.
  Status forget(const CellSet<T>& set);

  const CellSet<T>& visible() const { return visible_; }
  /// The cells that are not unseen, so the visible ones too.
  const CellSet<T>& explored() const { return explored_; }

  /// Cells outside the grid are unseen.
  Fog at(Cell cell) const { return !cells_.empty() && grid().contains(cell) ? cells_[offset(cell)] : Fog::unseen; }

  /// One byte for each cell, row after row.
  std::span<const Fog> cells() const { return cells_; }

  /// As for a `CellSet`. The bytes hold both sets, but not the rule.
  Status save(std::vector<std::uint8_t>& bytes) const;
  Status load(std::span<const std::uint8_t> bytes);

 private:
  CellSet<T>& fresh() { return fresh_.clear(), fresh_; }
  Status reveal_fresh(Status added);
  void write(const CellSet<T>& set, Fog value);
  std::size_t offset(Cell cell) const { return detail::offset_of(cell, static_cast<std::size_t>(grid().columns)); }

  CellRule rule_;
  CellSet<T> visible_;
  CellSet<T> explored_;
  CellSet<T> fresh_;  ///< What one call adds.
  std::vector<Fog> cells_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/fog.ipp>
#endif
