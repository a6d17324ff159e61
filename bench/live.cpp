// Levels that are edited, streamed and drawn by hand, each beside a clean one that was loaded once.

#include "heap.hpp"
#include "levels/awkward.hpp"
#include "peers/peers.hpp"
#include "suite.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>

namespace bench {
namespace {

using Scene = sl::Scene<float>;
using Edit = std::function<void(Scene&, sl::BodyId)>;

constexpr std::size_t look_count = 100;

/// Looks about a map after an edit to nine solids in ten.
Pass thinned(const Map& map, bool is_optimized, const Edit& edit, std::uint32_t mask = sl::all_layers) {
  Scene scene(levels::converted<float>(map.level.bounds));
  std::vector<sl::BodyId> bodies;
  for (std::size_t i = 1; i < map.level.outlines.size(); ++i) {
    const sl::BodyId body =
        *scene.add_polygon(levels::converted<float>(map.level.outlines[i].points), {.layers = i % 10 == 1 ? 1U : 2U});
    if (i % 10 != 1) bodies.push_back(body);
  }
  if (is_optimized) scene.optimize();
  for (const sl::BodyId body : bodies) edit(scene, body);
  return exact_pass(std::move(scene), map.level, look_count, {.filter = {.mask = mask}});
}

Pass never_added(const Map& map) {
  levels::Level level = map.level;
  level.outlines.clear();
  for (std::size_t i = 1; i < map.level.outlines.size(); i += 10) level.outlines.push_back(map.level.outlines[i]);
  return exact_pass(scene_of(level), level, look_count);
}

/// Only the room is there when `optimize` is called.
Pass added_later(const Map& map) {
  levels::Level room = map.level;
  levels::Level solids = map.level;
  room.outlines.resize(1);
  solids.outlines.erase(solids.outlines.begin());
  Scene scene = scene_of(room);
  levels::add_level(scene, solids);
  return exact_pass(std::move(scene), map.level, 1000);
}

/// Adds a chunk of 64 pillars beside a level, optimizes, and removes it.
Pass streaming(int walls) {
  levels::Level level = levels::pillars(walls, 1);
  level.bounds.lower.x = -100;
  level.outlines.erase(level.outlines.begin());
  return [scene = scene_of(level), chunk = levels::pillars(256, 2), bodies = std::vector<sl::BodyId>()]() mutable {
    bodies.clear();
    for (std::size_t i = 1; i < chunk.outlines.size(); ++i) {
      bodies.push_back(*scene.add_polygon(levels::converted<float>(chunk.outlines[i].points)));
      scene.set_transform(bodies.back(), {{-90, 0}});
    }
    scene.optimize();
    for (const sl::BodyId body : bodies) scene.remove(body);
  };
}

Pass rays_among_tiles(bool one_by_one) {
  const levels::Level level = levels::tile_caves(256, 1);
  levels::Level start = level;
  if (one_by_one) std::fill(start.tiles.begin(), start.tiles.end(), 0);
  Scene scene(levels::converted<float>(level.bounds));
  const sl::BodyId tiles = *levels::add_level(scene, start);
  scene.optimize();
  for (int i = 0; i < 256 * 256 && one_by_one; ++i)
    scene.set_tile(tiles, {i % 256, i / 256}, level.tiles[static_cast<std::size_t>(i)]);
  return [scene, rays = random_rays({"", level})] {
    for (const auto& ray : rays) benchmark::DoNotOptimize(sl::raycast(scene, ray));
  };
}

/// 500 pillars in 3,000 move in every frame, and `optimize` is called.
Pass frames_of_moves(bool are_marked) {
  const levels::Level level = levels::pillars(12'000, 1);
  Scene scene = scene_of(level);
  std::vector<sl::BodyId> movers;
  for (std::size_t i = 0; i < 500; ++i) {
    const Point place(level.viewpoints[i % level.viewpoints.size()]);
    movers.push_back(*scene.add_polygon({place, place + Point(1, 0), place + Point(0, 1)}, {.moving = are_marked}));
  }
  return [scene, movers, frame = 0]() mutable {
    ++frame;
    for (const sl::BodyId body : movers) scene.set_transform(body, {{static_cast<float>(frame % 100) / 100, 0}});
    scene.optimize();
  };
}

Pass lights_that_ignore(std::size_t count) {
  const levels::Level level = levels::pillars(12'000, 1);
  Scene scene = scene_of(level);
  const auto ignored = std::make_shared<std::vector<sl::BodyId>>();
  while (ignored->size() < count) ignored->push_back(*scene.add_segment({-9, 0}, {-8, 0}, {.moving = true}));
  return [ignored, pass = exact_pass(scene, level, 200, {.range = 60, .filter = {.ignore = *ignored}})] { pass(); };
}

/// Adds a crate between two towns, optimizes, and removes it.
Pass edit_in_the_open(int walls) {
  const levels::Level town = levels::pillars(walls / 2, 1);
  const Point size(town.bounds.upper);
  Scene scene({-size, 9.0F * size});
  for (const levels::Outline& outline : std::span(town.outlines).subspan(1)) {
    scene.add_polygon(levels::converted<float>(outline.points));
    scene.set_transform(*scene.add_polygon(levels::converted<float>(outline.points)), {6.0F * size});
  }
  scene.optimize();
  return [scene, place = 3.5F * size]() mutable {
    const sl::BodyId crate = *scene.add_polygon({place, place + Point(1, 0), place + Point(0, 1)});
    scene.optimize();
    scene.remove(crate);
  };
}

/// Over 100,000 walls, half of tiles and half of pillars, and a stream of edits that keeps them about so many.
class Workshop {
 public:
  Workshop() {
    levels::Level caves = levels::tile_caves(512, 1);
    caves.grid.origin = {-520, 0};
    tiles_ = *levels::add_level(scene_, caves);
    for (const levels::Outline& outline : std::span(pillars_.outlines).subspan(1)) {
      shapes_.push_back(levels::converted<float>(outline.points));
      bodies_.push_back(*scene_.add_polygon(shapes_.back()));
    }
    scene_.optimize();
  }

  std::size_t wall_count() const { return scene_.wall_count(); }

  /// Flips a tile or flips it back, or adds, removes, moves or switches a pillar.
  void edit() {
    const auto i = static_cast<std::size_t>(random_.whole(0, static_cast<int>(bodies_.size()) - 1));
    const int kind = random_.whole(0, 7);
    if (kind < 2) {
      is_flipped_ = !is_flipped_;
      if (!is_flipped_) return flip();
      cell_ = {random_.whole(0, 511), random_.whole(0, 511)};
      flip();
    } else if (!scene_.contains(bodies_[i])) {
      bodies_[i] = *scene_.add_polygon(shapes_[i]);
    } else if (kind < 4) {
      scene_.remove(bodies_[i]);
    } else if (kind < 7) {
      scene_.set_transform(bodies_[i], {random_.point_in(sl::Aabb<float>{{-1, -1}, {1, 1}})});
    } else {
      scene_.set_enabled(bodies_[i], !scene_.is_enabled(bodies_[i]));
    }
  }

 private:
  void flip() { scene_.set_tile(tiles_, cell_, 1 - *scene_.tile(tiles_, cell_)); }

  levels::Level pillars_ = levels::pillars(80'000, 1);
  Scene scene_{{{-520, -1}, Point(pillars_.bounds.upper)}};
  std::vector<std::vector<Point>> shapes_;
  std::vector<sl::BodyId> bodies_;
  sl::BodyId tiles_;
  sl::Cell cell_{0, 0};
  bool is_flipped_ = false;
  levels::Random random_{1};
};

constexpr std::size_t edit_count = 100'000;

/// The same edits are timed on three equal scenes, and each keeps its least time, which leaves out interrupts.
void note_slowest_edit(Suite& suite) {
  std::vector<double> micros(edit_count, sl::unlimited<double>);
  for (int round = 0; round < 3; ++round) {
    Workshop workshop;
    for (std::size_t i = 0; i < edit_count; ++i) workshop.edit();
    for (double& least : micros) {
      const auto start = std::chrono::steady_clock::now();
      workshop.edit();
      least =
          std::min(least, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
  }
  std::sort(micros.begin(), micros.end());
  suite.note("Of 100,000 mixed edits, the median takes " + std::to_string(micros[edit_count / 2]) +
             " us and the slowest " + std::to_string(micros.back()) + " us");
}

Pass mixed_edits(Suite& suite) {
  note_slowest_edit(suite);
  const std::size_t before = heap_bytes();
  const auto workshop = std::make_shared<Workshop>();
  for (std::size_t count = 1; count <= 11 * edit_count; ++count) {
    workshop->edit();
    if (before == 0 || count % (10 * edit_count) != edit_count) continue;
    suite.note("Kilobytes for " + std::to_string(workshop->wall_count()) + " walls after " + std::to_string(count) +
               " edits: " + std::to_string((heap_bytes() - before) / 1000));
  }
  return [workshop] { workshop->edit(); };
}

}  // namespace

void add_history(Suite& suite, const Map& map) {
  if (!map.is_polygon() || map.level.outlines.size() < 100) return;
  const auto name = [&](const std::string& work) { return "live_" + work + "/" + map.name; };
  const auto add = [&](const std::string& work, bool is_optimized, const Edit& edit, std::uint32_t mask) {
    suite.add(name(work), look_count, [=, &map] { return thinned(map, is_optimized, edit, mask); });
  };
  const auto away = static_cast<float>(10 * map.longer_side());
  suite.add(name("never_added"), look_count, [&map] { return never_added(map); });
  add("removed", true, [](Scene& scene, sl::BodyId body) { scene.remove(body); }, sl::all_layers);
  add(
      "moved_away", true, [=](Scene& scene, sl::BodyId body) { scene.set_transform(body, {{away, 0}}); },
      sl::all_layers);
  for (const bool is_optimized : {true, false}) {
    const std::string state = is_optimized ? "" : "_unoptimized";
    add(
        "disabled" + state, is_optimized, [](Scene& scene, sl::BodyId body) { scene.set_enabled(body, false); },
        sl::all_layers);
    add("masked" + state, is_optimized, [](Scene& /*scene*/, sl::BodyId /*body*/) {}, 1);
  }
  suite.add(name("added_later"), 1000, [&map] { return added_later(map); });
  suite.compare("Nine solids in ten removed / never added", name("removed"), name("never_added"));
  suite.compare("The same moved away / never added", name("moved_away"), name("never_added"));
  suite.compare("The same disabled: optimized / not", name("disabled"), name("disabled_unoptimized"));
  suite.compare("The same masked out: optimized / not", name("masked"), name("masked_unoptimized"));
  suite.compare("Solids added after the last optimize() / before it", name("added_later"), "exact/" + map.name);
}

void add_editing(Suite& suite) {
  for (const int overshoot : {0, 2}) {
    suite.add("live_overshoot/" + std::to_string(overshoot), 1000, [=] {
      const levels::Level level = levels::drawn_rooms(30, overshoot);
      return exact_pass(scene_of(level), level, 1000);
    });
  }
  suite.add("live_overshoot/2_double", 1000, [] {
    const levels::Level level = levels::drawn_rooms(30, 2);
    return exact_pass(levels::optimized_scene<double>(level), level, 1000);
  });
  suite.compare("Walls that overshoot / walls that meet", "live_overshoot/2", "live_overshoot/0");
  suite.compare("Walls that overshoot: double / float", "live_overshoot/2_double", "live_overshoot/2");

  for (const int walls : {1000, 100'000})
    suite.add("live_chunk/" + std::to_string(walls), 1, [=] { return streaming(walls); });
  suite.compare("A chunk streamed among 100000 walls / 1000", "live_chunk/100000", "live_chunk/1000");

  suite.add("live_tiles/loaded", 1, [] { return rays_among_tiles(false); });
  suite.add("live_tiles/one_by_one", 1, [] { return rays_among_tiles(true); });
  suite.compare("Rays among tiles set one by one / loaded", "live_tiles/one_by_one", "live_tiles/loaded");

  suite.add("live_moves/marked", 1, [] { return frames_of_moves(true); });
  suite.add("live_moves/unmarked", 1, [] { return frames_of_moves(false); });
  suite.compare("Moves and optimize(): not marked moving / marked", "live_moves/unmarked", "live_moves/marked");

  suite.add("live_ignore/1", 200, [] { return lights_that_ignore(1); });
  suite.add("live_ignore/500", 200, [] { return lights_that_ignore(500); });
  suite.compare("Lights that ignore 500 bodies / one", "live_ignore/500", "live_ignore/1");

  for (const int walls : {4000, 400'000})
    suite.add("live_open_ground/" + std::to_string(walls), 1, [=] { return edit_in_the_open(walls); });
  suite.compare("A crate between two towns: 400000 walls / 4000", "live_open_ground/400000", "live_open_ground/4000");

  suite.add("live_mixed_edit", 1, [&suite] { return mixed_edits(suite); });
}

}  // namespace bench
