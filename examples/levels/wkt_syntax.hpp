#pragma once

#include "scanner.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

// The words of well-known text, and how to tell a geometry from other text without reading it.

namespace levels {

enum class WktType { point, multi_point, line, multi_line, polygon, multi_polygon, collection, curve, surface };

inline constexpr std::array<std::pair<std::string_view, WktType>, 17> wkt_types{{
    {"point", WktType::point},
    {"multipoint", WktType::multi_point},
    {"linestring", WktType::line},
    {"linearring", WktType::line},
    {"multilinestring", WktType::multi_line},
    {"polygon", WktType::polygon},
    {"triangle", WktType::polygon},
    {"multipolygon", WktType::multi_polygon},
    {"geometrycollection", WktType::collection},
    {"circularstring", WktType::curve},
    {"compoundcurve", WktType::curve},
    {"curvepolygon", WktType::curve},
    {"multicurve", WktType::curve},
    {"multisurface", WktType::curve},
    {"nurbscurve", WktType::curve},
    {"polyhedralsurface", WktType::surface},
    {"tin", WktType::surface},
}};

struct WktTag {
  WktType type = WktType::point;
  std::optional<std::size_t> extra_values{};  ///< How many Z and M values a point has, if the tag says.
};

/// Takes a geometry's type, with any Z, M or ZM that is joined to it or follows it.
inline std::optional<WktTag> accept_tag(Scanner& scanner) {
  const auto is_axes = [](std::string_view text) {
    return is_word(text, "z") || is_word(text, "m") || is_word(text, "zm");
  };
  const std::string_view word = scanner.peek();
  for (const auto& [name, type] : wkt_types) {
    if (!is_word(word.substr(0, name.size()), name)) continue;
    std::string_view axes = word.substr(name.size());
    if (!axes.empty() && !is_axes(axes)) continue;
    scanner.take();
    if (axes.empty() && is_axes(scanner.peek())) axes = scanner.take();
    return axes.empty() ? WktTag{type} : WktTag{type, axes.size()};
  }
  return std::nullopt;
}

/// Whether a word can be a value that is not used. Tools mark a missing one with NaN, infinity or a huge number.
inline bool is_wkt_value(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  return is_decimal(word) || is_word(word, "nan") || is_word(word, "inf") || is_word(word, "infinity");
}

/// Moves past a geometry, whole or cut short. Returns false, and stays, at any other text, such as "Point (north)".
inline bool skip_geometry(Scanner& scanner) {
  Scanner ahead = scanner;
  if (ahead.accept("srid") && !(ahead.accept("=") && !ahead.take().empty() && ahead.accept(";"))) return false;
  if (!accept_tag(ahead)) return false;
  if (!ahead.accept("empty")) {
    if (!ahead.accept("(")) return false;
    const std::string_view first = ahead.peek();
    if (first != "(" && !is_word(first, "empty") && !is_wkt_value(first) && !accept_tag(ahead)) return false;
    for (int depth = 1; depth > 0 && !ahead.peek().empty();) {
      const std::string_view token = ahead.take();
      depth += int{token == "("} - int{token == ")"};
    }
  }
  scanner = ahead;
  return true;
}

/// Whether a text has two values beside a parenthesis, as even a misspelled geometry has.
inline bool has_coordinates(Scanner scanner) {
  std::array<std::string_view, 3> last{};
  while (!scanner.peek().empty()) {
    last = {last[1], last[2], scanner.take()};
    if (!is_wkt_value(last[1])) continue;
    if ((last[0] == "(" && is_wkt_value(last[2])) || (is_wkt_value(last[0]) && last[2] == ")")) return true;
  }
  return false;
}

/// Whether a text starts with a geometry that is not the first field of a table's row.
inline bool is_plain_wkt(Scanner scanner) {
  if (!skip_geometry(scanner)) return false;
  const std::string_view rest = scanner.rest();
  const std::size_t next = rest.find_first_not_of(" \t");
  return next == std::string_view::npos || rest[next] == '\r' || rest[next] == '\n' || skip_geometry(scanner);
}

/// Fails at a geometry in hexadecimal, which is how PostGIS writes one unless it is asked for text.
inline void refuse_wkb(Scanner scanner) {
  constexpr std::size_t digits_of_a_point = 42;
  while (!scanner.peek().empty()) {
    const std::string_view word = scanner.take();
    if (word.size() >= digits_of_a_point && (word.starts_with("00") || word.starts_with("01")) &&
        word.find_first_not_of("0123456789ABCDEFabcdef") == std::string_view::npos) {
      scanner.fail("this is binary WKB: export it as WKT, as with ST_AsText");
    }
  }
}

}  // namespace levels
