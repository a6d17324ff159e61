#pragma once

#include <sightline/scene/detail/change_grid.hpp>
#include <sightline/scene/detail/revision.hpp>

#include <cstdint>
#include <limits>
#include <utility>

namespace sightline::detail {

/// Remembers where a scene has changed, so that what was built from it can tell whether it is current.
///
/// Nothing is noted until a revision has been handed out, so loading a level costs it no time and no memory.
template <typename T>
class ChangeMap {
 public:
  explicit ChangeMap(const Aabb<T>& area) : grid_(area, least_side), former_(area, least_side) {}

  /// No revision is one of the copy's, so it starts afresh.
  ChangeMap(const ChangeMap& other)
      : grid_(other.grid_.area(), other.grid_.side()), former_(other.grid_.area(), least_side) {}
  ChangeMap(ChangeMap&&) noexcept = default;
  ChangeMap& operator=(const ChangeMap&) = delete;
  ChangeMap& operator=(ChangeMap&&) noexcept = default;
  ~ChangeMap() = default;

  /// Sizes the grid for a level. What it held still counts, until the next time that it is replaced.
  void fit(const Aabb<T>& area, std::size_t wall_count) {
    Index side = least_side;
    while (std::size_t{16} * side * side < wall_count) side *= 2;
    replace_grid(area, side);
  }

  void fit_as(const ChangeMap& other) { replace_grid(other.grid_.area(), other.grid_.side()); }

  std::uint64_t scene() const { return identity_.value(); }
  Revision now() const { return {identity_.watched_value(), edits_}; }
  bool is_watched() const { return identity_.is_watched(); }

  void mark(const Aabb<T>& box, const Change& change) {
    if (!is_watched() || change.layers == 0) return;
    const std::uint64_t time = ++edits_ - epoch_;
    if (time > (std::numeric_limits<Time>::max)() || !grid_.mark(box, change, static_cast<Time>(time))) forget();
  }

  /// Whether nothing at all has changed.
  bool is_at(Revision revision) const { return revision.scene == scene() && revision.edits == edits_; }

  /// Whether a wall that `filter` admits may have changed within `box_for(its heights)`.
  template <typename BoxFor>
  bool may_have_changed(const BoxFor& box_for, const Filter& filter, Revision since) const {
    if (since.scene != scene() || since.edits < forgotten_) return true;
    const auto time = static_cast<Time>(since.edits - epoch_);
    return grid_.has_changed(box_for, filter, time) || former_.has_changed(box_for, filter, time);
  }

 private:
  using Time = typename ChangeGrid<T>::Time;

  static constexpr Index least_side = 64;

  void replace_grid(const Aabb<T>& area, Index side) {
    if (side == grid_.side() && area == grid_.area()) return;
    if (grid_.latest() > 0) {
      forgotten_ = greater(forgotten_, epoch_ + former_.latest());
      former_ = std::move(grid_);
    }
    grid_ = {area, side};
  }

  SIGHTLINE_DETAIL_COLD void forget() {
    forgotten_ = epoch_ = edits_;
    grid_ = {grid_.area(), grid_.side()};
    former_ = {grid_.area(), least_side};
  }

  SceneIdentity identity_;
  ChangeGrid<T> grid_;
  ChangeGrid<T> former_;
  std::uint64_t edits_ = 0;
  std::uint64_t epoch_ = 0;      ///< The grids count time from this edit.
  std::uint64_t forgotten_ = 0;  ///< Every revision before this edit counts as changed.
};

}  // namespace sightline::detail
