#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <array>

namespace sightline::detail {

/// A stretch of the first terrain in the wedge behind an end of terrain. Only past it does that end hide any light.
struct Gate {
  Index occluder;
  std::array<HalfPlane, 3> behind;
};

/// Flags the cells of a soft light that are behind a gate, and shows what its own fin has there.
SIGHTLINE_DETAIL_NOINLINE inline void cut_along_gate(CellMesh& mesh, const Gate& gate) {
  for (Index cell = 0; cell < mesh.cell_count(); ++cell) {
    const CellMesh::Cell own = mesh.cell(cell);
    if (own.label == gate.occluder ? !own.is_hidden : own.is_flagged || own.is_hidden) continue;
    const Index behind = mesh.cut_out(cell, gate.behind, [](Index /*other*/) {});
    if (behind == none) continue;
    mesh.cell(behind).is_flagged = true;
    mesh.cell(behind).is_hidden = false;
  }
}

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
