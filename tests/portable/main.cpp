// The compact subset of the tests, with no framework, for cross compilers and slow emulators. The last line that it
// prints is the workload's hash, which saves those a second build.

#ifdef _WIN32
#include <windows.h>
#endif

#include "support/odd_numbers.hpp"
#include "support/play_fault.hpp"
#include "support/run_trials.hpp"
#include "workload.hpp"

#include <cstdio>

namespace {

namespace sl = sightline;

template <typename T>
std::string bad_input_fault() {
  sl::Scene<T> scene({{0, 0}, {1, 1}});
  const bool is_refused =
      scene.add_segment({0, 0}, {support::not_a_number<T>(), 1}).error() == sl::Status::not_finite &&
      scene.add_segment({0, support::endless<T>()}, {1, 1}).error() == sl::Status::not_finite;
  return is_refused ? "" : "NaN or infinity was let in";
}

/// The SIMD kernel against one segment at a time.
template <typename T>
std::string closest_hit_fault() {
  levels::Random random(1);
  const sl::Aabb<T> box{{-9, -9}, {9, 9}};
  for (int round = 0; round < 200; ++round) {
    std::vector<sl::Segment<T>> walls(23);
    for (auto& wall : walls) wall = {random.point_in(box), random.point_in(box)};
    const auto ray = sl::Ray<T>::toward({0, 0}, walls[5].a);
    const auto closest = sl::closest_hit(ray, walls);
    for (const auto& wall : walls) {
      const auto hit = sl::intersect(ray, wall);
      if (!closest || (hit && hit->distance < closest->distance * T(0.9999))) return "closest_hit missed a wall";
    }
  }
  return {};
}

template <typename T>
void run(std::vector<std::string>& results) {
  for (const faults::Case& played : faults::field_faults()) results.push_back(faults::fault_in<T>(played));
  results.push_back(support::run_trials<T>(0, 20, &support::Trial<T>::check_all));
  results.push_back(support::run_trials<T>(20, 8, &support::Trial<T>::check_all, true));
  results.push_back(support::run_wild_trials<T>(0, 20));
  results.push_back(bad_input_fault<T>());
  results.push_back(closest_hit_fault<T>());
}

}  // namespace

int main() {
  std::vector<std::string> results;
  run<float>(results);
  run<double>(results);
  int failed = 0;
  for (const std::string& fault : results) {
    if (fault.empty()) continue;
    std::puts(fault.c_str());
    ++failed;
  }
  std::printf("%d passed, %d failed\n", static_cast<int>(results.size()) - failed, failed);
  portable::print_hash();
  return failed == 0 ? 0 : 1;
}
