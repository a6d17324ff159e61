#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// Hides what the fins have outside a cone, whose sides stay hard.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void keep_to_cone(CellMesh& mesh, const CheckedView<T>& view, Index first_fin_cell) {
  const HalfPlane past_right{{}, view.right};
  const HalfPlane short_of_left{{}, view.left * -1};
  const bool is_narrow = view.opening <= 0.5;
  const std::array halves{is_narrow ? past_right : past_right.opposite(),
                          is_narrow ? short_of_left : short_of_left.opposite()};
  for (Index cell = first_fin_cell, end = mesh.cell_count(); cell < end; ++cell) {
    Index rest = cell;
    for (std::size_t i = 0; i < 2 && rest != none; ++i) {
      const auto [inside, outside] = mesh.cut(rest, halves[i]);
      if (outside != none) mesh.cell(outside).is_hidden |= is_narrow;
      rest = inside;
    }
    if (rest != none) mesh.cell(rest).is_hidden |= !is_narrow;
  }
}

}  // namespace sightline::detail
