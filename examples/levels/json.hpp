#pragma once

#include "scanner.hpp"

#include <sightline/limits.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace levels {

/// A JSON value that knows its place in its file, so that a wrong one is refused as "LINE:COLUMN: cause".
struct Json {
  enum class Type : std::uint8_t { null, boolean, number, string, list, object };

  Type type = Type::null;
  const Scanner* file = nullptr;
  std::string_view source{};  ///< Its first token, as it is written.
  std::string key{};          ///< In the object that holds it.
  double value = 0;           ///< Of a number. True is 1.
  std::vector<Json> children{};
  std::string text{};  ///< Of a string.

  /// The member with a name, given in lower case. Null if it is absent or `null`. Of several, the last counts.
  const Json* find(std::string_view name) const {
    if (type != Type::object) fail_expecting("an object");
    const auto found =
        std::find_if(children.rbegin(), children.rend(), [&](const Json& child) { return is_word(child.key, name); });
    return found == children.rend() || found->type == Type::null ? nullptr : &*found;
  }

  /// The same for a member of a member, and so on.
  const Json* find_in(std::initializer_list<std::string_view> path) const {
    const Json* member = this;
    for (const std::string_view name : path) member = member != nullptr ? member->find(name) : nullptr;
    return member;
  }

  const Json& at(std::string_view name) const {
    const Json* member = find(name);
    if (member == nullptr) fail("this object has no '" + std::string(name) + "'");
    return *member;
  }

  const std::vector<Json>& items() const {
    if (type != Type::list) fail_expecting("a list");
    return children;
  }

  /// The items of a member, which may be absent.
  const std::vector<Json>& items_of(std::string_view name) const {
    static const std::vector<Json> none;
    const Json* member = find(name);
    return member != nullptr ? member->items() : none;
  }

  bool boolean() const {
    if (type != Type::boolean) fail_expecting("true or false");
    return value != 0;
  }

  const std::string& string() const {
    if (type != Type::string) fail_expecting("a string");
    return text;
  }

  /// A member, or an empty string if it is absent.
  std::string string_of(std::string_view name) const {
    const Json* member = find(name);
    return member != nullptr ? member->string() : "";
  }

  /// Settings that have been through a web form are often numbers in quotes, so those count too.
  double number() const {
    const auto parsed = type == Type::string ? parse_number(text) : value;
    if (!parsed || (type != Type::number && type != Type::string)) fail_expecting("a number");
    if (std::abs(*parsed) > sightline::limits::coordinate / 2) fail("the number is past the limit of 5e14");
    return *parsed;
  }

  double positive_number() const {
    if (number() <= 0) fail_expecting("a number above 0");
    return number();
  }

  /// A member that must be one of `codes`. The first of them is the default.
  int code_of(std::string_view name, std::initializer_list<int> codes) const {
    const Json* member = find(name);
    if (member == nullptr) return *codes.begin();
    std::string choices;
    for (const int code : codes) {
      if (member->number() == code) return code;
      choices += (choices.empty() ? "one of " : ", ") + std::to_string(code);
    }
    member->fail_expecting(choices);
  }

  [[noreturn]] void fail(const std::string& cause) const { file->within(source).fail(cause); }

  [[noreturn]] void fail_expecting(const std::string& description) const {
    const char* const kind = type == Type::list ? "a list" : type == Type::object ? "an object" : "a string";
    const bool is_shown = type != Type::list && type != Type::object && Scanner::is_plain(source);
    fail("expected " + description + (key.empty() ? "" : " for " + Scanner::quoted(key)) + ", found " +
         (is_shown ? Scanner::quoted(source) : kind));
  }
};

}  // namespace levels
