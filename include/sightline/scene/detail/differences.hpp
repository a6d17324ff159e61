#pragma once

#include <sightline/scene/detail/store.hpp>

#include <cstdint>

namespace sightline::detail {

/// The layers on which a wall can alter what is seen.
template <typename T>
std::uint32_t layers_in_play(const Wall<T>& wall) {
  return wall.has(Trait::disabled) || wall.has(Trait::sensor) ? 0 : wall.layers;
}

template <typename T>
Change change_of(const SceneStore<T>& store, Index body, std::uint32_t layers) {
  return {store.id_of(body), layers, &store.body(body).options.heights};
}

/// A top or a bottom changes what is seen far from any wall.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void mark_body(const SceneStore<T>& store, Index body, ChangeMap<T>& changes) {
  if (!changes.is_watched()) return;
  std::uint32_t capped_layers = 0;
  store.for_each_chain(body, [&](Index first) {
    const Wall<T>& wall = store.walls()[first];
    const bool is_capped = wall.has(Trait::heights);
    changes.mark(is_capped && store.is_room(wall) ? everywhere<T>() : store.walls().box_of_chain(first),
                 change_of(store, body, layers_in_play(wall)));
    capped_layers |= is_capped ? layers_in_play(wall) : 0;
  });
  if (const TileMap<T>* tiles = store.tile_map(body)) changes.mark(tiles->box(), change_of(store, body, capped_layers));
}

/// Marks where two scenes differ, as if the one had been edited into the other.
template <typename T>
class Differences {
 public:
  Differences(const SceneStore<T>& before, const SceneStore<T>& after, ChangeMap<T>& changes)
      : before_(before), after_(after), changes_(changes) {}

  void mark_all() {
    before_.for_each_body([&](Index body) {
      if (!after_.holds(before_.id_of(body))) mark_body(before_, body, changes_);
    });
    after_.for_each_body([&](Index body) {
      if (!before_.holds(after_.id_of(body))) return mark_body(after_, body, changes_);
      if (!is_alike(body)) return mark_body(before_, body, changes_), mark_body(after_, body, changes_);
      if (after_.tile_map(body) != nullptr) mark_tiles(*before_.tile_map(body), *after_.tile_map(body), body);
    });
  }

 private:
  /// But for a tile map's cells.
  bool is_alike(Index body) const {
    const BodyRecord<T>& old = before_.body(body);
    const BodyRecord<T>& fresh = after_.body(body);
    if (old.options.heights != fresh.options.heights || old.options.blocks_at != fresh.options.blocks_at ||
        old.is_enabled != fresh.is_enabled)
      return false;
    const TileMap<T>* const old_tiles = before_.tile_map(body);
    const TileMap<T>* const tiles = after_.tile_map(body);
    if (old_tiles != nullptr || tiles != nullptr) {
      return old_tiles != nullptr && tiles != nullptr && old_tiles->grid() == tiles->grid() &&
             old.transform == fresh.transform && traits_of(old.options) == traits_of(fresh.options);
    }
    Index a = old.first_part;
    Index b = fresh.first_part;
    for (; a != none && b != none; a = before_.part(a).next, b = after_.part(b).next) {
      if (before_.part(a).shape != after_.part(b).shape) return false;
      // A wall must be in the same slot too, since that decides which of two in one place is named.
      Index wall = before_.part(a).first_wall;
      if (wall != after_.part(b).first_wall) return false;
      for (; wall != none; wall = before_.walls().next(wall)) {
        if (!before_.walls()[wall].is_like(after_.walls()[wall]) ||
            before_.walls().next(wall) != after_.walls().next(wall))
          return false;
      }
    }
    return a == b;
  }

  void mark_tiles(const TileMap<T>& old, const TileMap<T>& fresh, Index body) {
    if (!after_.body(body).is_enabled || after_.body(body).options.sensor) return;
    for (Cell cell{0, 0}; cell.y < fresh.grid().rows; ++cell.y) {
      for (cell.x = 0; cell.x < fresh.grid().columns; ++cell.x) {
        if (old.layers(cell) != fresh.layers(cell))
          changes_.mark(fresh.box(cell), change_of(after_, body, old.layers(cell) | fresh.layers(cell)));
      }
    }
  }

  const SceneStore<T>& before_;
  const SceneStore<T>& after_;
  ChangeMap<T>& changes_;
};

}  // namespace sightline::detail
