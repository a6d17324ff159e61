#pragma once

#include <sightline/render/detail/cells/saved_cells.hpp>
#include <sightline/sightline.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// That of the files in `tests/compatibility/saved`.
template <typename T>
inline constexpr sightline::Grid<T> saved_grid{{-8, 4}, T(0.5), 300, 70};

/// Bytes that are refused leave their target alone, and those that are taken give the same when saved and loaded again.
template <typename Target>
std::string loading_fault(Target target, const std::vector<std::uint8_t>& bytes) {
  const auto saved = [&] {
    std::vector<std::uint8_t> own;
    return target.save(own), own;
  };
  const auto before = saved();
  if (target.load(bytes) != sightline::Status::ok) return saved() == before ? "" : "refused bytes changed their target";
  const auto after = saved();
  return target.load(after) == sightline::Status::ok && saved() == after ? "" : "saving again changed the cells";
}

/// Loads bytes as cells and as fog: as they are, and with their size and checksum put right, to get past those.
inline std::string saved_fault(std::string_view input) {
  using namespace sightline::detail;
  sightline::CellSet<float> cells(saved_grid<float>);
  sightline::FogOfWar<float> fog(saved_grid<float>);
  cells.add(sightline::Circle<float>{{0, 10}, 3});
  fog.reveal(cells);
  std::vector<std::uint8_t> bytes(input.begin(), input.end());
  std::string faults = loading_fault(cells, bytes) + loading_fault(fog, bytes);
  if (bytes.size() < saved_header_size) return faults;
  size_field.write(bytes.size(), bytes);
  checksum_field.write(checksum_of(bytes), bytes);
  return faults + loading_fault(cells, bytes) + loading_fault(fog, bytes);
}

}  // namespace fuzz
