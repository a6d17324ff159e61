// What a whole team sees: fog, sets of cells and `seen_by_any`.

#include "team.hpp"

#include "levels/generate.hpp"

#include <cstdint>
#include <functional>

namespace bench {
namespace {

void add_tile_fog(Suite& suite, const Map& map) {
  for (const int range : {8, 16, 32, 64}) {
    const std::string row = "/" + map.name + "/" + std::to_string(range);
    suite.add("team_fog" + row, Team::size,
              [&map, range] { return [team = std::make_shared<Team>(map.level, range)] { team->reveal(); }; });
#ifdef SIGHTLINE_BENCH_LIBTCOD
    suite.add("team_fog_libtcod" + row, Team::size,
              [&suite, &map, range] { return libtcod_fog(suite, map.level, range); });
    suite.compare("A team's fog: libtcod / Sightline", "team_fog_libtcod" + row, "team_fog" + row);
#endif
  }
}

/// A party of six that sees a fifth of the way across the map, on a grid of so many cells along its longer side. It
/// stands in several places by turns, since a processor learns the branches of one small set by heart.
struct Party : Stage<float> {
  static constexpr std::size_t places = 8;

  Party(const Map& map, int side)
      : Stage(scene_of(map.level), map.level, 6 * places, {.range = static_cast<float>(map.longer_side() / 5)}),
        cells({scene.bounds().lower, static_cast<float>(map.longer_side() / side), side, side}),
        sets(places, cells),
        saved(places) {
    for (std::size_t place = 0; place < places; ++place) find(place), sets[place] = cells, save(place);
  }

  void find(std::size_t place) { cells.clear(), cells.add(scene, std::span(views).subspan(6 * place, 6)); }
  void unite(std::size_t place) { cells = sets[place], cells.unite(sets[(place + 1) % places]); }
  void intersect(std::size_t place) { cells = sets[place], cells.intersect(sets[(place + 1) % places]); }
  void count(std::size_t place) { total += sets[place].count(); }
  void save(std::size_t place) { sets[place].save(saved[place]); }
  void load(std::size_t place) { cells.load(saved[place]); }

  sl::CellSet<float> cells;
  std::vector<sl::CellSet<float>> sets;
  std::vector<std::vector<std::uint8_t>> saved;
  std::size_t total = 0;
};

void add_fine_cells(Suite& suite, const Map& map) {
  for (const auto& job : {std::pair{"add", &Party::find},
                          {"unite", &Party::unite},
                          {"intersect", &Party::intersect},
                          {"count", &Party::count},
                          {"save", &Party::save},
                          {"load", &Party::load}}) {
    const auto row = [&](int side) {
      return "team_cells/" + std::string(job.first) + "/" + map.name + "/" + std::to_string(side);
    };
    for (const int side : {1600, 16'000}) {
      suite.add(row(side), Party::places, [&map, side, work = job.second] {
        return [party = std::make_shared<Party>(map, side), work] {
          for (std::size_t place = 0; place < Party::places; ++place) std::invoke(work, *party, place);
        };
      });
    }
    suite.compare("A party's cells, " + std::string(job.first) + ": ten times as fine", row(16'000), row(1600));
  }
}

/// Two armies of so many each, as dense on a field of any size.
Pass spotting(int count) {
  const levels::Level level = levels::pillars(4 * count, 1);
  const auto stage = std::make_shared<Stage<float>>(scene_of(level), level, 0);
  levels::Random random(1);
  std::vector<Point> targets;
  for (int i = 0; i < count; ++i) {
    stage->views.push_back({.origin = random.point_in(stage->scene.bounds()), .range = 20});
    targets.push_back(random.point_in(stage->scene.bounds()));
  }
  return [stage, targets, flags = std::vector<std::uint8_t>()]() mutable {
    sl::seen_by_any(stage->scene, stage->views, targets, flags);
  };
}

}  // namespace

void add_team(Suite& suite, const Map& map) {
  if (!map.level.tiles.empty()) add_tile_fog(suite, map);
  add_fine_cells(suite, map);
}

void add_team_growth(Suite& suite) {
  for (const int count : {2000, 20'000})
    suite.add("team_seen_by_any/" + std::to_string(count), 1, [count] { return spotting(count); });
  suite.compare("seen_by_any: ten times the units", "team_seen_by_any/20000", "team_seen_by_any/2000");

  suite.add("team_rasterize/2048", 20, [] {
    const levels::Level level = levels::pillars(400, 1);
    const auto stage = std::make_shared<Stage<float>>(scene_of(level), level, 20);
    const sl::Aabb<float> box = stage->scene.bounds();
    const sl::Grid<float> grid{box.lower, (box.upper.x - box.lower.x) / 2048, 2048, 2048};
    return [stage, grid, cells = std::vector<std::uint8_t>(std::size_t{2048} * 2048)]() mutable {
      for (const auto& view : stage->views) stage->build_exact(view), sl::rasterize(stage->seen, grid, cells, 2048);
    };
  });
}

}  // namespace bench
