// A million random edits and queries on one scene that is optimized once. After each tenth, its answers are checked
// against a scene built afresh. Memory must level off. Time is left to the benchmarks.

#include "levels/generate.hpp"
#include "support/allocations.hpp"
#include "support/mesh_check.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>

#include <cstdio>

namespace {

namespace sl = sightline;

class Soak {
 public:
  Soak() : tiles_(*levels::add_level(scene_, level_)), original_(level_.tiles) {
    for (Crate& crate : crates_) replace(crate);
    scene_.optimize();
  }

  void step() {
    Crate& crate = crates_[random_.index(crates_.size())];
    const sl::Vec2<float> point = random_.point_in(scene_.bounds());
    switch (random_.whole(0, 5)) {
      case 0: return replace(crate);
      case 1: return void(scene_.set_transform(crate.id, crate.transform = pose()));
      case 2: return void(scene_.set_enabled(crate.id, crate.is_enabled = random_.chance(0.8)));
      case 3: return change_tile();
      case 4: return void(sl::raycast(scene_, sl::Ray<float>::from_angle(point, static_cast<float>(random_.angle()))));
      default: builder_.exact(scene_, {.origin = point, .range = 8}, seen_);
    }
  }

  bool matches_fresh_scene() {
    auto fresh = levels::optimized_scene<float>(level_);
    for (const Crate& crate : crates_) {
      if (crate.is_enabled) fresh.set_transform(*fresh.add_polygon(outline_), crate.transform);
    }
    return support::mesh_fault(scene_).empty() &&
           std::all_of(level_.viewpoints.begin(), level_.viewpoints.end(), [&](levels::Point point) {
             builder_.exact(fresh, {.origin = sl::Vec2<float>(point)}, seen_);
             const float area = seen_.area();
             builder_.exact(scene_, seen_.view(), seen_);
             return std::abs(seen_.area() - area) <= 1e-5F * area;
           });
  }

 private:
  struct Crate {
    sl::BodyId id;
    sl::Transform<float> transform;
    bool is_enabled = true;
  };

  sl::Transform<float> pose() {
    const sl::Vec2<float> place = random_.point_in(scene_.bounds());
    return sl::Transform<float>::from_angle(place, static_cast<float>(random_.angle()));
  }

  void replace(Crate& crate) {
    scene_.remove(crate.id);
    crate = {*scene_.add_polygon(outline_, {.moving = true}), pose(), random_.chance(0.8)};
    scene_.set_transform(crate.id, crate.transform);
    scene_.set_enabled(crate.id, crate.is_enabled);
  }

  /// A tenth of the cells differ from the original at any time, so the level stays alike.
  void change_tile() {
    const sl::Cell cell{random_.whole(0, level_.grid.columns - 1), random_.whole(0, level_.grid.rows - 1)};
    const std::size_t index = level_.tile_index(cell);
    scene_.set_tile(tiles_, cell, level_.tiles[index] = original_[index] ^ std::uint32_t{random_.chance(0.1)});
  }

  levels::Random random_{1};
  levels::Level level_ = levels::tile_caves(48, 1);
  sl::Scene<float> scene_{levels::converted<float>(level_.bounds)};
  sl::BodyId tiles_;
  std::vector<std::uint32_t> original_;
  std::vector<sl::Vec2<float>> outline_ = levels::rectangle<float>({-0.3F, -0.3F}, {0.3F, 0.3F});
  std::vector<Crate> crates_{300};
  sl::VisibilityBuilder<float> builder_;
  sl::VisibilityPolygon<float> seen_;
};

}  // namespace

int main() {
  Soak soak;
  std::size_t settled_bytes = 0;
  bool is_steady = true;
  for (int tenth = 1; tenth <= 10; ++tenth) {
    for (int i = 0; i < 100'000; ++i) soak.step();
    const bool is_right = soak.matches_fresh_scene();
    const std::size_t bytes = support::allocated_bytes();
    if (tenth == 3) settled_bytes = bytes;
    is_steady = is_steady && is_right && (tenth <= 3 || bytes <= settled_bytes + settled_bytes / 10);
    std::printf("%7d steps: answers %s, %zu bytes\n", tenth * 100'000, is_right ? "right" : "WRONG", bytes);
  }
  return is_steady ? 0 : 1;
}
