// The game that the manual's snippets assume, so that they can be compiled and run as they are printed.

#include <sightline/sightline.hpp>
#include <sightline/visibility/thread_pool.hpp>

#ifdef SIGHTLINE_HAS_BOX2D
#include <sightline/adapters/box2d.hpp>
#endif

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

namespace sl = sightline;
using Point = sl::Vec2<float>;

struct Entity {
  std::uint64_t id = 1;
  std::vector<Point> outline{{0, 0}, {9, 0}, {0, 9}};
  Point position{300, 300};
  float angle = 0;
  bool is_static = false;
  bool is_awake = true;
  sl::BodyId body;
};

struct Engine {
  template <typename Job>
  void parallel_for(std::size_t count, const Job& job) const {
    for (std::size_t i = 0; i < count; ++i) job(i);
  }
};

struct Game {
  sl::Scene<float> scene{{{0, 0}, {600, 400}}};
  sl::VisibilityBuilder<float> builder;
  sl::VisibilityPolygon<float> seen;
  sl::View<float> view{.origin = {50, 60}, .range = 200};
  Point player{120, 90};
  std::vector<Entity> entities{1};
  Engine engine;
#ifdef SIGHTLINE_HAS_BOX2D
  b2World world{{0, -10}};
#endif

  Game() {
    scene.add_segment({100, 0}, {100, 70});
    builder.exact(scene, view, seen);
  }

  template <typename... Anything>
  static void use(const Anything&... /*values*/) {}

#include "snippets.inc"
};

}  // namespace

int main() { Game::run_all(); }
