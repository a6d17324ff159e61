#include "fuzz/saved_input.hpp"
#include "support/allocations.hpp"
#include "support/cells.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <string>

namespace {

std::vector<std::uint8_t> stored(const std::string& name) {
  std::ifstream file(SIGHTLINE_SAVED_FILES "/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

// The files were written from `docs/formats.md`, and not by the library. They are never changed.
SIGHTLINE_TEST("Cells and fog of format 1 load whole, and are saved to the same bytes", "[saved]") {
  using T = TestType;
  const std::vector<sl::CellRun> known{{{0, 0}, 1}, {{60, 0}, 10}, {{290, 2}, 10}, {{0, 3}, 300}, {{299, 69}, 1}};
  auto cells = set_of(fuzz::saved_grid<T>, sl::Circle<T>{{0, 10}, 5});
  sl::FogOfWar<T> fog(cells.grid());
  fog.reveal(cells);
  REQUIRE(cells.load(stored("cells_1.bin")) == sl::Status::ok);
  REQUIRE(fog.load(stored("fog_1.bin")) == sl::Status::ok);
  CHECK(runs_of(cells) == known);
  CHECK(runs_of(fog.explored()) == known);
  CHECK(runs_of(fog.visible()) == std::vector<sl::CellRun>{{{62, 0}, 3}, {{100, 3}, 200}});
  CHECK(std::count(fog.cells().begin(), fog.cells().end(), sl::Fog::visible) == 203);
  CHECK(std::count(fog.cells().begin(), fog.cells().end(), sl::Fog::explored) == 322 - 203);

  std::vector<std::uint8_t> bytes{1, 2, 3};
  cells.save(bytes);
  CHECK(bytes == stored("cells_1.bin"));
  fog.save(bytes);
  CHECK(bytes == stored("fog_1.bin"));
}

TEST_CASE("A set on the widest grid comes back as it was saved", "[saved]") {
  const sl::Grid<double> grid{{0, 0}, 1, sl::limits::grid_side, 4096};
  auto set = set_of(grid, sl::Circle<double>{{65'000, 4000}, 900});
  set.add(sl::Aabb<double>{{0, 10}, {70'000, 200}});
  std::vector<std::uint8_t> bytes;
  set.save(bytes);
  sl::CellSet<double> loaded(grid);
  CHECK(loaded.load(bytes) == sl::Status::ok);
  CHECK(loaded == set);
}

TEST_CASE("Bad bytes are refused by name, with no memory taken and the target as it was", "[saved]") {
  using sl::Status;
  const auto good = stored("cells_1.bin");
  const auto before = set_of(fuzz::saved_grid<float>, sl::Circle<float>{{0, 10}, 5});
  auto cells = before;
  const auto refusal = [&](std::span<const std::uint8_t> bytes) {
    const std::size_t allocations = support::allocation_count();
    const Status status = cells.load(bytes);
    return allocations == support::allocation_count() && cells == before ? status : Status::ok;
  };
  for (std::size_t i = 0; i < good.size(); ++i) {
    CAPTURE(i);
    REQUIRE(refusal(std::span(good).first(i)) == Status::bytes_cut_short);
    auto bytes = good;
    bytes[i] ^= 0x80;
    // These are the tag, the version and the size.
    REQUIRE(refusal(bytes) == (i < 4    ? Status::unknown_format
                               : i < 8  ? Status::later_version
                               : i < 12 ? Status::bytes_cut_short
                                        : Status::bytes_damaged));
  }
  auto longer = good;
  longer.push_back(0);
  CHECK(refusal(longer) == Status::bytes_damaged);
  CHECK(refusal(stored("fog_1.bin")) == Status::unknown_format);
  CHECK(sl::CellSet<float>({{-8, 4}, 0.5F, 300, 71}).load(good) == Status::other_grid);
  CHECK(sl::FogOfWar<float>({{-8, 4}, 1, 300, 70}).load(stored("fog_1.bin")) == Status::other_grid);
}

TEST_CASE("Saved bytes with random changes are refused or load soundly", "[saved][property]") {
  levels::Random random(7);
  for (int round = 0; round < 1500; ++round) {
    const auto good = stored(round % 2 == 0 ? "cells_1.bin" : "fog_1.bin");
    std::string bytes(good.begin(), good.end());
    bytes.resize(bytes.size() + random.index(5) - 2);
    for (int changes = random.whole(0, 3); changes > 0; --changes)
      bytes[bytes.size() - 1 - random.index(24)] = static_cast<char>(random.whole(0, 255));
    REQUIRE(fuzz::saved_fault(bytes) == "");
  }
}
