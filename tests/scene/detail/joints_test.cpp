#include "support/testing.hpp"

#include <vector>

SIGHTLINE_TEST("Walls of one body that touch go on touching, wherever it is put", "[joints]") {
  using T = TestType;
  using Parts = std::vector<sl::Part<T>>;
  const sl::Shape line = sl::Shape::polyline;
  const std::vector<Parts> bodies{
      // A hut with a partition, one that is a single line, and one whose partition pokes through by a hair.
      {{line, {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}, {-9, -9}}}, {line, {{3, -9}, {3, 9}}}},
      {{line, {{3, -9}, {3, 9}, {-9, 9}, {-9, -9}, {9, -9}, {9, 9}, {2, 9}}}},
      {{line, {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}, {-9, -9}}}, {line, {at<T>(3, -9.00001), at<T>(3, 9.00001)}}},
      // Four slabs, each of which butts against the next.
      {{.points = levels::rectangle<T>({-12, -11}, {3, -9})},
       {.points = levels::rectangle<T>({3, -13}, {5, 9})},
       {.points = levels::rectangle<T>({-9, 9}, {7, 11})},
       {.points = levels::rectangle<T>({-11, -9}, {-9, 13})}}};
  levels::Random random(9);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  std::vector<sl::Segment<T>> before;
  std::vector<sl::Segment<T>> walls;
  for (const Parts& parts : bodies) {
    sl::Scene<T> scene({{-9000, -9000}, {9000, 9000}});
    const sl::BodyId id = *scene.add_compound(parts);
    scene.walls(id, before);
    for (int i = 0; i < 40; ++i) {
      CAPTURE(&parts - bodies.data(), i);
      const auto place = sl::Transform<T>::from_angle(at<T>(random.real(0, 8000), 20), static_cast<T>(random.angle()));
      REQUIRE(scene.set_transform(id, place) == sl::Status::ok);
      if (i % 8 == 7) scene.optimize();
      builder.exact(scene, {.origin = place.position}, seen);
      REQUIRE(seen.area() == about(12 * 18, 0.1));
      // Light through a slit, however narrow, would have a vertex outside the room.
      for (const sl::Vec2<T> vertex : seen.vertices()) {
        const sl::Vec2<T> local =
            sl::Transform<T>{{0, 0}, {place.rotation.x, -place.rotation.y}}.apply(vertex - place.position);
        REQUIRE(sl::Aabb<T>{at<T>(-9.01, -9.01), at<T>(3.01, 9.01)}.contains(local));
      }

      // The joints do not show.
      scene.walls(id, walls);
      REQUIRE((walls.size() == before.size() && scene.wall_count() == before.size()));
      const sl::Hit<T> hit = *sl::raycast(scene, sl::Ray<T>::toward(place.position, place.apply({0, -9})));
      REQUIRE(walls.at(hit.wall) == sl::Segment<T>{place.apply(before[hit.wall].a), place.apply(before[hit.wall].b)});
      REQUIRE(before[hit.wall].a.y == -9);
    }
    scene.remove(id);
    CHECK(scene.wall_count() == 0);
  }
}
