#pragma once

#include <sightline/detail/horizon.hpp>
#include <sightline/detail/mesh.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// Triangular expansion (Bungiu et al., 2014): pushes beams from the viewer across the edges of a mesh until walls
/// stop them. A beam that holds the apex of a triangle splits there.
///
///        left \     apex     / right
///              \    /  \    /
///               \  /    \  /           The right half goes first and the left half waits on a stack,
///               -+--------+-           so beams end in the order of their bearings.
///                 \      /
///                  viewer
template <typename T>
class Expansion {
 public:
  /// Notes the edges around the viewer, who is at `location`.
  void start(const Mesh<T>& mesh, const Compass<T>& compass, Location location) {
    rim_.clear();
    mesh.for_each_rim_edge(location, [&](Index corner) {
      rim_.push_back({compass.toward(mesh.point(M::previous(corner))), mesh.across(corner)});
    });
    // Keys fall only at the seam, and there by more than a half turn.
    const auto seam = std::adjacent_find(
        rim_.begin(), rim_.end(), [](const RimEdge& a, const RimEdge& b) { return a.left.key - b.left.key > 1; });
    if (seam != rim_.end()) std::rotate(rim_.begin(), seam + 1, rim_.end());
    rim_.push_back({Compass<T>::last(), rim_.front().link});
  }

  /// Writes the horizon of the mesh's walls within `sectors`, which are in order, and dark between them.
  /// `stopper(link)` gives the wall that stops a beam at a fence, if any, and `stopper.graze(link)` is told of every
  /// edge that a beam runs along, and a few more. Walls past `radius` may be left out.
  template <typename Stopper>
  void run(const Mesh<T>& mesh, const Compass<T>& compass, std::span<const Sector<T>> sectors, double radius,
           const Stopper& stopper, Horizon<T>& horizon) {
    horizon.clear();
    Bearing<T> reached = Compass<T>::first();
    auto edge = rim_.begin();
    for (const Sector<T>& sector : sectors) {
      if (compass.compare(reached, sector.from) < 0) horizon.append(reached, Horizon<T>::dark());
      while (compass.compare(edge->left, sector.from) <= 0) ++edge;
      auto last_edge = edge;
      while (compass.compare(last_edge->left, sector.to) < 0) ++last_edge;

      const auto count = static_cast<std::size_t>(last_edge - edge) + 1;
      if (stack_.size() < count + 64) stack_.resize(count + 64);
      for (std::size_t i = 0; i < count; ++i) {
        const RimEdge& rim = *(last_edge - static_cast<std::ptrdiff_t>(i));
        const Bearing<T>& left = i == 0 ? sector.to : rim.left;
        stack_[i] = {compass.offset(left), left.point, left.derived, rim.link};
      }
      push_beams(mesh, compass, sector.from, count, radius, stopper, horizon);
      reached = sector.to;
    }
    if (compass.compare(reached, Compass<T>::last()) < 0) horizon.append(reached, Horizon<T>::dark());
    horizon.finish();
  }

 private:
  using M = Mesh<T>;

  struct RimEdge {
    Bearing<T> left;
    Index link = none;
  };

  /// A beam about to follow `link`, by its left side. Its right side is the left side of the beam before it.
  struct Beam {
    Real2 offset;
    Vec2<T> point{0, 0};
    Index derived = none;
    Index link = none;
  };

  /// Follows the first `count` beams of the stack, and all that they split into. The top one is under way.
  template <typename Stopper>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void push_beams(const M& mesh, const Compass<T>& compass,
                                                                 const Bearing<T>& first, std::size_t count,
                                                                 double radius, const Stopper stopper,
                                                                 Horizon<T>& horizon) {
    const auto* const corners = mesh.corners.data();
    const Real2 origin = compass.origin();
    const double squared_radius = unfused(radius * radius * (1 + 0x1p-20));
    const double doubt = compass.cross_doubt();
    Bearing<T>* right = &horizon.begin_piece(first);
    Real2 to_right = compass.offset(first);
    Beam* beam = &stack_[count - 1];
    Real2 to_left = beam->offset;
    for (Index link = beam->link;;) {
      const Segment<T>* wall = Horizon<T>::open;
      if (!M::is_fenced(link)) {
        const auto& corner = corners[link];
        const Real2 apex = Real2(corner.point) - origin;
        if (squared(apex) <= squared_radius || !is_beyond(mesh, link, origin, squared_radius)) [[likely]] {
          mesh.prefetch_onward(corner);
          double past_right = cross(to_right, apex);
          double short_of_left = cross(apex, to_left);
          if (lesser(std::abs(past_right), std::abs(short_of_left)) <= doubt) [[unlikely]] {
            for (const Index onward : corner.onward) stopper.graze(onward);
            past_right = compass.turn_between(*right, {0, corner.point, none});
            short_of_left = compass.turn_between({0, corner.point, none}, {0, beam->point, beam->derived});
          }
          if (past_right <= 0) {
            link = corner.onward[M::left];
            continue;
          }
          link = corner.onward[M::right];
          if (short_of_left <= 0) continue;
          beam->link = corner.onward[M::left];
          beam = beam == &stack_.back() ? grow_stack() : beam + 1;
          beam->offset = to_left = apex;
          beam->point = corner.point;
          beam->derived = none;
          continue;
        }
      } else {
        wall = stopper(link);
        if (wall == nullptr) {
          link = mesh.through(link);
          continue;
        }
      }

      horizon.end_piece(wall);
      if (beam == stack_.data()) return;
      right = &horizon.begin_piece({angle_key(to_left), beam->point, none});
      to_right = to_left;
      --beam;
      to_left = beam->offset;
      link = beam->link;
    }
  }

  /// Returns the first new slot.
  SIGHTLINE_DETAIL_COLD Beam* grow_stack() {
    stack_.resize(2 * stack_.size());
    return &stack_[stack_.size() / 2];
  }

  /// Whether the edge opposite a corner is wholly outside the radius.
  static bool is_beyond(const M& mesh, Index corner, Real2 origin, double squared_radius) {
    const Real2 a = Real2(mesh.point(M::next(corner))) - origin;
    const Real2 b = Real2(mesh.point(M::previous(corner))) - origin;
    return squared_distance_to(a, b) > squared_radius + unfused(0x1p-60 * greater(squared(a), squared(b)));
  }

  std::vector<RimEdge> rim_;
  std::vector<Beam> stack_;
};

}  // namespace sightline::detail
