#pragma once

#include "level.hpp"
#include "scanner.hpp"

namespace levels {

/// Whether a text starts as a JSON object with a member does.
inline bool opens_json_object(Scanner text) { return text.accept("{") && text.accept("\""); }

/// Reads a Foundry VTT scene or a Universal VTT file. It is compiled apart: see `sightline_link_readers`.
Level read_tabletop(const Scanner& text);

}  // namespace levels
