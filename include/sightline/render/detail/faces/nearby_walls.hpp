#pragma once

#include <sightline/geometry/detail/box_row.hpp>
#include <sightline/render/detail/faces/far_side.hpp>

#include <span>

namespace sightline::detail {

/// Finds the walls of solids that touch each band. Bands that lie close together share one search of the scene.
template <typename T>
class NearbyWalls {
 public:
  /// Searches for band `first`, and for as many of those after it as are close by. Returns the band after those.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index search(const WallIndex<T>& walls, const Blocking<T>& blocking,
                                                              const BoxRow<T>& boxes, Index first, Index count) {
    PackedBox<T> cover = boxes[first];
    T sizes = half_perimeter(cover.unpacked());
    Index past = first + 1;
    for (; past < lesser(count, first + most_bands); ++past) {
      sizes += half_perimeter(boxes[past].unpacked());
      if (half_perimeter(joined(cover, boxes[past]).unpacked()) > sparsest * sizes) break;
      cover = joined(cover, boxes[past]);
    }
    lamp_ = Pair::of(blocking.viewer);
    found_.clear();
    walls.for_each_near(cover.unpacked(), [&](const Wall<T>& wall) {
      const PackedBox<T> box = PackedBox<T>::of(wall);
      if (cover.overlaps(box) && blocking.is_solid(wall)) *found_.extend(1) = {box, &wall};
    });
    return past;
  }

  /// For a band of the last search. Walls that only lie along its sides or its back are left out. Whether one is kept
  /// is a coin toss, so each is written and then counted or not.
  std::span<WallInBand<T>> touching(const Band& band, const PackedBox<T> box, double depth) {
    const Wall<T>** const listed = listed_.room_for(found_.size() + 1);
    std::size_t count = 0;
    for (const Found& found : found_.items()) {
      listed[count] = found.wall;
      count += std::size_t{box.overlaps(found.box)};
    }

    const Pair margin = Pair::all(band.error());
    WallInBand<T>* const first = touching_.room_for(count + 1);
    WallInBand<T>* next = first;
    for (const Wall<T>* wall : std::span(listed, count)) {
      const Pair a = Pair::of(wall->a) - lamp_;
      const Pair b = Pair::of(wall->b) - lamp_;
      const auto [x, y] = band.places_of(firsts(a, b), seconds(a, b));
      const bool touches_face = above(y + margin, Pair::all(0)) != 0;
      *next = {firsts(x, y).real(), seconds(x, y).real(), wall};
      next += std::size_t{(band.sides_entered(x, y, depth, margin) | Band::face_bit * unsigned{touches_face}) ==
                          Band::all_sides};
    }
    return {first, next};
  }

 private:
  static constexpr Index most_bands = 10;
  /// Bands share a search while its box is at most so many times the size of theirs in a row.
  static constexpr T sparsest = 2;

  struct Found {
    PackedBox<T> box;
    const Wall<T>* wall;
  };

  Pair lamp_{};
  Scratch<Found> found_;
  Scratch<const Wall<T>*> listed_;
  Scratch<WallInBand<T>> touching_;
};

}  // namespace sightline::detail
