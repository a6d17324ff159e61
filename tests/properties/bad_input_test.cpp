#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <array>
#include <set>
#include <string>
#include <utility>

namespace {

/// Numbers that no coordinate may be, each with the status that it earns.
template <typename T>
std::array<std::pair<T, sl::Status>, 4> bad_coordinates() {
  return {{{support::not_a_number<T>(), sl::Status::not_finite},
           {support::endless<T>(), sl::Status::not_finite},
           {-support::endless<T>(), sl::Status::not_finite},
           {T(2e15), sl::Status::coordinate_too_large}}};
}

/// Whether everything that takes a view refuses it with this status, and leaves its output empty.
template <typename T>
bool is_refused(const sl::Scene<T>& scene, const sl::View<T>& view, sl::Status status) {
  Yard<T> yard;
  const auto empties = [&](const auto& build) {
    yard.look();
    return build() == status && yard.seen.empty() && yard.seen.area() == 0 && !yard.seen.contains({0, 0}) &&
           yard.seen.status() == status;
  };
  std::vector<sl::BodyId> bodies(1);
  sl::SoftLight<T> soft;
  soft.build(yard.scene, {}, 1);
  sl::Spread<T> spread;
  spread.build(yard.scene, {});
  return !yard.look().is_current(scene, view) && empties([&] { return yard.builder.exact(scene, view, yard.seen); }) &&
         empties([&] { return yard.builder.ray_fan(scene, view, yard.seen); }) &&
         empties([&] { return yard.builder.vertex_rays(scene, view, yard.seen); }) &&
         yard.builder.seen_bodies(scene, view, bodies) == status && bodies.empty() &&
         soft.build(scene, view, 1) == status && soft.indices().empty() && sl::validate(scene, view) == status &&
         spread.build(scene, view) == status && !spread.distance_to({0, 0}) && !sl::can_see(scene, view, {0, 0});
}

}  // namespace

SIGHTLINE_TEST("Edits refuse bad coordinates, and leave the scene as it was", "[bad_input]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId box = yard.add_box({2, -1}, {3, 1});
  yard.look();
  for (const auto& [bad, status] : bad_coordinates<T>()) {
    const std::vector<sl::Vec2<T>> points{{0, 0}, {1, 0}, {1, bad}};
    const std::array refusals{
        yard.scene.add_segment({bad, 0}, {1, 1}).error(),
        yard.scene.add_polyline(points).error(),
        yard.scene.add_polygon(points).error(),
        yard.scene.add_room(points).error(),
        yard.scene.add_circle({{0, bad}, 1}).error(),
        yard.scene.add_circle({{0, 0}, bad}).error(),
        yard.scene.add_compound({{.points = {{0, 0}, {1, 0}, {1, 1}}}, {.points = points}}).error(),
        yard.scene.add_tiles({{bad, 0}, 1, 1, 1}, std::array{1U}).error(),
        yard.scene.add_tiles({{0, 0}, bad, 1, 1}, std::array{1U}).error(),
        yard.scene.set_transform(box, {{0, bad}}),
        yard.scene.set_transform(box, {{0, 0}, {bad, 0}})};
    for (const sl::Status refusal : refusals) CHECK(refusal == status);
  }
  CHECK(yard.scene.body_count() == 1);
  CHECK(yard.seen.is_current(yard.scene, {}));
}

SIGHTLINE_TEST("Edits refuse empty spans, bad sizes, and null and stale ids", "[bad_input]") {
  using T = TestType;
  using sl::Status;
  sl::Scene<T> scene({{0, 0}, {9, 9}});
  const sl::BodyId wall = *scene.add_segment({0, 0}, at<T>(9e14, 0));
  const sl::BodyId tiles = *scene.add_tiles({{0, 0}, 1, 1, 1}, std::array{1U});
  const std::vector<std::pair<Status, Status>> refusals{
      {scene.add_polyline({}).error(), Status::too_few_points},
      {scene.add_polygon({{0, 0}, {1, 1}}).error(), Status::too_few_points},
      {scene.add_room({}).error(), Status::too_few_points},
      {scene.add_compound({}).error(), Status::too_few_points},
      {scene.add_circle({{0, 0}, 0}).error(), Status::invalid_radius},
      {scene.add_circle({{0, 0}, 1}, {}, 0).error(), Status::invalid_tolerance},
      {scene.add_tiles({{0, 0}, 1, 2, 2}, {}).error(), Status::wrong_buffer_size},
      {scene.add_tiles({{0, 0}, 1, -1, 2}, {}).error(), Status::invalid_grid},
      {scene.add_tiles({{0, 0}, -1, 1, 1}, std::array{1U}).error(), Status::invalid_grid},
      {scene.add_tiles({at<T>(1e14, 0), T(1e-3), 1, 1}, std::array{1U}).error(), Status::invalid_grid},
      {scene.set_tile(tiles, {1, 0}, 1), Status::outside_grid},
      {scene.set_tile(wall, {0, 0}, 1), Status::not_a_tile_map},
      {scene.set_transform(wall, {{0, 0}, {0, 0}}), Status::zero_direction},
      {scene.set_transform(wall, {at<T>(9e14, 0)}), Status::coordinate_too_large}};
  for (const auto& [actual, expected] : refusals) CHECK(actual == expected);

  scene.remove(tiles);
  for (const sl::BodyId id :
       {*scene.add_room({}), tiles, sl::BodyId{tiles.index, tiles.generation + 1}, sl::BodyId{99, 1}}) {
    for (const Status refusal :
         {scene.remove(id), scene.set_enabled(id, true), scene.set_transform(id, {}), scene.set_tile(id, {0, 0}, 1),
          scene.tile(id, {0, 0}).error(), scene.transform(id).error(), scene.user_data(id).error()}) {
      CHECK(refusal == Status::invalid_body);
    }
    CHECK_FALSE(scene.is_enabled(id));
  }
}

SIGHTLINE_TEST("A scene with bad bounds refuses everything", "[bad_input]") {
  using T = TestType;
  for (const T upper : {T{-1}, T{0}, support::not_a_number<T>(), support::endless<T>(), T(2e15)}) {
    sl::Scene<T> scene({{0, 0}, {1, upper}});
    scene.optimize();
    CHECK(scene.add_segment({0, 0}, {1, 1}).error() == sl::Status::invalid_bounds);
    CHECK(is_refused<T>(scene, {}, sl::Status::invalid_bounds));
    CHECK_FALSE(sl::line_of_sight(scene, {0, 0}, {1, 1}));
    Yard<T> yard;
    CHECK(yard.builder.vertex_rays({}, {{0, 0}, {1, upper}}, {}, yard.seen) == sl::Status::invalid_bounds);
  }
}

SIGHTLINE_TEST("Every field of a view is checked", "[bad_input]") {
  using T = TestType;
  using sl::Status;
  Yard<T> yard;
  const T nan = support::not_a_number<T>();
  const T infinity = support::endless<T>();
  const std::vector<std::pair<sl::View<T>, Status>> views{
      {{.origin = {nan, 0}}, Status::not_finite},
      {{.origin = {0, infinity}}, Status::not_finite},
      {{.origin = {11, 0}}, Status::outside_bounds},
      {{.range = nan}, Status::not_finite},
      {{.range = -1}, Status::invalid_range},
      {{.facing = {0, 0}}, Status::zero_direction},
      {{.facing = {infinity, 0}}, Status::not_finite},
      {{.fov = nan}, Status::not_finite},
      {{.fov = -1}, Status::invalid_fov},
      {{.fov = 90}, Status::invalid_fov},
      {{.arc_tolerance = 0}, Status::invalid_tolerance},
      {{.arc_tolerance = nan}, Status::not_finite},
      {{.penetration = -1}, Status::invalid_penetration},
      {{.penetration = infinity}, Status::not_finite},
      {{.clip = sl::Aabb<T>{{1, 1}, {0, 0}}}, Status::invalid_clip},
      {{.clip = sl::Aabb<T>{{nan, 0}, {1, 1}}}, Status::not_finite}};
  for (const auto& [view, status] : views) CHECK(is_refused(yard.scene, view, status));

  CHECK(yard.look({.range = infinity}).area() == about(400));
  CHECK(yard.look({.range = 0}).empty());
  CHECK(yard.look({.fov = 0}).empty());
  CHECK(yard.seen.status() == Status::ok);
  CHECK(yard.builder.ray_fan(yard.scene, {}, yard.seen, 0) == Status::invalid_ray_count);
  CHECK(sl::seen_fraction(yard.seen, sl::Circle<T>{{0, 0}, 1}).error() == Status::invalid_ray_count);
  CHECK(sl::FogOfWar<T>({{0, 0}, 1, 1, 1}).reveal(yard.seen) == Status::invalid_ray_count);
  CHECK(yard.builder.vertex_rays(yard.scene, {}, yard.seen, 0) == Status::invalid_epsilon);
  CHECK(yard.builder.vertex_rays(yard.scene, {}, yard.seen, nan) == Status::not_finite);
}

SIGHTLINE_TEST("Queries and primitives find nothing at bad coordinates", "[bad_input]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({2, -1}, {3, 1});
  const auto& seen = yard.look();
  const sl::Ray<T> ray{{0, 0}, {1, 0}};
  const sl::Segment<T> wall{{2, -1}, {2, 1}};
  std::vector<sl::Hit<T>> hits(1);
  std::vector<sl::BodyId> bodies(1);
  std::array<std::uint8_t, 1> cell{1};
  sl::VisibilityPolygon<T> other;
  for (const auto& [bad, status] : bad_coordinates<T>()) {
    const sl::Vec2<T> point{bad, 0};
    const sl::Segment<T> broken{{1, -1}, {1, bad}};
    const std::array answers{sl::line_of_sight(yard.scene, point, {0, 0}),
                             sl::line_of_sight(yard.scene, {0, 0}, point),
                             sl::can_see(yard.scene, {}, point),
                             seen.contains(point),
                             sl::raycast(yard.scene, {point, {-1, 0}}).has_value(),
                             sl::intersect(ray, broken).has_value(),
                             sl::intersect(ray, sl::Circle<T>{point, 1}).has_value(),
                             sl::intersect(ray, sl::Aabb<T>{{0, 0}, point}).has_value(),
                             sl::intersect(wall, broken).kind != sl::MeetingKind::none,
                             sl::intersect_lines(sl::Segment<T>{{0, 0}, point}, wall).has_value(),
                             sl::closest_hit(ray, std::array{broken, broken, wall, broken})->index != 2,
                             sl::Grid<T>{{0, 0}, 1, 9, 9}.cell_at(point).has_value(),
                             !sl::circle_points<T>({point, 1}).empty()};
    for (const bool answer : answers) CHECK_FALSE(answer);
    const std::array refusals{sl::raycast_all(yard.scene, {point, {1, 0}}, hits),
                              sl::solids_at(yard.scene, point, bodies),
                              sl::sight_matrix(yard.scene, std::array{point}, cell),
                              sl::seen_fraction(seen, broken).error(),
                              sl::seen_fraction(seen, sl::Circle<T>{point, 1}).error(),
                              sl::rasterize(seen, {point, 1, 1, 1}, cell, 1),
                              sl::FogOfWar<T>({point, 1, 1, 1}).reveal(seen),
                              sl::SoftLight<T>().build(yard.scene, {}, bad),
                              yard.builder.vertex_rays(std::array{broken}, yard.scene.bounds(), {}, other)};
    for (const sl::Status refusal : refusals) CHECK(refusal == status);
    CHECK(hits.size() + bodies.size() + cell[0] == 0);
  }
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {0, 0}}));
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {support::endless<T>(), 0}}));
  CHECK_FALSE(sl::raycast(yard.scene, ray, {}, support::not_a_number<T>()));
  CHECK_FALSE(sl::intersect(sl::Ray<T>{{0, 0}, {0, 0}}, wall));
  CHECK_FALSE(sl::intersect(ray, sl::Aabb<T>{{3, 1}, {2, -1}}));
  CHECK_FALSE(sl::closest_hit(ray, {}));
  CHECK(sl::raycast_all(yard.scene, ray, hits, {}, -1) == sl::Status::invalid_range);
  CHECK(sl::sight_matrix(yard.scene, {}, cell) == sl::Status::wrong_buffer_size);
  CHECK(sl::sight_matrix(yard.scene, {}, {}) == sl::Status::ok);
  CHECK(sl::rasterize(seen, {{0, 0}, 1, 2, 2}, cell, 2) == sl::Status::wrong_buffer_size);
  CHECK(sl::rasterize(seen, {{0, 0}, 1, 1, 1}, cell, 0) == sl::Status::wrong_buffer_size);
  CHECK(sl::SoftLight<T>().build(yard.scene, {}, -1) == sl::Status::invalid_radius);
}

SIGHTLINE_TEST("Denormals are as good as any other tiny number", "[bad_input]") {
  using T = TestType;
  const T tiny = support::denormal<T>();
  Yard<T> yard;
  yard.scene.add_polyline({{5, -10}, {5, -tiny}, {5, tiny}, {5, 10}});
  yard.scene.add_polygon({{-3, 0}, {-3, tiny}, {-3, -tiny}});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    CHECK(yard.look({.origin = {tiny, tiny}, .facing = {1, tiny}, .penetration = tiny}).area() == about(300));
    CHECK(yard.look({.range = tiny}).area() == about(0));
    CHECK(sl::raycast(yard.scene, {{tiny, 0}, {1, tiny}})->distance == about(5));
    CHECK_FALSE(sl::line_of_sight(yard.scene, {0, tiny}, {9, -tiny}));
  }
}

TEST_CASE("Every status has its own words", "[bad_input]") {
  std::set<std::string> messages;
  const auto last = static_cast<std::size_t>(sl::Status::index_overflow);
  for (std::size_t i = 0; i <= last; ++i) messages.insert(sl::to_string(static_cast<sl::Status>(i)));
  CHECK(messages.size() == last + 1);
}
