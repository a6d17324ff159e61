#pragma once

#include <sightline/render/detail/faces/thickness.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sightline::detail {

/// Remembers the `Vicinity` of each wall from light to light, so that its bands need no search.
///
/// It holds for one scene and depth, and for the bodies that have kept their shape and place since it started. Its
/// lists only hold until the mesh takes more walls. It only starts again once going without has cost far more than that
/// would, so no pattern of edits or depths is slow.
template <typename T>
class KnownWalls {
 public:
  void start_light(const SceneStore<T>& store, double depth) {
    if (vicinities_.size() < store.walls().slot_count() || patience_ < 0) [[unlikely]] {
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

  /// For a band on the side that its wall claims is solid. This may measure the wall, and it counts the bands that go
  /// without.
  Vicinity look_up(Ground<T> ground, const Band<T>& band) {
    if (!is_body_known_) {
      patience_ -= loss_;
      return {};
    }
    Vicinity& known = vicinities_[ground.store->walls().index_of(*band.wall)];
    if (!known.is_measured() && walls_to_go_-- > 0) [[unlikely]] {
      known = Thickness<T>::measure(ground, band, depth_);
      patience_ += bands_per_wall;
    }
    if (runs_laid_ == ground.store->walls().runs_laid() || !known.is_listed()) return known;
    --patience_;
    return {};
  }

 private:
  // Measuring a wall costs as much as searching for several bands, so it is spread over frames.
  static constexpr int walls_per_light = 4;
  static constexpr int bands_per_wall = 128;
  static constexpr std::size_t cleared_per_band = 16;

  SIGHTLINE_DETAIL_COLD void start_again(const SceneStore<T>& store, double depth) {
    const std::size_t needed = store.walls().slot_count();
    vicinities_.assign(needed <= vicinities_.size() ? vicinities_.size() : needed + needed / 2 + 1024, {});
    scene_ = store.changes().scene();
    started_at_ = store.shapings();
    runs_laid_ = store.walls().runs_laid();
    depth_ = depth;
    patience_ = static_cast<std::int64_t>(vicinities_.size() / cleared_per_band);
  }

  std::vector<Vicinity> vicinities_;  ///< For each slot of a wall.
  std::uint64_t scene_ = 0;
  std::uint64_t started_at_ = 0;
  std::uint64_t runs_laid_ = 0;
  double depth_ = 0;
  std::int64_t patience_ = 0;  ///< How many more bands may go without.
  std::int64_t loss_ = 0;      ///< 1 if starting again would help the present body.
  int walls_to_go_ = 0;
  bool is_good_ = false;  ///< For the present light.
  bool is_body_known_ = false;
};

}  // namespace sightline::detail
