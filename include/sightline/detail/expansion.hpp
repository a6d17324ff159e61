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
    const auto seam = std::adjacent_find(rim_.begin(), rim_.end(),
                                         [](const Beam& a, const Beam& b) { return a.left.key - b.left.key > 1; });
    if (seam != rim_.end()) std::rotate(rim_.begin(), seam + 1, rim_.end());
    rim_.push_back({Compass<T>::last(), rim_.front().link});
  }

  /// Writes the horizon of the mesh's walls within `sectors`, which are in order, and dark between them.
  /// `stopper(link)` gives the wall that stops a beam at a fence, if any. Walls past `radius` may be left out.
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
      std::reverse_copy(edge, last_edge + 1, stack_.begin());
      stack_[0].left = sector.to;
      push_beams(mesh, compass, sector.from, count, radius, stopper, horizon);
      reached = sector.to;
    }
    if (compass.compare(reached, Compass<T>::last()) < 0) horizon.append(reached, Horizon<T>::dark());
    horizon.finish();
  }

 private:
  using M = Mesh<T>;

  /// A beam about to follow `link`. Its right side is the left side of the beam before it.
  struct Beam {
    Bearing<T> left;
    Index link = none;
  };

  template <typename Stopper>
  void push_beams(const M& mesh, const Compass<T>& compass, Bearing<T> right, std::size_t waiting, double radius,
                  const Stopper& stopper, Horizon<T>& horizon) {
    const Real2 origin = compass.origin();
    const double squared_radius = radius * radius * (1 + 0x1p-20);
    const double doubt = compass.cross_doubt();
    Real2 to_right = compass.offset(right);
    while (waiting > 0) {
      Beam beam = stack_[--waiting];
      Real2 to_left = compass.offset(beam.left);
      const Segment<T>* wall = Horizon<T>::open;
      for (;;) {
        if (M::is_fenced(beam.link)) {
          wall = stopper(beam.link);
          if (wall != nullptr) break;
          beam.link = mesh.through(beam.link);
        }
        const auto& corner = mesh.corners[beam.link];
        const Real2 apex = Real2(corner.point) - origin;
        if (squared(apex) > squared_radius && is_beyond(mesh, beam.link, origin, squared_radius)) break;

        double past_right = cross(to_right, apex);
        double short_of_left = cross(apex, to_left);
        if (lesser(std::abs(past_right), std::abs(short_of_left)) <= doubt) [[unlikely]] {
          past_right = compass.turn_between(right, {0, corner.point, none});
          short_of_left = compass.turn_between({0, corner.point, none}, beam.left);
        }
        if (past_right <= 0) {
          beam.link = corner.onward[M::left];
        } else if (short_of_left <= 0) {
          beam.link = corner.onward[M::right];
        } else {
          if (waiting == stack_.size()) stack_.resize(2 * waiting);
          stack_[waiting++] = {beam.left, corner.onward[M::left]};
          beam = {{angle_key(apex), corner.point, none}, corner.onward[M::right]};
          to_left = apex;
        }
      }
      horizon.append(right, wall);
      right = beam.left;
      to_right = to_left;
    }
  }

  /// Whether the edge opposite a corner is wholly outside the radius.
  static bool is_beyond(const M& mesh, Index corner, Real2 origin, double squared_radius) {
    const Real2 a = Real2(mesh.point(M::next(corner))) - origin;
    const Real2 b = Real2(mesh.point(M::previous(corner))) - origin;
    return squared_distance_to(a, b) > squared_radius + 0x1p-60 * greater(squared(a), squared(b));
  }

  std::vector<Beam> rim_;
  std::vector<Beam> stack_;
};

}  // namespace sightline::detail
