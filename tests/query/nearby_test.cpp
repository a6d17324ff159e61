#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <vector>

SIGHTLINE_TEST("The nearest wall is found within a distance, with the normal toward the point", "[nearby]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId box = yard.add_box({3, 4}, {5, 6});
  yard.scene.add_segment({-1, -1}, {-1, 1}, {.one_way = true});
  const auto hit = sl::nearest_wall(yard.scene, {0, 0}, {}, 5);
  REQUIRE(hit);
  CHECK((hit->body == box && hit->distance == 5 && hit->point == at<T>(3, 4)));
  CHECK((double{hit->normal.x} == about(-0.6) && double{hit->normal.y} == about(-0.8)));
  CHECK_FALSE(sl::nearest_wall(yard.scene, {0, 0}, {}, T(4.99)));
  CHECK(sl::nearest_wall(yard.scene, {-3, 0}).value_or(sl::Hit<T>{}).distance == 2);
  CHECK(sl::nearest_wall(yard.scene, {4, 4}).value_or(sl::Hit<T>{}).normal == at<T>(0, -1));
  CHECK_FALSE(sl::nearest_wall(yard.scene, {support::not_a_number<T>(), 0}));
}

SIGHTLINE_TEST("The walls in a box come whole and in order, even where joints have split them", "[nearby]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId tee =
      *yard.scene.add_compound({{sl::Shape::polyline, {{-4, 0}, {4, 0}}},
                                {.shape = sl::Shape::polyline, .points = {{0, 0}, {0, 3}}, .one_way = true}});
  yard.scene.set_transform(tee, {{1, 1}});
  yard.scene.add_segment({0, 6}, {6, 3});  // Its box overlaps, and it does not.
  std::vector<sl::PlacedWall<T>> walls;
  REQUIRE(sl::walls_in(yard.scene, {{0, 0}, {2, 4}}, walls) == sl::Status::ok);
  CHECK(walls ==
        std::vector<sl::PlacedWall<T>>{{{{-3, 1}, {5, 1}}, tee, 0, 0, false}, {{{1, 1}, {1, 4}}, tee, 1, 1, true}});
  CHECK(sl::walls_in(yard.scene, {{2, 0}, {0, 4}}, walls) == sl::Status::invalid_bounds);
  CHECK(walls.empty());
}
