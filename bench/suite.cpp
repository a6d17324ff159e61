#include "suite.hpp"
#include "heap.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <set>

namespace bench {
namespace {

/// Prints as usual, and keeps each benchmark's best time: noise only ever adds to one.
class Collector : public benchmark::ConsoleReporter {
 public:
  Collector() : ConsoleReporter(OO_Tabular) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> fastest;
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
      const double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
      double& best = best_.try_emplace(run.run_name.function_name, seconds).first->second;
      if (seconds <= best) fastest = {run};
      best = std::min(best, seconds);
    }
    ConsoleReporter::ReportRuns(fastest);
  }

  const std::map<std::string, double>& best() const { return best_; }

 private:
  std::map<std::string, double> best_;
};

}  // namespace

bool Map::is_polygon() const {
  const auto is_solid = [](const levels::Outline& outline) { return outline.shape == sl::Shape::polygon; };
  return !level.outlines.empty() && level.outlines[0].shape == sl::Shape::room &&
         std::all_of(level.outlines.begin() + 1, level.outlines.end(), is_solid);
}

double Map::longer_side() const {
  const levels::Point size = level.bounds.upper - level.bounds.lower;
  return std::max(size.x, size.y);
}

template <typename T>
void Stage<T>::build_exact(const sl::View<T>& view) {
  builder.exact(scene, view, seen);
  benchmark::DoNotOptimize(seen);
}

template struct Stage<float>;
template struct Stage<double>;

sl::Scene<float> scene_of(const levels::Level& level, const sl::BodyOptions& options) {
  sl::Scene<float> scene(levels::converted<float>(level.bounds));
  levels::add_level(scene, level, options);
  scene.optimize();
  return scene;
}

sl::Scene<float> weighed_scene(Suite& suite, const std::string& name, const levels::Level& level) {
  const std::size_t before = heap_bytes();
  sl::Scene<float> scene = scene_of(level);
  if (before > 0)
    suite.note("Bytes per wall, " + name + ": " + std::to_string((heap_bytes() - before) / scene.wall_count()));
  return scene;
}

void Suite::add(const std::string& name, std::size_t items, const std::function<Pass()>& prepare) {
  items_[name] = items;
  const auto body = [items, prepare, pass = std::make_shared<Pass>()](benchmark::State& state) {
    if (!*pass) *pass = prepare();
    while (state.KeepRunning()) (*pass)();
    state.counters["each"] = benchmark::Counter(
        static_cast<double>(items), benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
  };
  benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

void Suite::compare(const std::string& row, const std::string& over, const std::string& under) {
  ratios_.push_back({row, over, under});
}

void Suite::expect(bool holds, const std::string& claim) {
  if (!holds && std::find(failures_.begin(), failures_.end(), claim) == failures_.end()) failures_.push_back(claim);
}

int Suite::run() {
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector);
  print_ratios(collector.best());
  std::sort(notes_.begin(), notes_.end());
  for (const std::string& note : notes_) std::cout << note << '\n';
  for (const std::string& claim : failures_) std::cout << "FAILED: " << claim << '\n';
  if (failures_.empty()) std::cout << "All checked answers agree.\n";
  return failures_.empty() ? 0 : 1;
}

void Suite::print_ratios(const std::map<std::string, double>& seconds) const {
  const auto each = [&](const std::string& name) { return seconds.at(name) / static_cast<double>(items_.at(name)); };
  std::cout << "\n| Ratio of times | Geometric mean | Least | Most |\n|---|---:|---:|---:|\n"
            << std::fixed << std::setprecision(2);
  std::set<std::string> printed;
  for (const Ratio& first : ratios_) {
    if (!printed.insert(first.row).second) continue;
    std::vector<double> values;
    double log_sum = 0;
    for (const Ratio& ratio : ratios_) {
      if (ratio.row != first.row || !seconds.contains(ratio.over) || !seconds.contains(ratio.under)) continue;
      values.push_back(each(ratio.over) / each(ratio.under));
      log_sum += std::log(values.back());
    }
    if (values.empty()) continue;
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    std::cout << "| " << first.row << " | " << std::exp(log_sum / static_cast<double>(values.size())) << " | " << *least
              << " | " << *most << " |\n";
  }
  std::cout << '\n';
}

}  // namespace bench
