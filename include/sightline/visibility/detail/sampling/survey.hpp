#pragma once

#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/exact/horizon_builder.hpp>
#include <sightline/visibility/detail/exact/terrain_pass.hpp>
#include <sightline/visibility/detail/sampling/aimed_ray.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// The exact horizon of a view, from which many rays can be read in less time than it takes to cast them.
template <typename T>
class Survey {
 public:
  /// The sides of the frame are named by `borders`.
  SIGHTLINE_DETAIL_NOINLINE std::span<const typename Horizon<T>::Piece> take(
      const SceneStore<T>& store, Viewpoint<T>& viewpoint, const CheckedView<T>& checked, Location location,
      const Aperture<T>& aperture, const Filter& filter, std::span<const Wall<T>> borders) {
    builder_.start(store.walls(), viewpoint, checked, location);
    const auto horizon = terrain_.run(builder_, store, viewpoint, aperture.sectors(), aperture.past_terrain(),
                                      checked.radius, store.blocking(filter, checked.origin, true, ignored_), {});
    pieces_.resize(horizon.size());
    for (std::size_t i = 0; i < horizon.size(); ++i) {
      const Segment<T>* wall = horizon[i].wall;
      if (Horizon<T>::is_wall(wall) && Wall<T>::of(wall).has(Trait::border)) {
        wall = &borders[wall->a.y == wall->b.y ? (wall->a.x < wall->b.x ? 0 : 2) : (wall->a.y < wall->b.y ? 1 : 3)];
      }
      pieces_[i] = {horizon[i].start.key, wall};
    }
    return horizon;
  }

  const Segment<T>* wall_of(std::size_t piece) const { return pieces_[piece].wall; }

  /// Gives each ray the wall that the horizon has its way. They are best in order of key. `settle(ray)` gets those that
  /// are too close to where two pieces meet, or dark.
  template <typename Settle>
  void read(std::span<AimedRay<T>> rays, const Settle& settle) const {
    const Piece* piece = pieces_.data();
    double low = 0;
    double high = 0;
    for (AimedRay<T>& aimed : rays) {
      if (aimed.key <= low || aimed.key >= high) {
        while (aimed.key > piece[1].key && piece + 1 != &pieces_.back()) ++piece;
        while (aimed.key < piece->key && piece != pieces_.data()) --piece;
        low = piece->key + key_error_bound;
        high = piece->wall == Horizon<T>::dark() ? low : piece[1].key - key_error_bound;
        if (aimed.key <= low || aimed.key >= high) [[unlikely]] {
          settle(aimed);
          continue;
        }
      }
      aimed.wall = piece->wall;
      aimed.is_dark = false;
    }
  }

 private:
  struct Piece {
    double key = 0;
    const Segment<T>* wall = nullptr;
  };

  IgnoreMarks ignored_;
  HorizonBuilder<T> builder_{BackWalls::skipped};
  TerrainPass<T> terrain_;
  std::vector<Piece> pieces_;
};

}  // namespace sightline::detail
