#pragma once

#include <sightline/geometry/detail/real2.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Makes room for `count` more items, so that adding them cannot throw.
template <typename Item>
void reserve_more(std::vector<Item>& items, std::size_t count) {
  if (items.capacity() - items.size() < count) items.reserve(items.size() + greater(count, items.size()));
}

/// Items under stable indices, whose slots are reused. A released item keeps its value until then.
template <typename Item>
class Pool {
 public:
  /// A slot, holding a default item or the one last released from it.
  Index take() {
    if (free_.empty()) {
      items_.emplace_back();
      return slot_count() - 1;
    }
    const Index index = free_.back();
    free_.pop_back();
    return index;
  }

  Index add(Item item) {
    const Index index = take();
    items_[index] = std::move(item);
    return index;
  }

  void release(Index index) { free_.push_back(index); }
  void clear() { items_.clear(), free_.clear(); }
  void reserve(std::size_t count) { items_.reserve(count); }
  void shrink_to_fit() { items_.shrink_to_fit(); }

  /// After this, so many calls of `release` and of `add` cannot throw.
  void prepare(std::size_t releases, std::size_t adds) {
    reserve_more(free_, releases);
    reserve_more(items_, adds - lesser(adds, free_.size()));
  }

  Item& operator[](Index index) { return items_[index]; }
  const Item& operator[](Index index) const { return items_[index]; }

  bool is_unused() const { return items_.empty(); }
  Index slot_count() const { return static_cast<Index>(items_.size()); }
  std::size_t size() const { return items_.size() - free_.size(); }

 private:
  std::vector<Item> items_;
  std::vector<Index> free_;
};

}  // namespace sightline::detail
