#pragma once

#include <sightline/scene/detail/store.hpp>
#include <sightline/visibility/detail/exact/horizon_builder.hpp>

#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Carries a horizon past the terrain on it. Behind each piece of terrain it searches again, blind to that one wall and
/// its copies.
template <typename T>
class TerrainPass {
 public:
  using Piece = typename Horizon<T>::Piece;

  /// The same as `builder.run`, but by the rule for terrain. In the sectors `past_terrain`, the first stops sight.
  std::span<const Piece> run(HorizonBuilder<T>& builder, const SceneStore<T>& store, const Viewpoint<T>& viewpoint,
                             std::span<const Sector<T>> sectors, std::span<const Sector<T>> past_terrain, double radius,
                             const Blocking<T>& blocking, Notice<T> notice) {
    const auto nearest = builder.run(sectors, radius, blocking, notice);
    nearest_.clear();
    return store.has_terrain() ? look_behind(builder, viewpoint, nearest, past_terrain, radius, blocking, notice)
                               : nearest;
  }

  /// The horizon that the last run would have had if terrain stopped sight. It is empty if it passed none.
  std::span<const Piece> nearest() const { return nearest_; }

 private:
  static bool is_terrain(const Piece& piece) {
    return Horizon<T>::is_wall(piece.wall) && Wall<T>::of(piece.wall).has(Trait::terrain);
  }

  SIGHTLINE_DETAIL_NOINLINE std::span<const Piece> look_behind(HorizonBuilder<T>& builder,
                                                               const Viewpoint<T>& viewpoint,
                                                               std::span<const Piece> nearest,
                                                               std::span<const Sector<T>> past_terrain, double radius,
                                                               const Blocking<T>& blocking, Notice<T> notice) {
    if (std::none_of(nearest.begin(), nearest.end(), is_terrain)) return nearest;
    nearest_.assign(nearest.begin(), nearest.end());
    horizon_.clear();
    for (std::size_t i = 0; i + 1 < nearest_.size(); ++i) {
      if (!is_terrain(nearest_[i])) {
        horizon_.append(nearest_[i].start, nearest_[i].wall);
        continue;
      }
      const Segment<T>* const wall = nearest_[i].wall;
      const Direction<T>& end = nearest_[i + 1].start;
      Direction<T> reached = nearest_[i].start;
      const auto look_up_to = [&](const Direction<T>& to) {
        if (viewpoint.compare(reached, to) >= 0) return;
        const Sector<T> sector{std::exchange(reached, to), to};
        const auto behind = builder.run({&sector, 1}, radius, blocking.past(*wall), notice);
        for (const Piece& piece : behind.first(behind.size() - 1)) {
          if (piece.wall != Horizon<T>::dark()) horizon_.append(piece.start, piece.wall);
        }
      };
      for (const auto& [from, to] : past_terrain) {
        if (viewpoint.compare(to, reached) <= 0 || viewpoint.compare(end, from) <= 0) continue;
        look_up_to(from);
        horizon_.append(std::exchange(reached, to), wall);
      }
      look_up_to(end);
    }
    horizon_.finish();
    return horizon_.close(viewpoint);
  }

  std::vector<Piece> nearest_;
  Horizon<T> horizon_;
};

}  // namespace sightline::detail
