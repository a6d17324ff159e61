#pragma once

#include "scanner.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Picks one of the scenes in a file, or one of the storeys in a scene.

namespace levels {

/// Each is a name or an id.
struct Choice {
  std::optional<std::string> scene{};
  std::optional<std::string> level{};
};

struct Named {
  std::string id;
  std::string name;
};

/// Its message lists the names to choose from, so it may be long.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// With the ids too, where a name would not tell them apart.
inline std::string list_of(const std::vector<Named>& items) {
  constexpr std::size_t most = 200;
  std::string list;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
    const Named& item = items[i];
    const bool is_clear = !item.name.empty() && std::count_if(items.begin(), items.end(), [&](const Named& other) {
                                                  return other.name == item.name;
                                                }) == 1;
    list += (i == 0 ? "'" : ", '") + (item.name.empty() ? item.id : item.name).substr(0, 200) + "'";
    if (!is_clear && !item.name.empty()) list += " (" + item.id.substr(0, 200) + ")";
  }
  std::replace_if(
      list.begin(), list.end(), [](char c) { return std::iscntrl(static_cast<unsigned char>(c)) != 0; }, '?');
  return items.size() > most ? list + " and more" : list;
}

/// The place of the one item that `wanted` names. `kind` is "scene" or "level", which is its flag too.
inline std::size_t choose(const std::vector<Named>& items, const std::optional<std::string>& wanted,
                          const std::string& kind) {
  if (items.empty()) throw Undecided(" the file has no " + kind + "s to choose from");
  if (!wanted && items.size() == 1) return 0;
  const auto lowered = [](std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
  };
  std::vector<std::size_t> found;
  for (int round = 0; round < 2 && wanted && found.empty(); ++round) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto& [id, name] = items[i];
      if (round == 0 ? id == *wanted || name == *wanted : lowered(name) == lowered(*wanted)) found.push_back(i);
    }
  }
  if (found.size() == 1) return found[0];
  const std::string cause = !wanted         ? "the file has " + counted(items.size(), kind)
                            : found.empty() ? "no " + kind + " has that name"
                                            : "several " + kind + "s have that name";
  throw Undecided(" " + cause + ": give --" + kind + " one of " + list_of(items));
}

}  // namespace levels
