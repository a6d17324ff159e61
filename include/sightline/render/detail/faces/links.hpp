#pragma once

#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/detail/scratch.hpp>

#include <algorithm>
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

  /// One list, from low to high. It is good until the next call.
  std::span<const Item> sorted(Index last) {
    listed_.clear();
    for (; last != none; last = links_[last].earlier) *listed_.extend(1) = links_[last].item;
    Item* const past = listed_.room_for(0);
    if (listed_.size() > 1) std::sort(past - listed_.size(), past);
    return listed_.items();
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
