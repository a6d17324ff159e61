#pragma once

#include "scanner.hpp"
#include "wkt_syntax.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace levels {

/// Steps through the fields of delimited text. A field in quotes may hold delimiters, line ends and doubled quotes.
/// A geometry needs no quotes, since its parentheses say where it ends.
class Table {
 public:
  struct Field {
    std::string_view text;  ///< Without its quotes, or the spaces round it.
    std::size_t column = 0;
    bool ends_row = false;
    bool is_geometry = false;
    bool has_open_quote = false;
  };

  /// The table in a file that has a geometry as a field. The delimiter is the one beside the first such field.
  static std::optional<Table> find(const Scanner& file) {
    std::optional<Table> found;
    const char* earliest = file.rest().data() + file.rest().size();
    for (const char delimiter : {',', ';', '\t', '|', ' '}) {
      Table table(file, delimiter);
      for (auto field = table.next(); field && field->text.data() < earliest; field = table.next()) {
        if (!field->is_geometry) continue;
        earliest = field->text.data();
        found = Table(file, delimiter);
      }
    }
    return found;
  }

  std::optional<Field> next() {
    skip_padding(rest_);
    if (rest_.empty()) return std::nullopt;
    Field field = rest_.starts_with('"') ? take_quoted() : take_bare();
    field.column = column_;
    field.ends_row = !rest_.starts_with(delimiter_);
    column_ = field.ends_row ? 0 : column_ + 1;
    if (!rest_.empty()) rest_.remove_prefix(1);
    return field;
  }

  Scanner scanner(const Field& field) const { return file_.within(field.text); }

 private:
  static constexpr std::size_t nowhere = std::string_view::npos;
  static constexpr std::string_view padding = " \t\f\v";

  Table(const Scanner& file, char delimiter) : file_(file), rest_(file.rest()), delimiter_(delimiter) {}

  Field take_quoted() {
    std::size_t close = rest_.find('"', 1);
    while (close != nowhere && rest_.substr(close).starts_with("\"\"")) close = rest_.find('"', close + 2);
    const std::string_view text = rest_.substr(1, close - 1);
    if (close != nowhere && end_field_at(rest_.substr(close + 1))) {
      Scanner inside = file_.within(text);
      return {.text = text, .is_geometry = skip_geometry(inside)};
    }
    // Either the quotes are a part of the text, or a lost one would swallow the rows that follow.
    Field field = take_text(0);
    field.has_open_quote = close == nowhere || text.find_first_of("\r\n") != nowhere;
    return field;
  }

  Field take_bare() {
    // Where spaces divide fields, a geometry has quotes. Without them it is a part of some sentence.
    if (delimiter_ == ' ' || is_field_end(rest_[0])) return take_text(0);
    Scanner ahead = file_.within(rest_);
    if (!skip_geometry(ahead)) return take_text(0);
    const std::string_view text = rest_.substr(0, rest_.size() - ahead.rest().size());
    return end_field_at(ahead.rest()) ? Field{.text = text, .is_geometry = true} : take_text(text.size());
  }

  /// Takes `length` characters, and all from there to the end of the field.
  Field take_text(std::size_t length) {
    while (length < rest_.size() && !is_field_end(rest_[length])) ++length;
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return {.text = text.substr(0, text.find_last_not_of(padding) + 1)};
  }

  /// Moves on to `after`, if a field can end there.
  bool end_field_at(std::string_view after) {
    skip_padding(after);
    if (!after.empty() && !is_field_end(after[0])) return false;
    rest_ = after;
    return true;
  }

  void skip_padding(std::string_view& text) const {
    while (!text.empty() && padding.find(text[0]) != nowhere && text[0] != delimiter_) text.remove_prefix(1);
  }

  bool is_field_end(char c) const { return c == delimiter_ || c == '\r' || c == '\n'; }

  Scanner file_;
  std::string_view rest_;
  char delimiter_;
  std::size_t column_ = 0;
};

}  // namespace levels
