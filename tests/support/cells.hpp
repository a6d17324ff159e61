#pragma once

#include <sightline/sightline.hpp>

#include <cstddef>
#include <vector>

namespace support {

/// One flag for each cell of a grid, row after row.
template <typename T, typename Holds>
std::vector<bool> flags_where(const sightline::Grid<T>& grid, const Holds& holds) {
  std::vector<bool> flags;
  for (sightline::Cell cell{0, 0}; cell.y < grid.rows; ++cell.y) {
    for (cell.x = 0; cell.x < grid.columns; ++cell.x) flags.push_back(holds(cell));
  }
  return flags;
}

template <typename T>
sightline::Vec2<T> center_of(const sightline::Grid<T>& grid, sightline::Cell cell) {
  return (grid.box(cell).lower + grid.box(cell).upper) / T{2};
}

/// How many cells a set is wrong about.
template <typename T, typename Holds>
int faults_of(const sightline::CellSet<T>& set, const Holds& holds) {
  int faults = 0;
  flags_where(set.grid(),
              [&](sightline::Cell cell) { return faults += int{set.contains(cell) != holds(cell)}, false; });
  return faults;
}

template <typename T, typename... Arguments>
sightline::CellSet<T> set_of(const sightline::Grid<T>& grid, const Arguments&... arguments) {
  sightline::CellSet<T> set(grid);
  set.add(arguments...);
  return set;
}

template <typename T>
std::vector<sightline::CellRun> runs_of(const sightline::CellSet<T>& set) {
  std::vector<sightline::CellRun> runs;
  set.runs(runs);
  return runs;
}

}  // namespace support

using support::faults_of;
using support::runs_of;
using support::set_of;
