#pragma once

#include <sightline/limits.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstddef>
#include <locale>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace levels {

/// Whether `text` has only the characters of a decimal number, which rules out "nan", "inf" and hexadecimal.
inline bool is_decimal(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
}

/// The whole of `text` as a finite number, whatever the locale.
inline std::optional<double> parse_number(std::string_view text) {
  if (!is_decimal(text)) return std::nullopt;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !stream.eof()) return std::nullopt;
  return value;
}

/// Whether `text` is `word`, which is in lower case, in any letter case.
inline bool is_word(std::string_view text, std::string_view word) {
  const auto matches = [](char a, char b) { return std::tolower(static_cast<unsigned char>(a)) == b; };
  return std::equal(text.begin(), text.end(), word.begin(), word.end(), matches);
}

/// "1 wall" or "2 walls".
template <typename Count>
std::string counted(Count count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// Reads the words and punctuation of a map file, whatever its letter case, spacing and line ends.
/// Errors are thrown as "LINE:COLUMN: cause".
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  }

  /// Reads only `field`, which is a part of this scanner's text. Errors still give their place in the whole.
  Scanner within(std::string_view field) const {
    Scanner part = *this;
    part.start_ = part.end_ = static_cast<std::size_t>(field.data() - text_.data());
    part.text_ = text_.substr(0, part.end_ + field.size());
    part.ending_ = "the end of the field";
    return part;
  }

  /// All that follows the last token taken.
  std::string_view rest() const { return text_.substr(end_); }

  /// The next word or mark, left in place. Empty at the end of the text.
  std::string_view peek() {
    start_ = std::min(text_.find_first_not_of(spaces, end_), text_.size());
    std::size_t stop = start_;
    while (stop < text_.size() && !is_separator(text_[stop])) ++stop;
    return text_.substr(start_, std::max<std::size_t>(stop - start_, 1));
  }

  std::string_view take() {
    const std::string_view token = peek();
    end_ = start_ + token.size();
    return token;
  }

  /// Takes the next token if it is `word`, which is in lower case.
  bool accept(std::string_view word) {
    const bool found = is_word(peek(), word);
    if (found) take();
    return found;
  }

  void expect(std::string_view word, const std::string& description) {
    if (!accept(word)) fail_expecting(description);
  }

  double coordinate() {
    const std::optional<double> value = parse_number(peek());
    if (!value) fail_expecting("a finite number");
    if (std::abs(*value) > sightline::limits::coordinate / 2) fail("the coordinate is past the limit of 5e14");
    take();
    return *value;
  }

  [[noreturn]] void fail_expecting(const std::string& description) {
    fail("expected " + description + ", found " + (peek().empty() ? ending_ : quoted(peek())));
  }

  /// The place is that of the last token looked at, and `offset` characters into it.
  [[noreturn]] void fail(const std::string& cause, std::size_t offset = 0) const {
    std::size_t line = 1;
    std::size_t line_start = 0;
    for (std::size_t i = 0; i < start_; ++i) {
      if (text_[i] != '\n' && (text_[i] != '\r' || text_.substr(i + 1).starts_with('\n'))) continue;
      ++line;
      line_start = i + 1;
    }
    throw std::runtime_error(std::to_string(line) + ":" + std::to_string(start_ + offset - line_start + 1) + ": " +
                             cause);
  }

  static bool is_plain(std::string_view token) {
    return std::all_of(token.begin(), token.end(), [](char c) { return c >= ' ' && c <= '~'; });
  }

  static std::string quoted(std::string_view token) {
    if (!is_plain(token)) return "bytes that are not plain text (save the file as ASCII or UTF-8)";
    return std::string("'").append(token.substr(0, 24)).append(token.size() > 24 ? "...'" : "'");
  }

 private:
  static constexpr std::string_view spaces = " \t\r\n\f\v";
  static constexpr std::string_view marks = "(),;=|\"";

  static bool is_separator(char c) {
    return marks.find(c) != std::string_view::npos || spaces.find(c) != std::string_view::npos;
  }

  std::string_view text_;
  const char* ending_ = "the end of the file";
  std::size_t start_ = 0;  ///< Of the last token looked at.
  std::size_t end_ = 0;    ///< Of the last token taken.
};

}  // namespace levels
