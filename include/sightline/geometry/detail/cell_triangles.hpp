#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>

namespace sightline::detail {

/// Calls `visit(a, b, c)` for each counter-clockwise triangle of a cell, with the edges that start at its corners.
///
/// It zips the cell's two sides together from a true corner, by the shorter diagonal each time. Many of a cell's
/// corners lie in a straight side, so it takes no step that would make a flat triangle, or leave only flat ones.
template <typename Visit>
void for_each_triangle(const CellMesh& mesh, Index cell, const Visit& visit) {
  Index right = mesh.cell(cell).edge;
  if (mesh[mesh[right].next].next != mesh[right].previous) {
    const Real2 anywhere = mesh.start(right);
    double farthest = 0;
    mesh.for_each_edge(cell, [&](Index edge) {
      const double distance = squared(mesh.start(edge) - anywhere);
      right = distance > farthest ? edge : right;
      farthest = greater(farthest, distance);
    });
  }
  const double slack = mesh.slack_at(mesh.start(right));
  const auto height = [](Real2 a, Real2 b, Real2 c) {
    return cross(b - a, c - a) / (taxicab(b - a) + taxicab(c - b) + least_coordinate);
  };
  for (Index left = mesh[right].previous;;) {
    const Index next_right = mesh[right].next;
    const Index next_left = mesh[left].previous;
    if (next_right == next_left) return visit(left, right, next_right);
    const Real2 r = mesh.start(right);
    const Real2 l = mesh.start(left);
    const Real2 r1 = mesh.start(next_right);
    const Real2 l1 = mesh.start(next_left);
    const auto room = [&](bool goes_right) {
      return goes_right ? lesser(height(l, r, r1), height(l, r1, mesh.end(next_right)))
                        : lesser(height(l1, l, r), height(mesh.start(mesh[next_left].previous), l1, r));
    };
    bool goes_right = squared(r1 - l) < squared(l1 - r);
    if (const double own = room(goes_right); own <= slack && room(!goes_right) > own) goes_right = !goes_right;
    visit(left, right, goes_right ? next_right : next_left);
    goes_right ? right = next_right : left = next_left;
  }
}

}  // namespace sightline::detail
