// With OWN_ASSERT, the engine must use the user's macro. Without it, an assertion must do nothing.

namespace {
int held = 0;
int failed = 0;
}  // namespace

#ifdef OWN_ASSERT
#define SIGHTLINE_ASSERT(condition) static_cast<void>((condition) ? ++held : ++failed)
#endif
#include <sightline/scene/scene.hpp>

int main() {
  sightline::Scene<float> scene({{0, 0}, {9, 9}});
  scene.add_polygon({{1, 1}, {5, 2}, {3, 7}});
  scene.optimize();
#ifdef OWN_ASSERT
  return held > 0 && failed == 0 ? 0 : 1;
#else
  SIGHTLINE_ASSERT(++held < 0);
  return held + failed;
#endif
}
