#include "support/testing.hpp"

#include <array>
#include <map>
#include <utility>

SIGHTLINE_TEST("Triangles cover the polygon once, and meet edge to edge with no T junction", "[triangles]") {
  using T = TestType;
  const levels::Level level = levels::pillars(200, 10);
  Yard<T> yard{levels::optimized_scene<T>(level), {}, {}};
  for (std::size_t i = 0; i < 20; ++i) {
    const auto& seen = yard.look({.origin = sl::Vec2<T>(level.viewpoints[i]), .range = 25});
    std::vector<sl::Vec2<T>> vertices;
    std::vector<std::size_t> indices;
    REQUIRE(sl::append_triangles(seen, vertices, indices, [](const auto& v) { return v.position; }) == sl::Status::ok);
    double area = 0;
    std::map<std::pair<std::size_t, std::size_t>, int> unmatched;
    for (std::size_t j = 0; j < indices.size(); ++j) {
      const std::size_t from = indices[j];
      const std::size_t to = indices[j % 3 == 2 ? j - 2 : j + 1];
      if (unmatched.erase({to, from}) == 0) ++unmatched[{from, to}];
      if (j % 3 == 0) area += std::abs(sl::detail::orient(vertices[from], vertices[to], vertices[indices[j + 2]])) / 2;
    }
    CHECK(area == about(seen.area(), 0.01));
    // Only the outline's own edges lack a neighbour.
    CHECK(unmatched.size() == seen.vertices().size());
  }
}

SIGHTLINE_TEST("Triangles go into fixed buffers, with texture coordinates that turn with the light", "[triangles]") {
  using T = TestType;
  Yard<T> yard;
  const auto& seen = yard.look({.range = 20, .facing = {0, 3}});
  std::array<sl::LightVertex<T>, 5> vertices{};
  std::array<std::uint8_t, 12> indices{};
  const auto write = [&](std::size_t room, std::size_t first) {
    return sl::write_triangles(seen, std::span(vertices.data(), room), indices, [](const auto& v) { return v; }, first);
  };
  CHECK(write(4, 0).error() == sl::Status::wrong_buffer_size);
  CHECK(write(5, 252).error() == sl::Status::index_overflow);
  CHECK((*write(5, 251)).indices == sl::mesh_size(seen).indices);
  CHECK(indices[0] == 255);
  CHECK(vertices[1].position == sl::Vec2<T>{10, -10});
  CHECK(vertices[1].uv.x == about(0.25));
  CHECK(vertices[1].uv.y == about(0.25));
  CHECK(vertices[4].uv.x == about(0.5));
}
