#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/validate.hpp>
#include <sightline/scene/body.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <new>

namespace sightline::detail {

/// When each part of the world last changed on each layer, on a coarse grid whose outer cells reach to infinity.
///
/// Layers that have only ever changed together share a sheet of cells, so most scenes need one or two.
template <typename T>
class ChangeGrid {
 public:
  using Time = std::uint32_t;

  ChangeGrid(const Aabb<T>& area, Index side)
      : area_(area),
        side_(side),
        scale_(side /
               greater(greater(Real2(area.upper).x - Real2(area.lower).x, Real2(area.upper).y - Real2(area.lower).y),
                       least_coordinate)) {}

  const Aabb<T>& area() const { return area_; }
  Index side() const { return side_; }
  Time latest() const { return latest_; }

  /// Returns false if there was no memory to note it.
  bool mark(const Aabb<T>& box, std::uint32_t layers, BodyId body, Time now) {
    latest_ = now;
    const Range range = range_of(box);
    for (std::size_t i = 0; layers != 0; ++i) {
      Sheet& sheet = sheets_[i];
      if (!sheet.cells && !add_sheet(layers, nullptr)) return false;
      if ((sheet.layers & layers) == 0) continue;
      if ((sheet.layers & ~layers) != 0 && !add_sheet(sheet.layers & ~layers, &sheet)) return false;
      sheet.layers &= layers;
      layers &= ~sheet.layers;
      mark(sheet, range, body, now);
    }
    return true;
  }

  bool has_changed(const Aabb<T>& box, const Filter& filter, Time since) const {
    if (latest_ <= since) return false;
    const Range range = range_of(box);
    for (const Sheet& sheet : sheets_) {
      if (!sheet.cells) break;
      if ((sheet.layers & filter.mask) != 0 && has_changed(sheet, range, filter.ignore, since)) return true;
    }
    return false;
  }

 private:
  static constexpr Index block_side = 8;
  static constexpr Index most_cells = 2048;

  /// The last change to a place, and the last by any other body. So the changes of one body can be ignored.
  struct Record {
    Time last = 0;
    Time last_by_others = 0;
    BodyId body;

    void note(BodyId changed, Time now) {
      last_by_others = changed == body ? last_by_others : last;
      last = now;
      body = changed;
    }

    bool is_after(Time since, std::span<const BodyId> ignored) const {
      return last > since &&
             (last_by_others > since || std::find(ignored.begin(), ignored.end(), body) == ignored.end());
    }
  };

  struct Sheet {
    std::uint32_t layers = 0;
    std::unique_ptr<Record[]> cells;  ///< The cells, then blocks of them, then one for changes too wide to mark.
  };

  struct Range {
    Index left;
    Index bottom;
    Index right;
    Index top;
  };

  Index block_at(Index column, Index row) const { return side_ * side_ + row * (side_ / block_side) + column; }
  Index wide() const { return block_at(0, side_ / block_side); }

  /// Rounding never reverses an order, so boxes that touch share a cell.
  Range range_of(const Aabb<T>& box) const {
    const auto cell = [&](double offset) {
      return static_cast<Index>(static_cast<int>(clamped(offset * scale_, 0.0, side_ - 1.0)));
    };
    const Real2 lower = Real2(box.lower) - area_.lower;
    const Real2 upper = Real2(box.upper) - area_.lower;
    return {cell(lower.x), cell(lower.y), cell(upper.x), cell(upper.y)};
  }

  /// An edit that has begun must not throw. Sheets share no layer, so there is always a place for one more.
  SIGHTLINE_DETAIL_COLD bool add_sheet(std::uint32_t layers, const Sheet* model) {
    Sheet& added = *std::find_if(sheets_.begin(), sheets_.end(), [](const Sheet& sheet) { return !sheet.cells; });
    added = {layers, std::unique_ptr<Record[]>(new (std::nothrow) Record[wide() + 1])};
    if (added.cells && model != nullptr) std::copy_n(model->cells.get(), wide() + 1, added.cells.get());
    return added.cells != nullptr;
  }

  void mark(Sheet& sheet, const Range& range, BodyId body, Time now) const {
    if ((range.right - range.left + 1) * (range.top - range.bottom + 1) > most_cells)
      return sheet.cells[wide()].note(body, now);
    for (Index row = range.bottom; row <= range.top; ++row) {
      for (Index column = range.left; column <= range.right; ++column) {
        sheet.cells[row * side_ + column].note(body, now);
        sheet.cells[block_at(column / block_side, row / block_side)].last = now;
      }
    }
  }

  bool has_changed(const Sheet& sheet, const Range& range, std::span<const BodyId> ignored, Time since) const {
    const auto has_changed_in = [&](Index left, Index bottom) {
      for (Index row = greater(bottom, range.bottom); row <= lesser(bottom + block_side - 1, range.top); ++row) {
        for (Index column = greater(left, range.left); column <= lesser(left + block_side - 1, range.right); ++column) {
          if (sheet.cells[row * side_ + column].is_after(since, ignored)) return true;
        }
      }
      return false;
    };
    for (Index row = range.bottom / block_side; row <= range.top / block_side; ++row) {
      for (Index column = range.left / block_side; column <= range.right / block_side; ++column) {
        if (sheet.cells[block_at(column, row)].last > since && has_changed_in(column * block_side, row * block_side))
          return true;
      }
    }
    return sheet.cells[wide()].is_after(since, ignored);
  }

  Aabb<T> area_;
  Index side_;
  double scale_;
  Time latest_ = 0;
  std::array<Sheet, 32> sheets_{};
};

}  // namespace sightline::detail
