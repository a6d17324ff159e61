#pragma once

#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/render/detail/faces/band.hpp>

#include <array>

namespace sightline::detail {

/// A band's four sides, to test walls against four at a time.
template <typename T>
class BandOutline {
 public:
  using L = Lanes<T>;
  /// The a.x, a.y, b.x and b.y of each.
  using FourWalls = std::array<L, 4>;

  void set(const Band<T>& band, double depth) {
    wall_ = band.wall;
    Pair::of(band.from).store(from_);
    Pair::of(band.along).store(along_);
    Pair::of(band.leans[0], band.leans[1]).store(leans_);
    (Pair::of(0, depth) - Pair::all(band.slack)).store(depths_);
    // The slack at its ends is so small that a wall at one end is not past the other.
    const double end_slack = lesser(band.slack, band.length / 2);
    Pair::of(end_slack, band.length - end_slack).store(ends_);
  }

  const Wall<T>* wall() const { return wall_; }

  /// One bit for each wall that has both ends past one side, or all but on it. A wall on the face is not clear.
  unsigned clear_of(const FourWalls& walls) const {
    const auto place_of = [&](L x, L y) {
      const L east = x - L::all(from_.x);
      const L north = y - L::all(from_.y);
      return std::array{east * L::all(along_.x) + north * L::all(along_.y),
                        east * L::all(along_.y) - north * L::all(along_.x)};
    };
    const auto [a_along, a_behind] = place_of(walls[0], walls[1]);
    const auto [b_along, b_behind] = place_of(walls[2], walls[3]);
    const auto [start, end] = std::array{L::all(leans_.x), L::all(leans_.y)};
    const L into_face = highest(a_behind, b_behind) - L::all(depths_.x);
    const L past_back = lowest(a_behind, b_behind) - L::all(depths_.y);
    const L into_start = highest(a_along - a_behind * start, b_along - b_behind * start) - L::all(ends_.x);
    const L past_end = lowest(a_along - a_behind * end, b_along - b_behind * end) - L::all(ends_.y);
    return above(L::all(0), lowest(into_face, into_start)) | above(highest(past_back, past_end), L::all(0));
  }

 private:
  const Wall<T>* wall_ = nullptr;
  Vec2<T> from_{};
  Vec2<T> along_{};
  Vec2<T> leans_{};
  Vec2<T> depths_{};  ///< Of its face and its back.
  Vec2<T> ends_{};
};

}  // namespace sightline::detail
