#pragma once

#include <sightline/render/detail/soft/penumbra.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <array>
#include <span>
#include <vector>

namespace sightline::detail {

/// An end of terrain hides light only past the next terrain in its wedge. Each stretch of that is a gate.
class Gates {
 public:
  void clear() { gates_.clear(); }

  /// Those of one occluder come in a row.
  void add(Index occluder, Real2 from, Real2 to) { gates_.push_back({occluder, from, to}); }

  /// Flags the cells of a soft light that are behind a gate, and shows what its own fin has there.
  void cut(CellMesh& mesh, std::span<const Occluder> occluders) {
    Index listed_for = none;
    for (const Gate& gate : gates_) {
      const Occluder& occluder = occluders[gate.occluder];
      if (std::exchange(listed_for, gate.occluder) != gate.occluder) list_wedge(mesh, occluder);
      cut_along(mesh, gate, occluder.penumbra.corner);
    }
  }

 private:
  struct Gate {
    Index occluder;
    Real2 from;
    Real2 to;
  };

  /// Spreads from the corner over each edge that may reach into its wedge.
  SIGHTLINE_DETAIL_NOINLINE void list_wedge(CellMesh& mesh, const Occluder& occluder) {
    const Penumbra& penumbra = occluder.penumbra;
    const std::array<HalfPlane, 2> wedge{{{penumbra.corner, penumbra.toward(-penumbra.lit_side)},
                                          {penumbra.corner, penumbra.toward(penumbra.lit_side) * -1}}};
    const auto list = [&](Index cell) {
      if (std::exchange(mesh.cell(cell).mark, 0) == none) cells_.push_back(cell);
    };
    cells_.clear();
    list(mesh[occluder.at_corner].cell);
    for (std::size_t next = 0; next < cells_.size();) {
      mesh.for_each_edge(cells_[next++], [&](Index edge) {
        const auto reaches = [&](const HalfPlane& half) {
          return greater(half.side(mesh.start(edge)), half.side(mesh.end(edge))) > 0;
        };
        if (mesh[edge].twin != none && reaches(wedge[0]) && reaches(wedge[1])) list(mesh[mesh[edge].twin].cell);
      });
    }
    for (const Index cell : cells_) mesh.cell(cell).mark = none;
  }

  SIGHTLINE_DETAIL_NOINLINE void cut_along(CellMesh& mesh, const Gate& gate, Real2 corner) {
    const std::array<HalfPlane, 3> behind{
        {{gate.to, gate.from - gate.to}, {corner, gate.from - corner}, {corner, corner - gate.to}}};
    const Index first_new = mesh.cell_count();
    for (const Index cell : cells_) {
      const CellMesh::Cell own = mesh.cell(cell);
      if (own.label == gate.occluder ? !own.is_hidden : own.is_flagged || own.is_hidden) continue;
      const Index part = mesh.cut_out(cell, behind, [](Index /*other*/) {});
      if (part == none) continue;
      mesh.cell(part).is_flagged = true;
      mesh.cell(part).is_hidden = false;
    }
    for (Index cell = first_new; cell < mesh.cell_count(); ++cell) cells_.push_back(cell);
  }

  std::vector<Gate> gates_;
  std::vector<Index> cells_;  ///< Those in the wedge of the gate's occluder.
};

/// Hides what the fins have outside a cone, whose sides stay hard.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void keep_to_cone(CellMesh& mesh, const CheckedView<T>& view, Index first_fin_cell) {
  const HalfPlane past_right{{}, view.right};
  const HalfPlane short_of_left{{}, view.left * -1};
  const bool is_narrow = view.opening <= 0.5;
  const std::array halves{is_narrow ? past_right : past_right.opposite(),
                          is_narrow ? short_of_left : short_of_left.opposite()};
  for (Index cell = first_fin_cell, end = mesh.cell_count(); cell < end; ++cell) {
    const Index inside = mesh.cut_out(cell, halves, [&](Index outside) { mesh.cell(outside).is_hidden |= is_narrow; });
    if (inside != none) mesh.cell(inside).is_hidden |= !is_narrow;
  }
}

}  // namespace sightline::detail
