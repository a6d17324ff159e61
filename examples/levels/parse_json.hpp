#pragma once

#include "json.hpp"
#include "scanner.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <istream>
#include <span>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levels {

inline constexpr std::size_t deepest_json = 64;
inline constexpr std::size_t most_json_values = 1'000'000;

/// Gathers the events of nlohmann's parser, whose own tree has no places and no limits. It is the parser's input too,
/// which tells it how far the parser has read.
class JsonParser : public nlohmann::json_sax<nlohmann::json>, private std::streambuf {
 public:
  /// Takes one value from `rest`, which is a part of `file`. Another may follow, on a later line. Of the outermost
  /// object, only the members named in `wanted` are kept. The result points into `file`.
  static Json parse(const Scanner& file, std::string_view& rest, std::span<const std::string_view> wanted) {
    JsonParser parser(file, rest, wanted);
    std::istream stream(&parser);
    nlohmann::json::sax_parse(stream, &parser, nlohmann::json::input_format_t::json, false);
    rest.remove_prefix(parser.taken_);
    const std::size_t next = std::min(rest.find_first_not_of(" \t\r\n"), rest.size());
    if (next < rest.size() && next < rest.find_first_of("\r\n")) {
      file.within(rest.substr(next))
          .fail("broken JSON: unexpected " + (rest[next] == '{' ? std::string("'{'") : "text") +
                "; expected end of input");
    }
    rest.remove_prefix(next);
    return std::move(parser.root_);
  }

  bool null() override { return add(Json::Type::null); }
  bool boolean(bool value) override { return add(Json::Type::boolean, value ? 1 : 0); }
  bool number_integer(number_integer_t value) override { return add(Json::Type::number, static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(Json::Type::number, static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return add(Json::Type::number, value); }
  bool string(std::string& text) override { return add(Json::Type::string, 0, std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return add(Json::Type::string); }
  bool start_object(std::size_t /*size*/) override { return add(Json::Type::object); }
  bool start_array(std::size_t /*size*/) override { return add(Json::Type::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    take_token();
    key_ = std::move(name);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const Scanner place = file_.within(text_.substr(std::min(position - 1, text_.size()), 0));
    if (position > text_.size()) place.fail("the JSON is cut short");
    // The library's message has its own count of lines before the cause, and all of a token, however long, after it.
    std::string_view cause = error.what();
    const std::size_t dash = cause.substr(0, cause.find('\'')).find(" - ");
    cause = dash == std::string_view::npos ? "the number is too large" : cause.substr(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    place.fail("broken JSON: " + std::string(cause) +
               (cause.ends_with("UTF-8 byte") ? " (save the file as UTF-8)" : ""));
  }

 private:
  JsonParser(const Scanner& file, std::string_view text, std::span<const std::string_view> wanted)
      : file_(file), text_(text), wanted_(wanted) {
    // A stream's buffer is not const, but nothing writes to this one.
    char* const first = const_cast<char*>(text_.data());
    setg(first, first, first + text_.size());
  }

  /// What the parser has read since its last event.
  std::string_view take_token() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", taken_);
    taken_ = static_cast<std::size_t>(gptr() - eback());
    return start < taken_ ? text_.substr(start, taken_ - start) : std::string_view();
  }

  bool add(Json::Type type, double value = 0, std::string text = {}) {
    Json json{type, &file_, take_token(), std::exchange(key_, {}), value, {}, std::move(text)};
    // The parser has looked one character past a number.
    if (type == Json::Type::number) json.source = json.source.substr(0, json.source.find_last_of("0123456789") + 1);
    const bool opens = type == Json::Type::list || type == Json::Type::object;
    if (opens && open_.size() == deepest_json)
      json.fail("the JSON is nested past the limit of " + std::to_string(deepest_json));

    Json* kept = nullptr;
    if (open_.empty()) {
      kept = &(root_ = std::move(json));
    } else if (open_.back() != nullptr && (open_.size() > 1 || is_wanted(json.key))) {
      if (++count_ > most_json_values) json.fail("the map is past the limit of a million JSON values");
      kept = &open_.back()->children.emplace_back(std::move(json));
    }
    if (opens) open_.push_back(kept);
    return true;
  }

  bool close() {
    take_token();
    open_.pop_back();
    return true;
  }

  bool is_wanted(std::string_view name) const {
    return std::any_of(wanted_.begin(), wanted_.end(), [&](std::string_view word) { return is_word(name, word); });
  }

  const Scanner& file_;
  std::string_view text_;
  std::span<const std::string_view> wanted_;
  std::size_t taken_ = 0;
  std::size_t count_ = 0;
  std::string key_;
  Json root_;
  std::vector<Json*> open_;  ///< From the outermost. Null for those that are not kept.
};

}  // namespace levels
