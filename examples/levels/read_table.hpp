#pragma once

#include "level.hpp"
#include "read_wkt.hpp"
#include "table.hpp"

#include <cstddef>
#include <optional>
#include <string>

namespace levels {

/// The only column that holds geometry, or the one of several that is headed "WKT".
inline std::size_t geometry_column(Table table) {
  std::optional<std::size_t> headed;
  std::optional<std::size_t> first;
  std::optional<Table::Field> rival;
  while (const std::optional<Table::Field> field = table.next()) {
    if (field->has_open_quote) table.scanner(*field).fail("the quote is not closed");
    if (!first && is_word(field->text, "wkt")) headed = field->column;
    if (!field->is_geometry) continue;
    if (!first) first = field->column;
    if (!rival && field->column != first) rival = field;
  }
  if (!rival) return first.value_or(0);
  if (headed) return *headed;
  table.scanner(*rival).fail("columns " + std::to_string(first.value_or(0) + 1) + " and " +
                             std::to_string(rival->column + 1) +
                             " both hold geometry: name the one to read WKT, or remove the other");
}

/// Whether a field says that its row has no geometry, or is the count of rows that psql prints last.
inline bool is_null_field(std::string_view text) {
  return is_word(text, "null") || text == "\\N" ||
         (text.starts_with('(') && (text.ends_with(" row)") || text.ends_with(" rows)")));
}

/// Reads the geometry column of a CSV file or the like. Rows above the first geometry are titles and headings.
inline Level read_table(Table table) {
  const std::size_t column = geometry_column(table);
  WktReader reader;
  bool is_past_headings = false;
  while (const std::optional<Table::Field> field = table.next()) {
    const Scanner text = table.scanner(*field);
    // A misspelled geometry must not pass for a heading or a short row. Reading it gives the error.
    if (field->column == column) {
      is_past_headings = is_past_headings || field->is_geometry || has_coordinates(text);
      if (is_past_headings && !is_null_field(field->text)) reader.read(text);
    } else if (field->ends_row && field->column < column && !field->is_geometry && has_coordinates(text)) {
      reader.read(text);
    }
  }
  return reader.finish();
}

}  // namespace levels
