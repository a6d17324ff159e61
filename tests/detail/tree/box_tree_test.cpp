#include "support/testing.hpp"

#include <algorithm>

SIGHTLINE_TEST("A box tree finds every overlapping box through inserts, moves and erases", "[box_tree]") {
  using T = TestType;
  struct Item {
    sl::detail::Index leaf;
    int name;
    sl::Aabb<T> box;
  };
  levels::Random random(3);
  const auto pick_box = [&] {
    const auto corner = random.point_in(sl::Aabb<T>{{0, 0}, {100, 100}});
    return sl::Aabb<T>{corner, corner + at<T>(random.whole(0, 9), random.whole(0, 9))};
  };
  sl::detail::BoxTree<T, int> tree;
  std::vector<Item> items;
  // It grows, then shrinks to nothing.
  for (int step = 0; step < 3000 || !items.empty(); ++step) {
    const auto box = pick_box();
    if (items.empty() || random.chance(step < 3000 ? 0.5 : 0.1)) {
      items.push_back({tree.insert(box, step), step, box});
    } else if (Item& item = items[random.index(items.size())]; random.chance(0.5)) {
      tree.move(item.leaf, item.box = box);
    } else {
      tree.erase(item.leaf);
      item = items.back();
      items.pop_back();
    }
    const auto window = pick_box();
    std::vector<int> found;
    tree.for_each_overlapping(window, [&](int name) { found.push_back(name); });
    const auto is_missed = [&](const Item& item) {
      return item.box.overlaps(window) && std::count(found.begin(), found.end(), item.name) != 1;
    };
    REQUIRE(std::none_of(items.begin(), items.end(), is_missed));
  }
  CHECK(tree.empty());
}
