#include "support/testing.hpp"

#include <utility>

SIGHTLINE_TEST("An id stays stale after its slot is reused", "[scene]") {
  Yard<TestType> yard;
  const sl::BodyId first = *yard.scene.add_segment({1, -1}, {1, 1}, {.user = 7});
  CHECK(*yard.scene.user_data(first) == 7);
  CHECK(yard.scene.remove(first) == sl::Status::ok);
  const sl::BodyId second = *yard.scene.add_segment({2, -1}, {2, 1});
  CHECK(second.index == first.index);
  CHECK_FALSE(yard.scene.contains(first));
  CHECK(yard.scene.remove(first) == sl::Status::invalid_body);
  CHECK(sl::raycast(yard.scene, {{0, 0}, {1, 0}}, {.ignore = {&first, 1}})->body == second);
  CHECK(yard.scene.body_count() == 1);
  CHECK(yard.scene.wall_count() == 1);
}

SIGHTLINE_TEST("A compound moves as one, and its sensor blocks nothing", "[scene]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId body =
      *yard.scene.add_compound({{.points = levels::rectangle<T>({1, -1}, {2, 1}), .sensor = true},
                                {.shape = sl::Shape::polyline, .points = {{3, -1}, {3, 1}}, .layers = 4}});
  yard.scene.optimize();
  CHECK(sl::raycast(yard.scene, {{0, 0}, {1, 0}})->distance == about(3));
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {1, 0}}, {.mask = 1}));

  const sl::Transform<T> turned{{0, 2}, {0, 1}};
  CHECK(yard.scene.set_transform(body, turned) == sl::Status::ok);
  CHECK(*yard.scene.transform(body) == turned);
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {1, 0}}));
  CHECK(sl::raycast(yard.scene, {{0, 0}, {0, 1}})->distance == about(5));
  std::vector<sl::BodyId> solids;
  sl::solids_at(yard.scene, at<T>(0, 3.5), solids);
  CHECK(solids == std::vector{body});
  yard.scene.set_enabled(body, false);
  CHECK_FALSE(yard.scene.is_enabled(body));
  sl::solids_at(yard.scene, at<T>(0, 3.5), solids);
  CHECK(solids.empty());
}

SIGHTLINE_TEST("A circle's polygon stays within its tolerance", "[scene]") {
  using T = TestType;
  for (const double tolerance : {0.05, 5e-3, 1e-4}) {
    Yard<T> yard;
    yard.scene.add_circle({{1, 2}, 4}, {}, static_cast<T>(tolerance));
    for (int i = 0; i < 500; ++i) {
      const auto hit = sl::raycast(yard.scene, sl::Ray<T>::from_angle({1, 2}, static_cast<T>(i)));
      REQUIRE(hit->distance == about(4 - 2 * tolerance, 2 * tolerance + 1e-5));
    }
  }
}

SIGHTLINE_TEST("A turned ring has no crack at any corner", "[scene]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId ring = *yard.scene.add_circle({{0, 0}, 3}, {.moving = true});
  for (int i = 0; i < 200; ++i) {
    yard.scene.set_transform(ring, sl::Transform<T>::from_angle(at<T>(0.1, 0.2), static_cast<T>(i)));
    for (const sl::Edge& edge : yard.look().edges()) REQUIRE(edge.body == ring);
  }
}

SIGHTLINE_TEST("A copy of a scene is independent, and one that was moved from refuses calls", "[scene]") {
  Yard<TestType> yard;
  const sl::BodyId box = yard.add_box({2, -1}, {3, 1});
  yard.scene.optimize();
  sl::Scene<TestType> copy = yard.scene;
  yard.scene.remove(box);
  const sl::Scene<TestType> moved = std::move(copy);
  CHECK(sl::line_of_sight(yard.scene, {0, 0}, {5, 0}));
  CHECK_FALSE(sl::line_of_sight(moved, {0, 0}, {5, 0}));
  CHECK(copy.add_segment({0, 0}, {1, 1}).error() == sl::Status::invalid_bounds);  // NOLINT(*-use-after-move,*.Move)
}

SIGHTLINE_TEST("A scene lists its bodies, their walls and their options", "[scene]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId gone = yard.add_box({0, 0}, {1, 1});
  const sl::BodyId cart = *yard.scene.add_compound(
      {{sl::Shape::polyline, {{0, 0}, {0, 0}, {1, 0}}}, {sl::Shape::polygon, {{2, 0}, {3, 0}, {3, 1}, {2, 0}}}},
      {.layers = 6, .one_way = true, .user = 9});
  const sl::BodyId tiles = *yard.scene.add_tiles({{-4, 0}, 1, 2, 1}, std::vector<std::uint32_t>{1, 1});
  yard.scene.remove(gone);
  yard.scene.set_enabled(tiles, false);
  yard.scene.set_transform(cart, {{0, 5}});
  std::vector<sl::BodyId> ids(7);
  CHECK(yard.scene.bodies(ids) == sl::Status::ok);
  CHECK(ids == std::vector{cart, tiles});

  std::vector<sl::Segment<T>> walls;
  CHECK(yard.scene.walls(cart, walls) == sl::Status::ok);
  CHECK(walls == std::vector<sl::Segment<T>>{{{0, 5}, {1, 5}}, {{2, 5}, {3, 5}}, {{3, 5}, {3, 6}}, {{3, 6}, {2, 5}}});
  yard.scene.walls(tiles, walls);
  CHECK(walls.size() == 4);
  yard.scene.set_user_data(cart, 11);
  yard.scene.set_moving(cart, true);
  const sl::BodyOptions options = *yard.scene.options(cart);
  CHECK((options.layers == 6 && options.moving && options.one_way && options.user == 11 && !options.sensor));
  CHECK(*yard.scene.user_data(cart) == 11);

  for (const sl::Status refusal :
       {yard.scene.walls(gone, walls), yard.scene.options(gone).error(), yard.scene.set_layers(gone, 1),
        yard.scene.set_moving(gone, true), yard.scene.set_user_data(gone, 1)}) {
    CHECK(refusal == sl::Status::invalid_body);
  }
  CHECK(walls.empty());
  CHECK(sl::Scene<T>({{0, 0}, {0, 0}}).bodies(ids) == sl::Status::invalid_bounds);
  CHECK(ids.empty());
}

SIGHTLINE_TEST("New layers reach the parts that have none of their own, and outdate polygons", "[scene]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId body =
      *yard.scene.add_compound({{sl::Shape::polyline, {{2, -1}, {2, 1}}},
                                {.shape = sl::Shape::polyline, .points = {{4, -1}, {4, 1}}, .layers = 1}});
  yard.scene.optimize();
  yard.look({.filter = {.mask = 1}});
  CHECK(yard.scene.set_layers(body, 2) == sl::Status::ok);
  CHECK_FALSE(yard.seen.is_current(yard.scene, yard.seen.view()));
  CHECK(sl::raycast(yard.scene, {}, {.mask = 1})->distance == 4);
  CHECK(sl::raycast(yard.scene, {}, {.mask = 2})->distance == 2);
}

SIGHTLINE_TEST("Hits and edges name their part and their wall", "[scene]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId body = *yard.scene.add_compound({{sl::Shape::polyline, {{-3, -1}, {-3, 1}, {-2, 3}}},
                                                    {sl::Shape::polygon, levels::rectangle<T>({2, -1}, {4, 1})}});
  std::vector<sl::Segment<T>> walls;
  yard.scene.walls(body, walls);
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    const auto hit = sl::raycast(yard.scene, {});
    CHECK((hit->part == 1 && hit->wall == 5));
    std::vector<std::uint32_t> named;
    for (std::size_t i = 0; i < yard.look().edges().size(); ++i) {
      const sl::Edge edge = yard.seen.edges()[i];
      if (edge.body != body) continue;
      named.push_back(10 * edge.part + edge.wall);
      CHECK((yard.seen.vertices()[i] == walls[edge.wall].a || yard.seen.vertices()[i] == walls[edge.wall].b));
    }
    CHECK(named == std::vector<std::uint32_t>{15, 1, 0});
  }
}

SIGHTLINE_TEST("A body that is given other parts keeps its id and its state", "[scene]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId id = yard.add_box({1, 1}, {2, 2}, {.layers = 4, .user = 7});
  yard.scene.set_transform(id, {{3, 3}});
  yard.scene.optimize();
  yard.scene.set_enabled(id, false);
  const std::vector<sl::Part<T>> screen{{sl::Shape::polyline, {{5, -10}, {5, 10}}}};
  CHECK(yard.scene.set_parts({}, screen) == sl::Status::invalid_body);
  CHECK(yard.scene.set_parts(id, {}) == sl::Status::too_few_points);
  CHECK(yard.scene.wall_count() == 4);
  REQUIRE(yard.scene.set_parts(id, screen) == sl::Status::ok);
  CHECK(yard.look().area() == 400);
  yard.scene.set_enabled(id, true);
  CHECK(yard.look({.filter = {.mask = 4}}).area() == 300);
  CHECK((*yard.scene.user_data(id) == 7 && *yard.scene.transform(id) == sl::Transform<T>{}));
}
