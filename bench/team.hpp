#pragma once

#include "suite.hpp"

namespace bench {

/// 500 viewers at the centres of tiles, with a fog of one cell for each tile.
struct Team : Stage<float> {
  static constexpr std::size_t size = 500;

  Team(const levels::Level& level, int range)
      : Stage(scene_of(level), level, size, {.range = static_cast<float>(range)}),
        fog(levels::converted<float>(level.grid)) {}

  void reveal() {
    fog.begin_frame();
    fog.reveal(scene, views);
  }

  sl::FogOfWar<float> fog;
};

/// libtcod's field of view for the same team, by the quickest of its methods. It checks that the two fogs are alike.
Pass libtcod_fog(Suite& suite, const levels::Level& level, int range);

}  // namespace bench
