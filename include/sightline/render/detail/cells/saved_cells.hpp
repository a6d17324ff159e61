#pragma once

#include <sightline/render/detail/cells/runs.hpp>
#include <sightline/render/detail/cells/scan_window.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

// The stored form of cells and of fog. `docs/formats.md` describes it.

namespace sightline::detail {

/// What a kind of saved bytes starts with, and how many sets it holds.
struct SavedKind {
  std::string_view tag;
  std::size_t set_count = 0;
};

inline constexpr SavedKind saved_cells{"SLCS", 1};
inline constexpr SavedKind saved_fog{"SLFG", 2};
inline constexpr std::uint64_t saved_version = 1;

/// A field of fixed size. Its lowest byte comes first.
struct SavedField {
  std::size_t offset = 0;
  std::size_t size = 0;

  std::uint64_t read(std::span<const std::uint8_t> bytes) const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{bytes[offset + i]} << 8 * i;
    return value;
  }

  void write(std::uint64_t value, std::span<std::uint8_t> bytes) const {
    for (std::size_t i = 0; i < size; ++i) bytes[offset + i] = static_cast<std::uint8_t>(value >> 8 * i);
  }
};

inline constexpr SavedField version_field{4, 4};
inline constexpr SavedField size_field{8, 4};
inline constexpr SavedField checksum_field{12, 4};
inline constexpr std::array<SavedField, 5> grid_fields{{{16, 8}, {24, 8}, {32, 8}, {40, 4}, {44, 4}}};
inline constexpr std::size_t saved_header_size = 48;

template <typename T>
std::array<std::uint64_t, 5> saved_form_of(const Grid<T>& grid) {
  const auto bits_of = [](T value) {
    const auto wide = static_cast<double>(value);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &wide, sizeof bits);
    return magnitude_bits(wide) == 0 ? 0 : bits;
  };
  return {bits_of(grid.origin.x), bits_of(grid.origin.y), bits_of(grid.cell_size),
          static_cast<std::uint64_t>(grid.columns), static_cast<std::uint64_t>(grid.rows)};
}

/// FNV-1a of all that follows the checksum.
inline std::uint32_t checksum_of(std::span<const std::uint8_t> bytes) {
  std::uint32_t hash = 2166136261U;
  for (const std::uint8_t byte : bytes.subspan(grid_fields[0].offset)) hash = (hash ^ byte) * 16777619U;
  return hash;
}

template <typename T>
void save_sets(const SavedKind& kind, const Grid<T>& grid, std::initializer_list<const CellTiles*> sets,
               std::vector<std::uint8_t>& bytes) {
  const auto put = [&](int number) {
    for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<std::uint8_t>(number | 0x80));
    bytes.push_back(static_cast<std::uint8_t>(number));
  };
  bytes.assign(saved_header_size, 0);
  for (const CellTiles* set : sets) {
    int reached = 0;
    for_each_run(*set, [&](int row, int from, int past) {
      put(past - from);
      put(row * grid.columns + from - reached);
      reached = row * grid.columns + past;
    });
    put(0);
  }
  std::copy(kind.tag.begin(), kind.tag.end(), bytes.begin());
  version_field.write(saved_version, bytes);
  size_field.write(bytes.size(), bytes);
  for (std::size_t i = 0; i < grid_fields.size(); ++i) grid_fields[i].write(saved_form_of(grid)[i], bytes);
  checksum_field.write(checksum_of(bytes), bytes);
}

/// Reads the runs of saved sets, one after another.
class SavedRuns {
 public:
  /// For bytes with a whole header.
  SavedRuns(std::span<const std::uint8_t> bytes, Cell size) : rest_(bytes.subspan(saved_header_size)), size_(size) {}

  /// Whether the rest is just so many sets, with every run inside one row.
  bool holds(std::size_t set_count) {
    for (; set_count > 0; --set_count) {
      for (begin_set(); length_ > 0; next()) {
        if (start_ >= size_.x * size_.y || start_ % size_.x + length_ > size_.x) return false;
      }
    }
    return !is_damaged_ && rest_.empty();
  }

  /// Adds the next set to `out`, if `holds` was true. The memory is enough for a whole band.
  void read_set(const ScanMemory& memory, const BlockSink& out) {
    const auto draw = [&](ScanWindow& window) {
      for (; length_ > 0 && start_ < window.past().y * size_.x; next()) {
        const Cell first{start_ % size_.x, start_ / size_.x};
        window.flip(first.y, first.x);
        window.flip(first.y, first.x + length_);
      }
    };
    begin_set();
    scan(memory, {0, 0}, size_, draw, Settle::to(keep_marks), out);
  }

 private:
  void begin_set() { start_ = length_ = 0, next(); }

  void next() {
    start_ += length_;
    length_ = number();
    if (length_ > 0) start_ += number();
  }

  /// No grid has so many cells that a number needs more than four bytes.
  int number() {
    int value = 0;
    for (int shift = 0; shift < 28 && !rest_.empty(); shift += 7) {
      const std::uint8_t byte = rest_.front();
      rest_ = rest_.subspan(1);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    is_damaged_ = true;
    return 0;
  }

  std::span<const std::uint8_t> rest_;
  Cell size_;
  int start_ = 0;  ///< Of the run that was read last, in cells from the start of the grid.
  int length_ = 0;
  bool is_damaged_ = false;
};

/// Why bytes cannot be loaded into a grid, or ok. It allocates nothing.
template <typename T>
Status validate_saved(const SavedKind& kind, const Grid<T>& grid, std::span<const std::uint8_t> bytes) {
  const auto tag = bytes.first(lesser(bytes.size(), kind.tag.size()));
  if (!std::equal(tag.begin(), tag.end(), kind.tag.begin())) return Status::unknown_format;
  if (bytes.size() < size_field.offset) return Status::bytes_cut_short;
  if (version_field.read(bytes) > saved_version) return Status::later_version;
  if (bytes.size() < saved_header_size || bytes.size() < size_field.read(bytes)) return Status::bytes_cut_short;
  if (version_field.read(bytes) == 0 || bytes.size() > size_field.read(bytes) ||
      checksum_field.read(bytes) != checksum_of(bytes))
    return Status::bytes_damaged;
  for (std::size_t i = 0; i < grid_fields.size(); ++i) {
    if (grid_fields[i].read(bytes) != saved_form_of(grid)[i]) return Status::other_grid;
  }
  return SavedRuns(bytes, {grid.columns, grid.rows}).holds(kind.set_count) ? Status::ok : Status::bytes_damaged;
}

}  // namespace sightline::detail
