#pragma once

#include "levels/read.hpp"

#include <stdexcept>
#include <string>
#include <string_view>

/// Why a map is refused.
inline std::string error_in(std::string_view text) {
  try {
    levels::parse_level(text);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}
