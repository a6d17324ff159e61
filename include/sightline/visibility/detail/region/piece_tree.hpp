#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/query/detail/caps.hpp>
#include <sightline/visibility/detail/region/lit_ground.hpp>

#include <array>

namespace sightline::detail {

/// Finds the pieces of a lamp's ground that a segment may touch. Pieces are long wedges, so their boxes are taken in
/// keys and in distances from the lamp, where they are tight.
template <typename T>
class PieceTree {
 public:
  void build(const LitGround& ground, const LightFrame& frame) {
    frame_ = frame;
    tree_.clear();
    for (Index i = 0; i < ground.pieces.size(); ++i) {
      const auto corners = ground.corners_of(ground.pieces[i]);
      const double furthest = greater(squared(corners[1]), squared(corners[2]));
      tree_.insert(box_of(ground.pieces[i].keys, squared_distance_to(corners[0], corners[3]), furthest), i);
    }
  }

  /// Calls `visit(piece)` for each of those, and for a few more.
  template <typename Visit>
  void for_each_near(Real2 a, Real2 b, const Visit& visit) const {
    const double side = frame_.side_of(a, b);
    if (side < 0) std::swap(a, b);
    const auto keys = frame_.keys_between(frame_.place_of(a).key, frame_.place_of(b).key);
    a = a - frame_.origin();
    b = b - frame_.origin();
    const Aabb<T> box =
        box_of(side != 0 ? keys : frame_.keys(), squared_distance_to(a, b), greater(squared(a), squared(b)));
    tree_.for_each_overlapping(box, visit);
    if (side == 0) return;
    if (box.lower.x < 0) tree_.for_each_overlapping(shifted(box, {last_key, 0}), visit);
    if (box.upper.x > T{last_key}) tree_.for_each_overlapping(shifted(box, {-last_key, 0}), visit);
  }

 private:
  /// It takes the squares of two distances, and makes them shares of the frame's depth.
  Aabb<T> box_of(const std::array<double, 2>& keys, double nearest, double furthest) const {
    const auto corner = [&](double key, double square) {
      return rounded<T>({key, lesser(square_root(square) * -frame_.depths()[1], 2.0)});
    };
    return padded(Aabb<T>{corner(keys[0], nearest), corner(keys[1], furthest)}, static_cast<T>(0x1p-19));
  }

  LightFrame frame_;
  BoxTree<T, Index> tree_;
};

}  // namespace sightline::detail
