#pragma once

#include <algorithm>
#include <vector>

namespace sightline::detail {

/// For a sort whose time is of no account. It is a fraction of the code of `std::sort`.
template <typename Item, typename Precedes>
void heap_sort(std::vector<Item>& items, Precedes precedes) {
  std::partial_sort(items.begin(), items.end(), items.end(), precedes);
}

}  // namespace sightline::detail
