#include "support/testing.hpp"

#include <vector>

SIGHTLINE_TEST("The floor of one room is no solid ground of another", "[solids]") {
  using T = TestType;
  using Ids = std::vector<sl::BodyId>;
  Yard<T> yard;
  const sl::BodyId west = *yard.scene.add_room(levels::rectangle<T>({-9, -9}, {1, 0}));
  const sl::BodyId east = *yard.scene.add_room(levels::rectangle<T>({-1, -5}, {9, 5}), {.layers = 2});
  const auto solids = [&](sl::Vec2<T> point, const sl::Filter& filter = {}) {
    Ids ids;
    REQUIRE(sl::solids_at(yard.scene, point, ids, filter) == sl::Status::ok);
    return ids;
  };
  CHECK(solids({-5, -5}).empty());
  CHECK(solids({1, -2}).empty());
  CHECK(solids({-5, 5}) == Ids{west, east});
  CHECK(solids({9, 0}) == Ids{west, east});
  CHECK(solids({5, 0}, {.mask = 1}) == Ids{west});
  CHECK(solids({5, 0}, {.ignore = {&east, 1}}) == Ids{west});

  const sl::BodyId zone = *yard.scene.add_room(levels::rectangle<T>({-7, 3}, {-3, 7}), {.sensor = true});
  CHECK(solids({-5, 5}) == Ids{west, east});
  CHECK(solids({-5, -5}) == Ids{zone});
}
