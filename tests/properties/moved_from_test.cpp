#include "support/testing.hpp"

#include <tuple>
#include <utility>

namespace {

/// Whether `work(object)` gives the same for a new object, for one that was moved from, and for the one moved to.
template <typename Object, typename Work>
bool works_after_a_move(Object object, const Work& work) {
  const auto expected = work(object);
  Object other = std::move(object);
  // NOLINTNEXTLINE(bugprone-use-after-move): that is what is tested.
  const bool after_construction = work(object) == expected && work(other) == expected;
  other = std::move(object);
  return after_construction && work(object) == expected && work(other) == expected;  // NOLINT(bugprone-use-after-move)
}

}  // namespace

SIGHTLINE_TEST("What owns only scratch memory and results works like new after a move", "[moves]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId ignored = yard.add_box({-3, -1}, {-2, 1});
  yard.add_box({2, -1}, {3, 1});
  const sl::View<T> view{.range = 6, .fov = 5, .filter = {.ignore = {&ignored, 1}}, .penetration = T(0.5)};
  const auto outline = [&] { return std::vector(yard.seen.vertices().begin(), yard.seen.vertices().end()); };

  CHECK(works_after_a_move(sl::VisibilityBuilder<T>(), [&](auto& builder) {
    std::vector<sl::BodyId> bodies;
    builder.seen_bodies(yard.scene, view, bodies);
    const auto exact = (builder.exact(yard.scene, view, yard.seen), outline());
    const auto fan = (builder.ray_fan(yard.scene, view, yard.seen), outline());
    return std::tuple{bodies, exact, fan, (builder.vertex_rays(yard.scene, view, yard.seen), outline())};
  }));
  CHECK(works_after_a_move(sl::VertexRays<T>(), [&](auto& steps) {
    return steps.aim(yard.scene, view), steps.close(yard.seen), outline();
  }));
  CHECK(works_after_a_move(sl::SoftLight<T>(),
                           [&](auto& light) { return light.build(yard.scene, view, 1), light.indices().size(); }));
  CHECK(works_after_a_move(sl::VisibilityPolygon<T>(), [&](auto& polygon) {
    const bool was_sound = polygon.view().filter.ignore.size() < 2 && polygon.contains({1, 0}) != polygon.empty();
    if (!polygon.is_current(yard.scene, view)) yard.builder.exact(yard.scene, view, polygon);
    return std::pair{was_sound, polygon.area()};
  }));
  CHECK(works_after_a_move(sl::Spread<T>(), [&](auto& spread) {
    if (!spread.is_current(yard.scene, view)) spread.build(yard.scene, view);
    return spread.distance_to({4, 0});
  }));
  CHECK(works_after_a_move(sl::VisibilityBatch<T>(2), [&](auto& batch) {
    batch.exact(yard.scene, {&view, 1}, {&yard.seen, 1}, [](std::size_t count, const auto& job) {
      while (count > 0) job(--count);
    });
    return outline();
  }));
}
