#pragma once

#include "levels/level.hpp"

#include <sightline/sightline.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace bench {

namespace sl = sightline;
using Point = sl::Vec2<float>;

struct Map {
  std::string name;
  levels::Level level;

  /// One room with solids in it, which is all that CGAL takes. The headline ratios are over these.
  bool is_polygon() const;
  double longer_side() const;
  std::vector<Point> viewpoints() const { return levels::converted<float>(level.viewpoints); }
};

/// One timed round of work.
using Pass = std::function<void()>;

/// Registers benchmarks, collects their times and the results of their checks, and prints the ratios between them.
class Suite {
 public:
  /// `prepare` is called once, untimed, if the benchmark is selected. A pass is `items` pieces of work.
  void add(const std::string& name, std::size_t items, const std::function<Pass()>& prepare);

  /// Adds time(`over`) / time(`under`) to a row of the table, which shows the geometric mean of its ratios.
  void compare(const std::string& row, const std::string& over, const std::string& under);

  /// Adds a figure that is not a time.
  void note(const std::string& text) { notes_.push_back(text); }

  /// A failed check is listed at the end, and fails the program.
  void expect(bool holds, const std::string& claim);

  /// Returns the program's exit code.
  int run();

 private:
  struct Ratio {
    std::string row;
    std::string over;
    std::string under;
  };

  void print_ratios(const std::map<std::string, double>& seconds) const;

  std::map<std::string, std::size_t> items_;
  std::vector<Ratio> ratios_;
  std::vector<std::string> notes_;
  std::vector<std::string> failures_;
};

/// A scene with what it takes to look at it.
template <typename T>
struct Stage {
  sl::Scene<T> scene;
  std::vector<sl::View<T>> views;
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;

  /// Each of the first `count` viewpoints gets a copy of `model`.
  Stage(sl::Scene<T> built, const levels::Level& level, std::size_t count, sl::View<T> model = {})
      : scene(std::move(built)) {
    for (std::size_t i = 0; i < count; ++i) {
      model.origin = sl::Vec2<T>(level.viewpoints[i % level.viewpoints.size()]);
      views.push_back(model);
    }
  }

  void build_exact(const sl::View<T>& view);
  void build_all() {
    for (const sl::View<T>& view : views) build_exact(view);
  }
};

extern template struct Stage<float>;
extern template struct Stage<double>;

/// An optimized scene of a level whose bodies all have `options`.
sl::Scene<float> scene_of(const levels::Level& level, const sl::BodyOptions& options = {});

/// The same, with its memory noted where the C library can tell it.
sl::Scene<float> weighed_scene(Suite& suite, const std::string& name, const levels::Level& level);

/// A pass that builds the exact polygon of every view.
template <typename T>
Pass exact_pass(sl::Scene<T> scene, const levels::Level& level, std::size_t count, const sl::View<T>& model = {}) {
  return [stage = std::make_shared<Stage<T>>(std::move(scene), level, count, model)] { stage->build_all(); };
}

void add_builders(Suite& suite, const Map& map);
void add_rays(Suite& suite, const Map& map);
void add_closest_hit(Suite& suite);
void add_frame(Suite& suite, const Map& map);
void add_scaling(Suite& suite);
void add_hard_shapes(Suite& suite);
void add_features(Suite& suite);
void add_growth(Suite& suite);
void add_history(Suite& suite, const Map& map);
void add_editing(Suite& suite);
void add_wall_kinds(Suite& suite, const Map& map);
void add_wall_kinds_growth(Suite& suite);
void add_lamps(Suite& suite, const Map& map);
void add_team(Suite& suite, const Map& map);
void add_team_growth(Suite& suite);
void add_sizes(Suite& suite, const Map& map);
void add_sizes_growth(Suite& suite);

}  // namespace bench
