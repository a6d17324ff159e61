#pragma once

// The definitions for `render/fog.hpp`, which includes this.

#include <sightline/render/detail/cells/byte_sink.hpp>
#include <sightline/render/detail/cells/saved_cells.hpp>

namespace sightline {

template <typename T>
FogOfWar<T>::FogOfWar(const Grid<T>& grid, CellRule rule)
    : rule_(rule),
      visible_(grid),
      explored_(grid),
      fresh_(grid),
      cells_(status() == Status::ok ? detail::cell_count(grid) : 0) {}

template <typename T>
void FogOfWar<T>::begin_frame() {
  write(visible_, Fog::explored);
  visible_.clear();
}

template <typename T>
Status FogOfWar<T>::reveal(const Scene<T>& scene, std::span<const View<T>> views) {
  return reveal_fresh(fresh().add(scene, views, rule_));
}

template <typename T>
Status FogOfWar<T>::reveal(const VisibilityPolygon<T>& polygon) {
  return reveal_fresh(fresh().add(polygon, rule_));
}

template <typename T>
Status FogOfWar<T>::reveal(const VisibleRegion<T>& region) {
  return reveal_fresh(fresh().add(region, rule_));
}

template <typename T>
Status FogOfWar<T>::reveal(const LitFaces<T>& faces) {
  return reveal_fresh(fresh().add(faces));
}

template <typename T>
Status FogOfWar<T>::reveal_fresh(Status added) {
  return added == Status::ok ? reveal(fresh_) : added;
}

template <typename T>
Status FogOfWar<T>::reveal(const CellSet<T>& set) {
  const Status refusal = explored_.unite(set);
  if (refusal != Status::ok) return refusal;
  visible_.unite(set);
  write(set, Fog::visible);
  return Status::ok;
}

template <typename T>
Status FogOfWar<T>::explore(Cell cell) {
  const Status refusal = explored_.add(CellRun{cell, 1});
  if (refusal == Status::ok && at(cell) == Fog::unseen) cells_[offset(cell)] = Fog::explored;
  return refusal;
}

template <typename T>
Status FogOfWar<T>::explore(const CellSet<T>& set) {
  const Status refusal = fresh().unite(set);
  if (refusal != Status::ok) return refusal;
  fresh_.subtract(explored_);
  explored_.unite(fresh_);
  write(fresh_, Fog::explored);
  return Status::ok;
}

template <typename T>
Status FogOfWar<T>::forget(const CellSet<T>& set) {
  // The set may be one of this fog's own.
  const Status refusal = fresh().unite(set);
  if (refusal != Status::ok) return refusal;
  fresh_.intersect(explored_);
  visible_.subtract(fresh_);
  explored_.subtract(fresh_);
  write(fresh_, Fog::unseen);
  return Status::ok;
}

template <typename T>
Status FogOfWar<T>::save(std::vector<std::uint8_t>& bytes) const {
  using namespace detail;
  bytes.clear();
  if (status() == Status::ok)
    save_sets(saved_fog, grid(), {&CellAccess::tiles(explored_), &CellAccess::tiles(visible_)}, bytes);
  return status();
}

template <typename T>
Status FogOfWar<T>::load(std::span<const std::uint8_t> bytes) {
  using namespace detail;
  const Status refusal = status() == Status::ok ? validate_saved(saved_fog, grid(), bytes) : status();
  if (refusal != Status::ok) return refusal;
  SavedRuns saved(bytes, {grid().columns, grid().rows});
  const auto read_set = [&] {
    CellAccess::painter(fresh_).paint(
        grid(), CellAccess::tiles(fresh()),
        [&](const ScanMemory& memory, BandSink& sink) { saved.read_set(memory, BlockSink::to(sink)); });
  };
  read_set();
  write(explored_, Fog::unseen);
  visible_.clear();
  std::swap(CellAccess::tiles(explored_), CellAccess::tiles(fresh_));
  write(explored_, Fog::explored);
  read_set();
  return reveal(fresh_);
}

template <typename T>
void FogOfWar<T>::write(const CellSet<T>& set, Fog value) {
  const detail::ByteSink sink(reinterpret_cast<std::uint8_t*>(cells_.data()), {grid().columns, grid().rows},
                              static_cast<std::size_t>(grid().columns), static_cast<std::uint8_t>(value));
  detail::CellAccess::tiles(set).for_each_block([&](const detail::Block& block) { sink.fill(block); });
}

SIGHTLINE_DETAIL_COMPILED(class FogOfWar<float>);
SIGHTLINE_DETAIL_COMPILED(class FogOfWar<double>);

}  // namespace sightline
