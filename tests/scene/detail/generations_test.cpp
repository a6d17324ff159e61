#include "support/testing.hpp"

#include <algorithm>
#include <cstdint>

TEST_CASE("A slot is given up when its generations run out, so its old ids stay stale", "[scene]") {
  sl::detail::Generations<std::uint8_t> generations;
  std::vector<sl::BodyId> ids;
  do {
    ids.push_back(generations.begin(0));
    REQUIRE(std::count_if(ids.begin(), ids.end(), [&](sl::BodyId id) { return generations.holds(id); }) == 1);
  } while (generations.end(0));
  CHECK(ids.size() == 128);
  CHECK(std::none_of(ids.begin(), ids.end(), [&](sl::BodyId id) { return generations.holds(id); }));
  CHECK_FALSE(generations.holds({}));
}
