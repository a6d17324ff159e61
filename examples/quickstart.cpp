#include <sightline/sightline.hpp>

#include <cstdio>

namespace sl = sightline;

int main() {
  sl::Scene<float> scene({{0, 0}, {600, 400}});
  scene.add_polygon({{200, 150}, {300, 150}, {300, 250}, {200, 250}});
  scene.optimize();  // once the level is loaded

  sl::VisibilityBuilder<float> builder;
  sl::VisibilityPolygon<float> seen;
  if (builder.exact(scene, {.origin = {100, 200}}, seen) != sl::Status::ok) return 1;
  std::printf("area %g, %zu vertices\n", double{seen.area()}, seen.vertices().size());
  std::printf("sees behind the crate: %s\n", seen.contains({400, 200}) ? "yes" : "no");
}
