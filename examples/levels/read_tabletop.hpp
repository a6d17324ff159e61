#pragma once

#include "choice.hpp"
#include "level.hpp"
#include "scanner.hpp"

namespace levels {

/// Whether a text starts as a JSON object with a member does.
inline bool opens_json_object(Scanner text) { return text.accept("{") && text.accept("\""); }

inline constexpr const char* tiled_advice =
    "this is a Tiled map, which does not say what blocks sight: give a tile layer to add_tiles, or save it as a Moving "
    "AI grid";

/// Reads a Foundry VTT scene, a compendium of them, or a Universal VTT file. It is compiled apart: see
/// `sightline_link_readers`.
Level read_tabletop(const Scanner& text, const Choice& choice);

}  // namespace levels
