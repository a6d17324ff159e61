#pragma once

#include "read_grid.hpp"
#include "read_table.hpp"
#include "read_tabletop.hpp"
#include "read_wkt.hpp"

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// Map files. Every error is a std::runtime_error of one line, with the place and the cause.

namespace levels {

inline constexpr std::size_t largest_file = std::size_t{64} << 20;

/// WKT, a table with a column of WKT, a Moving AI grid, a Foundry VTT scene or compendium, or a Universal VTT file.
inline Level parse_level(std::string_view text, const Choice& choice = {}) {
  Scanner scanner(text);
  if (opens_json_object(scanner)) return read_tabletop(scanner, choice);
  if (choice.scene || choice.level) scanner.fail("only a Foundry VTT file has scenes and levels to choose from");
  if (scanner.peek().starts_with('<') && text.find("<map") != std::string_view::npos &&
      text.find("tilewidth") != std::string_view::npos)
    scanner.fail(tiled_advice);
  if (is_plain_wkt(scanner)) return read_wkt(scanner);
  if (const std::optional<Table> table = Table::find(scanner)) return read_table(*table);
  const std::string_view first = scanner.peek();
  if (is_word(first, "type") || is_word(first, "height") || is_word(first, "width")) return read_grid(scanner);
  refuse_wkb(scanner);
  // Broken JSON or WKT is read, to say where it breaks.
  if (first.starts_with('{') || first.starts_with('[')) return read_tabletop(scanner, choice);
  Scanner ahead = scanner;
  if (first.empty() || ahead.accept("srid") || accept_tag(ahead)) return read_wkt(scanner);
  scanner.fail_expecting("WKT, a table with a column of WKT, a Moving AI header or JSON");
}

/// Pairs of numbers.
inline std::vector<Point> parse_points(std::string_view text) {
  Scanner scanner(text);
  std::vector<Point> points;
  while (!scanner.peek().empty()) {
    const double x = scanner.coordinate();
    points.emplace_back(x, scanner.coordinate());
  }
  return points;
}

/// Gives a file's text to `parse`, and puts the file's name before any error.
template <typename Parse>
auto parse_file(const std::filesystem::path& path, const Parse& parse) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  // In blocks, since a pipe has no size to ask for.
  for (std::string block(1 << 16, '\0'); file && text.size() <= largest_file;) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    text.append(block, 0, static_cast<std::size_t>(file.gcount()));
  }
  if (text.size() > largest_file) throw std::runtime_error(path.string() + ": the file is past the limit of 64 MiB");
  if (!file.eof()) throw std::system_error(errno, std::generic_category(), path.string());
  try {
    return parse(text);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path.string() + ":" + error.what());
  }
}

inline Level read_level(const std::filesystem::path& path, const Choice& choice = {}) {
  return parse_file(path, [&](std::string_view text) { return parse_level(text, choice); });
}

}  // namespace levels
