#pragma once

#include <sightline/render/detail/faces/thickness.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sightline::detail {

/// Remembers from light to light which walls are thick, so that their bands need no search.
///
/// It holds for one scene and depth, and for the bodies that have kept their shape and place since it started. It only
/// starts again once going without has cost far more than that would, so no pattern of edits or depths is slow.
template <typename T>
class ThickWalls {
 public:
  void start_light(const SceneStore<T>& store, double depth) {
    if (states_.size() * per_word < store.walls().slot_count() || patience_ < 0) [[unlikely]] {
      start_again(store, depth);
    }
    walls_to_go_ = walls_per_light;
    is_good_ = scene_ == store.changes().scene() && depth_ == depth && store.rooms_shaped_at() <= started_at_;
  }

  /// The bands that follow are of this body.
  void enter(const BodyRecord<T>& body) {
    const bool is_still = !body.options.moving & (body.tile_map == none);
    is_body_known_ = is_still & is_good_ & (body.shaped_at <= started_at_);
    loss_ = is_still & !is_body_known_;
  }

  /// Whether a band needs no search, unless it gets a mitre with another body. This may measure its wall, and it counts
  /// the bands that go without.
  bool look_up(const Ground<T>& ground, const Band<T>& band, bool is_on_left) {
    if (!is_body_known_) {
      patience_ -= loss_;
      return false;
    }
    const Index slot = ground.store->walls().index_of(*band.wall);
    const unsigned thick = thick_on_right + unsigned{is_on_left};
    if (state_of(slot) == unknown && walls_to_go_-- > 0) [[unlikely]] {
      states_[slot / per_word] |= (Thickness<T>::suffices(ground, band, depth_) ? thick : thin) << shift_of(slot);
      patience_ += bands_per_wall;
    }
    return state_of(slot) == thick;
  }

 private:
  // The states of a wall. The fourth is thick on its left.
  static constexpr unsigned unknown = 0;
  static constexpr unsigned thin = 1;
  static constexpr unsigned thick_on_right = 2;
  static constexpr Index per_word = 16;

  // Measuring a wall costs as much as searching for several bands, so it is spread over frames.
  static constexpr int walls_per_light = 4;
  static constexpr int bands_per_wall = 128;

  static Index shift_of(Index slot) { return slot % per_word * 2; }
  unsigned state_of(Index slot) const { return states_[slot / per_word] >> shift_of(slot) & 3; }

  SIGHTLINE_DETAIL_COLD void start_again(const SceneStore<T>& store, double depth) {
    const std::size_t needed = store.walls().slot_count() / per_word + 1;
    states_.assign(needed <= states_.size() ? states_.size() : needed + needed / 2 + 64, 0);
    scene_ = store.changes().scene();
    started_at_ = store.shapings();
    depth_ = depth;
    patience_ = static_cast<std::int64_t>(states_.size());
  }

  std::vector<std::uint32_t> states_;  ///< Two bits for each slot of a wall.
  std::uint64_t scene_ = 0;
  std::uint64_t started_at_ = 0;
  double depth_ = 0;
  std::int64_t patience_ = 0;  ///< How many more bands may go without.
  std::int64_t loss_ = 0;      ///< 1 if starting again would help the present body.
  int walls_to_go_ = 0;
  bool is_good_ = false;  ///< For the present light.
  bool is_body_known_ = false;
};

}  // namespace sightline::detail
