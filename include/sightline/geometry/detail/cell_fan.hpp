#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>

namespace sightline::detail {

/// Where two triangles of a fan meet, one may reach further than the other.
///
///             + - - +
///     open -> |    /
///        + - -+   /      The corner is the nearer end.
///         \   |  /
///           apex
struct Step {
  int longer_side = 0;  ///< 1 if the left triangle reaches further, -1 if the right, and else 0.
  Index open = none;    ///< The longer one's edge past the corner, which has no twin.
  Index corner = none;  ///< An edge of the longer one that starts at the corner. With no step, the right one's.

  /// If not, the triangles are apart and there is no corner.
  bool is_joined() const { return corner != none; }
};

/// Whether the shorter of two offsets lies along the longer, to about `tolerance`.
inline bool run_together(Real2 p, Real2 q, double tolerance) {
  return std::abs(cross(p, q)) - lesser(dot(p, q), 0.0) <= tolerance * (taxicab(p) + taxicab(q));
}

/// Glues `inward`, the left edge of one triangle, to `outward`, the right edge of the next. If their outer ends are in
/// one place, the one that is given up is that of the `fresh` edge, which no other cell has.
///
/// A wall within rounding of the apex has a flat triangle, which is left out of the fan. It may span a half turn, so
/// its neighbours stay apart.
inline Step join_in_fan(CellMesh& mesh, Index inward, Index outward, Index fresh) {
  const Real2 apex = mesh.start(outward);
  const Real2 right = mesh.start(inward);
  const Real2 left = mesh.end(outward);
  Index& left_end = mesh[mesh[outward].next].from;
  if (taxicab(left - right) <= mesh.tolerance_at(right)) {
    fresh == inward ? mesh[inward].from = left_end : left_end = mesh[inward].from;
    mesh.glue(inward, outward);
    return {0, none, inward};
  }
  if (!run_together(right - apex, left - apex, 16 * (mesh.tolerance_at(right) + mesh.tolerance_at(left)))) return {};
  if (squared(left - apex) > squared(right - apex)) {
    const Index open = mesh.split(outward, mesh[inward].from);
    mesh.glue(inward, outward);
    return {1, open, open};
  }
  const Index near_part = mesh.split(inward, left_end);
  mesh.glue(near_part, outward);
  return {-1, inward, near_part};
}

}  // namespace sightline::detail
