#pragma once

#include <sightline/geometry/detail/compiler.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// A list for hot loops. It only grows, and items are written in place, field by field. A struct that has just been
/// made is slow to load whole, as `push_back` would.
template <typename Item>
class Scratch {
 public:
  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  Item& operator[](std::size_t i) { return items_[i]; }
  const Item& operator[](std::size_t i) const { return items_[i]; }
  std::span<const Item> items() const { return {items_.data(), items_.empty() ? 0 : size_}; }

  /// Adds items with any values, and returns the first.
  Item* extend(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): counted in bytes, the vector's size needs no division
    if ((size_ + count) * sizeof(Item) > items_.size() * sizeof(Item)) [[unlikely]] {
      grow(count);
    }
    size_ += count;
    return items_.data() + (size_ - count);
  }

  /// Where so many more items may be written. `end_at` then says how many were.
  Item* room_for(std::size_t count) {
    Item* const first = extend(count);
    retract(count);
    return first;
  }

  void end_at(const Item* past) { size_ = static_cast<std::size_t>(past - items_.data()); }

  /// Takes back the last few.
  void retract(std::size_t count) { size_ -= count; }

 private:
  SIGHTLINE_DETAIL_COLD void grow(std::size_t count) { items_.resize((size_ + count) * 3 / 2 + 16); }

  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace sightline::detail
