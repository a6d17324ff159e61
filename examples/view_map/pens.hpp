#pragma once

#include "levels/level.hpp"

#include <array>

namespace view_map {

/// How one kind of wall is drawn, and named in the legend. An outline is drawn by each pen that takes it, in order.
struct Pen {
  /// What is drawn for each wall.
  enum class Mark { line, tick, ring };

  const char* name;
  const char* color;
  double width;  ///< In pixels.
  const char* dashes;
  Mark mark;
  bool (*takes)(const levels::Outline&);
};

template <levels::Role role>
bool has_role(const levels::Outline& outline) {
  return outline.role == role;
}

inline bool is_plain_wall(const levels::Outline& outline) {
  return outline.role == levels::Role::wall && outline.blocks_sight && !outline.terrain;
}

inline constexpr std::array<Pen, 11> pens{{
    {"has heights", "#8a5a2b", 7, "none", Pen::Mark::line, [](const levels::Outline& o) { return o.has_heights(); }},
    {"wall", "#9db0d3", 1, "none", Pen::Mark::line, is_plain_wall},
    {"object", "#e6a8c8", 1.5, "none", Pen::Mark::line, has_role<levels::Role::object>},
    {"proximity", "#f2f2f2", 2, "6 2 1 2", Pen::Mark::line, has_role<levels::Role::proximity>},
    {"door", "#ff7a33", 4, "none", Pen::Mark::line, has_role<levels::Role::door>},
    {"secret door", "#b26bff", 4, "none", Pen::Mark::line, has_role<levels::Role::secret_door>},
    {"open door", "#ff7a33", 2, "2 3", Pen::Mark::line, has_role<levels::Role::open_door>},
    {"terrain", "#3fb950", 2, "none", Pen::Mark::line, [](const levels::Outline& o) { return o.terrain; }},
    {"see-through", "#29b6f6", 2, "4 2", Pen::Mark::line,
     [](const levels::Outline& o) { return !o.blocks_sight && o.role != levels::Role::open_door; }},
    {"one-way: blocks this side", "#ff5fa8", 1.5, "none", Pen::Mark::tick,
     [](const levels::Outline& o) { return o.one_way && o.blocks_sight; }},
    {"closed gap", "#ff2d2d", 1.5, "none", Pen::Mark::ring, has_role<levels::Role::closed_gap>},
}};

}  // namespace view_map
