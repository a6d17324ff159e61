#pragma once

#include <sightline/render/lit_faces.hpp>
#include <sightline/render/rasterize.hpp>
#include <sightline/visibility/region.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// What is known of a cell. The values are brightnesses, so the cells can be uploaded as a texture.
enum class Fog : std::uint8_t { unseen = 0, explored = 128, visible = 255 };

/// Fog of war for any number of viewers. Each frame, call `begin_frame` and then `reveal` for each viewer's polygon.
/// Both take time by the area seen, not by the size of the map.
template <typename T>
class FogOfWar {
 public:
  explicit FogOfWar(const Grid<T>& grid, CellRule rule = CellRule::center)
      : grid_(grid), rule_(rule), cells_(detail::validate(grid) == Status::ok ? detail::cell_count(grid) : 0) {}

  /// Not ok if the grid was refused. There are then no cells.
  Status status() const;
  const Grid<T>& grid() const { return grid_; }

  /// Turns what is visible into explored.
  void begin_frame();

  /// Makes visible the cells that a polygon sees.
  Status reveal(const VisibilityPolygon<T>& polygon);
  Status reveal(const VisibleRegion<T>& region);

  /// Makes visible the cells that lit faces overlap, whatever the rule. So any depth reveals a wall's tiles.
  Status reveal(const LitFaces<T>& faces);

  /// Makes an unseen cell explored, as when loading a saved game or reading a map.
  Status explore(Cell cell);

  /// Cells outside the grid are unseen.
  Fog at(Cell cell) const { return !cells_.empty() && grid_.contains(cell) ? cells_[offset(cell)] : Fog::unseen; }

  /// One byte for each cell, row after row.
  std::span<const Fog> cells() const { return cells_; }

 private:
  void show(Cell first, std::size_t count);
  std::size_t offset(Cell cell) const { return detail::offset_of(cell, static_cast<std::size_t>(grid_.columns)); }

  Grid<T> grid_;
  CellRule rule_;
  std::vector<Fog> cells_;
  std::vector<std::uint32_t> visible_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/fog.ipp>
#endif
