#include "support/mesh_check.hpp"
#include "support/testing.hpp"

SIGHTLINE_TEST("The sketch follows a level that grows by edits", "[mesh]") {
  using T = TestType;
  sl::Scene<T> scene({{0, 0}, {1000, 1000}});
  scene.add_segment({10, 10}, {20, 11});
  scene.optimize();
  for (int i = 1; i < 40; ++i) {
    scene.add_segment(at<T>(10 + 20 * i, 10 + 23 * i), at<T>(20 + 20 * i, 11 + 23 * i));
    scene.optimize();
    const auto& sketch = sl::detail::SceneAccess::store(scene).walls().sketch();
    REQUIRE(sl::detail::SketchedRay<T>(sketch, at<T>(15 + 20 * i, 10 + 23 * i), {1, 0}).is_on_grid());
    REQUIRE(support::mesh_fault(scene) == "");
  }
}
