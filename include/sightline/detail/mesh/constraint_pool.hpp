#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/geometry/detail/real2.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// The walls on the edges of a mesh. A constraint is the list of those on one edge, in the order of `wins_tie`.
///
/// Most edges have one wall, and most walls one edge. Such a constraint is at home: its number is the wall's own, so a
/// query gets from an edge to the wall with no load in between.
class ConstraintPool {
 public:
  /// The corner that a neighbour from each side leads to.
  using Beyond = std::array<Index, 2>;

  /// One wall of a list that is not at home. Only the first uses `beyond`.
  struct Link {
    Beyond beyond{none, none};
    Index wall = none;
    Index next = none;
  };

  static bool is_home(Index constraint) { return constraint < first_link; }

  Index wall(Index constraint) const { return is_home(constraint) ? constraint : link(constraint).wall; }
  Index next(Index constraint) const { return is_home(constraint) ? none : link(constraint).next; }
  const Beyond& beyond(Index constraint) const {
    return is_home(constraint) ? homes_[constraint] : link(constraint).beyond;
  }
  Beyond& beyond(Index constraint) { return is_home(constraint) ? homes_[constraint] : link(constraint).beyond; }
  const Link& link(Index constraint) const { return links_[constraint - first_link]; }
  Link& link(Index constraint) { return links_[constraint - first_link]; }
  std::size_t link_count() const { return links_.size(); }

  /// A corner that faces one of a wall's edges, or `none` if it has none at home.
  Index corner_facing(Index wall) const { return wall < homes_.size() ? homes_[wall][0] : none; }

  void reserve_homes(Index wall_count) { homes_.reserve(wall_count); }

  /// A list of one wall, at home if that is vacant.
  Index add(Index wall, const Beyond& beyond) {
    if (wall >= homes_.size()) homes_.resize(wall + std::size_t{1}, {none, none});
    if (homes_[wall][0] != none) return add_link({beyond, wall, none});
    homes_[wall] = beyond;
    return wall;
  }

  Index add_link(const Link& added) { return first_link + links_.add(added); }

  void release(Index constraint) {
    is_home(constraint) ? void(homes_[constraint][0] = none) : links_.release(constraint - first_link);
  }

  /// Replaces each corner below `count` by `moved(corner)`. That is asked for some that are no longer in use too.
  template <typename Moved>
  void renumber_corners(std::size_t count, const Moved& moved) {
    const auto renumber = [&](Beyond& beyond) {
      for (Index& corner : beyond) corner = corner < count ? moved(corner) : corner;
    };
    for (Beyond& home : homes_) renumber(home);
    for (Index slot = 0; slot < links_.slot_count(); ++slot) renumber(links_[slot].beyond);
  }

 private:
  static constexpr Index first_link = Index{1} << 29;

  std::vector<Beyond> homes_;
  Pool<Link> links_;
};

}  // namespace sightline::detail
