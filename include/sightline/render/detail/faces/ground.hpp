#pragma once

#include <sightline/query/detail/fill.hpp>

#include <algorithm>
#include <vector>

namespace sightline::detail {

/// Follows a line from in front of a face through the walls of solids, and tells whether it is in solid ground.
///
/// That is any solid that the line has gone into, and the rock that it is in once it has left every room. A solid that
/// it starts in has the lamp inside, and does not count.
template <typename T>
class Ground {
 public:
  void start_light(const SceneStore<T>& store, const Blocking<T>& blocking, bool passes_over) {
    passes_over_ = passes_over;
    store_ = &store;
    blocking_ = &blocking;
    about_lamp_.clear();
    may_be_in_sliver_ = false;
    store.for_each_solid_near(blocking.viewer,
                              [&](Index body) { may_be_in_sliver_ |= store.body(body).motion.has_moved(); });
  }

  /// Whether a wall's own side tells if there is ground behind it.
  bool is_plain(const Wall<T>& wall) const { return has_known_side(wall) && !is_one_of_many_rooms(wall); }

  /// `front` is measured from the lamp. That sees it, unless the face `is_edge_on` and may be seen through a crack.
  void start_line(Real2 front, bool is_edge_on) {
    is_apart_ = is_edge_on || passes_over_;
    front_ = front;
    parts_.clear();
    floors_ = 0;
  }

  /// Walls in one place may come in any order.
  void cross(const Wall<T>& wall, bool is_from_left) {
    auto part = std::find_if(parts_.begin(), parts_.end(), [&](const Tally& own) { return own.is_for(wall); });
    if (part == parts_.end()) part = parts_.insert(part, {&wall, 0});
    // A ring that may cross itself is filled by the even-odd rule.
    const bool goes_in = has_known_side(wall) ? is_from_left != wall.has_solid_on_left()
                         : part->count == 0   ? !fills_front(wall)
                                              : part->count < 0;
    part->count += goes_in ? 1 : -1;
  }

  bool is_solid() {
    int rooms_left = 0;
    bool has_rock = false;
    for (const auto& [wall, count] : parts_) {
      if (count == 0) continue;
      if (is_one_of_many_rooms(*wall)) {
        rooms_left += count;
        // A room of terrain, say, has a floor but no faces.
        has_rock = has_rock || (count > 0 && blocking_->is_solid(*wall));
      } else if (count > 0) {
        return true;
      }
    }
    return has_rock && rooms_left > 0 && rooms_left >= floors_at_front();
  }

 private:
  /// How many more times a line has gone into a part than out of it. Tiles are a part for each set of layers.
  struct Tally {
    const Wall<T>* wall;
    int count;

    bool is_for(const Wall<T>& other) const { return wall->shares_part_with(other) && wall->layers == other.layers; }
  };

  /// Rounding may turn a sliver inside out as it moves. That shows only if light gets past the sliver's near wall, or
  /// starts behind that.
  bool has_known_side(const Wall<T>& wall) const {
    if (!wall.is_side_trusted()) return false;
    const bool may_be_turned =
        wall.has(Trait::one_way) || ((passes_over_ || may_be_in_sliver_) && store_->body(wall.body).motion.has_moved());
    return !may_be_turned || store_->tile_map(wall.body) != nullptr;
  }

  /// A room that is alone is a solid like any other.
  bool is_one_of_many_rooms(const Wall<T>& wall) const { return store_->has_many_rooms() && store_->is_room(wall); }

  int floors_at_front() {
    if (floors_ > 0) return floors_;
    const Vec2<T> point = rounded<T>(front_ + blocking_->viewer);
    store_->for_each_room_near(
        padded(Aabb<T>{point, point}, std::numeric_limits<T>::epsilon() * static_cast<T>(taxicab(point))),
        [&](const Wall<T>& wall) { floors_ += int{blocking_->bounds_floor(wall) && !fills_front(wall)}; });
    return floors_;
  }

  /// Whether the front is in the solid of a wall's part. It is if the lamp is, unless sight can pass the part's walls.
  SIGHTLINE_DETAIL_NOINLINE bool fills_front(const Wall<T>& wall) {
    const WallIndex<T>& walls = store_->walls();
    const Vec2<T> lamp = blocking_->viewer;
    const ExactRay sight{lamp, {0, 0}, front_};
    if (wall.has_any(traits_with<&TraitEffects::opens_rings>) || is_apart_) {
      bool is_filled = store_->part_of(wall).shape == Shape::room;
      for (Index own = store_->part_of(wall).first_wall; own != none; own = walls.next(own))
        is_filled ^= (sight.shut_by(walls[own]) & left_side) != 0 && sight.reach_of(widened(walls[own])) > 1;
      return is_filled;
    }
    const auto known =
        std::find_if(about_lamp_.begin(), about_lamp_.end(), [&](const Tally& own) { return own.is_for(wall); });
    if (known != about_lamp_.end()) return known->count > 0;
    bool is_on_outline = false;
    walls.for_each_through(lamp, walls.locate(lamp),
                           [&](const Wall<T>& own) { is_on_outline |= own.shares_part_with(wall); });
    const bool is_filled = fills(*store_, wall, blocking_->filter.mask, sight, left_side);
    if (!is_on_outline) about_lamp_.push_back({&wall, int{is_filled}});
    return is_filled;
  }

  const SceneStore<T>* store_ = nullptr;
  const Blocking<T>* blocking_ = nullptr;
  std::vector<Tally> about_lamp_;  ///< 1 for a part that fills the ground at the lamp.
  Real2 front_;
  bool passes_over_ = false;
  bool may_be_in_sliver_ = false;
  bool is_apart_ = false;  ///< There may be walls between the lamp and the front.
  std::vector<Tally> parts_;
  int floors_ = 0;  ///< How many rooms have their floor at the front, or 0 if that has not been asked yet.
};

}  // namespace sightline::detail
