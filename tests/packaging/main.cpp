#include <sightline/sightline.hpp>

#if SIGHTLINE_VERSION < 10000
#error "The version macros are missing"
#endif
#if defined(EXPECT_ENGINE_GLM) && !defined(ENGINE_GLM)
#error "Sightline did not link the engine's glm target"
#endif
#if defined(EXPECT_DOWNLOADED_GLM) && !defined(DOWNLOADED_GLM)
#error "The system's glm was included in place of the downloaded one"
#endif

int main() {
  sightline::Scene<float> scene({{-10, -10}, {10, 10}});
  scene.add_segment({5, -10}, {5, 10});
  scene.optimize();
  sightline::VisibilityBuilder<float> builder;
  sightline::VisibilityPolygon<float> seen;
  builder.exact(scene, {}, seen);
  return seen.area() == 300 ? 0 : 1;
}
