#pragma once

#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/detail/scratch.hpp>

#include <cstddef>
#include <span>
#include <utility>

namespace sightline::detail {

/// Many short lists in one block. The owner of each keeps its last link, which is `none` at first.
template <typename Item>
class Links {
 public:
  void clear() { links_.clear(); }

  void add(Item item, Index& last) {
    const Index earlier = std::exchange(last, static_cast<Index>(links_.size()));
    *links_.extend(1) = {item, earlier};
  }

  /// One list, from low to high, sorted by insertion since most have one or two items. It is good until the next call.
  std::span<const Item> sorted(Index last) {
    Item* const first = listed_.room_for(links_.size());
    std::size_t count = 0;
    for (; last != none; last = links_[last].earlier) {
      const Item item = links_[last].item;
      Item* gap = first + count++;
      for (; gap != first && item < gap[-1]; --gap) *gap = gap[-1];
      *gap = item;
    }
    return {first, count};
  }

 private:
  struct Link {
    Item item;
    Index earlier;
  };

  Scratch<Link> links_;
  Scratch<Item> listed_;
};

}  // namespace sightline::detail
