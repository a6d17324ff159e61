#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/validate.hpp>
#include <sightline/scene/detail/heights.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <new>

namespace sightline::detail {

/// Whose walls have changed.
struct Change {
  BodyId body;
  std::uint32_t layers = 0;
  const Heights* heights = nullptr;
};

/// When each part of the world last changed on each layer and storey, on a coarse grid whose outer cells reach to
/// infinity.
///
/// Layers that have only ever changed together share a sheet of cells, so most scenes need one or two. A storey is the
/// heights of some bodies, and has sheets of its own.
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
  bool mark(const Aabb<T>& box, const Change& change, Time now) {
    marked_ = latest_ == 0 ? box : joined(marked_, box);
    latest_ = now;
    const Range range = range_of(box);
    Sheets& sheets = storey_for(finite_heights(*change.heights)).sheets;
    std::uint32_t layers = change.layers;
    for (std::size_t i = 0; layers != 0; ++i) {
      Sheet& sheet = sheets[i];
      if (!sheet.cells && !add_sheet(sheets, layers, nullptr)) return false;
      if ((sheet.layers & layers) == 0) continue;
      if ((sheet.layers & ~layers) != 0 && !add_sheet(sheets, sheet.layers & ~layers, &sheet)) return false;
      sheet.layers &= layers;
      layers &= ~sheet.layers;
      mark(sheet, range, change.body, now);
    }
    return true;
  }

  template <typename BoxFor>
  bool has_changed(const BoxFor& box_for, const Filter& filter, Time since) const {
    for (std::size_t i = 0; i < storey_count_ && latest_ > since; ++i) {
      if (filter.elevation && !meets(storeys_[i].heights, *filter.elevation)) continue;
      const Aabb<T> box = box_for(storeys_[i].heights);
      if (!box.overlaps(marked_)) continue;
      const Range range = range_of(box);
      for (const Sheet& sheet : storeys_[i].sheets) {
        if (!sheet.cells) break;
        if ((sheet.layers & filter.mask) != 0 && has_changed(sheet, range, filter.ignore, since)) return true;
      }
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

  using Sheets = std::array<Sheet, 32>;

  struct Storey {
    Heights heights;
    Sheets sheets{};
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

  /// Once all are in use, the one that is most alike grows to hold these heights.
  Storey& storey_for(const Heights& heights) {
    const auto gap_to = [&](const Storey& storey) {
      return std::abs(storey.heights.bottom - heights.bottom) + std::abs(storey.heights.top - heights.top);
    };
    Storey* best = storeys_.data();
    for (std::size_t i = 1; i < storey_count_; ++i) best = gap_to(storeys_[i]) < gap_to(*best) ? &storeys_[i] : best;
    if ((storey_count_ == 0 || gap_to(*best) > 0) && storey_count_ < storeys_.size())
      (best = &storeys_[storey_count_++])->heights = heights;
    best->heights = {lesser(best->heights.bottom, heights.bottom), greater(best->heights.top, heights.top)};
    return *best;
  }

  /// An edit that has begun must not throw. Sheets share no layer, so there is always a place for one more.
  SIGHTLINE_DETAIL_COLD bool add_sheet(Sheets& sheets, std::uint32_t layers, const Sheet* model) const {
    Sheet& added = *std::find_if(sheets.begin(), sheets.end(), [](const Sheet& sheet) { return !sheet.cells; });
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
  Aabb<T> marked_{};  ///< Holds every change, so that the outer cells and a wide change do not reach further.
  std::array<Storey, 8> storeys_{};
  std::size_t storey_count_ = 0;
};

}  // namespace sightline::detail
