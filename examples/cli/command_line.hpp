#pragma once

#include "levels/scanner.hpp"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// What the example programs share: options in, files out, and errors on one line.
namespace cli {

/// Steps through a program's arguments.
class Arguments {
 public:
  Arguments(int argc, char** argv) : words_(argv + std::min(argc, 1), argv + argc) {}

  bool next() { return ++position_ <= words_.size(); }
  const std::string& word() const { return words_[position_ - 1]; }

  /// Takes the value of the option that was just read.
  const std::string& value() {
    option_ = word();
    if (!next()) throw std::runtime_error(option_ + ": needs a value");
    return word();
  }

  /// Takes a value from `low` to `high`.
  double number(double low, double high, const std::string& description) {
    const auto parsed = levels::parse_number(value());
    if (!parsed || *parsed < low || *parsed > high) reject(description);
    return *parsed;
  }

  [[noreturn]] void reject(const std::string& description) const {
    throw std::runtime_error(option_ + ": expected " + description + ", found '" + word() + "'");
  }

 private:
  std::vector<std::string> words_;
  std::size_t position_ = 0;
  std::string option_;
};

/// Writes a file whole, or leaves what was there as it was.
inline void save(const std::filesystem::path& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  // A link is followed, and a device or a pipe is written to, not replaced.
  const bool is_special = fs::is_other(path);
  const fs::path target = is_special ? path : fs::weakly_canonical(path);
  const fs::path draft =
      is_special ? path : fs::path(target.string() + "." + std::to_string(std::random_device()()) + ".tmp");
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (!is_special && !error) fs::rename(draft, target, error);
  if (!error) return;
  std::error_code ignored;
  if (!is_special) fs::remove(draft, ignored);
  throw std::system_error(error, path.string() + ": cannot write");
}

/// Runs a program's body, and turns an exception into one line and a failing exit code.
template <typename Body>
int run(const char* program, const Body& body) {
  try {
    return body();
  } catch (const std::exception& error) {
    std::string message = error.what();
    std::replace_if(message.begin(), message.end(), [](unsigned char c) { return c < ' '; }, '?');
    std::cerr << program << ": " << message << '\n';
    return 1;
  }
}

}  // namespace cli
