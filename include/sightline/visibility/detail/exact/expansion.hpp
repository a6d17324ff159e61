#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>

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
///               -+--------+-           so beams end in the order of their directions.
///                 \      /
///                  viewer
template <typename T>
class Expansion {
 public:
  /// Notes the edges around the viewer, who is at `location`.
  void start(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, Location location) {
    if (mesh.vertices.has_crossings()) viewpoint.expect_crossings();
    surround_.clear();
    mesh.for_each_surrounding_edge(location, [&](Index corner) {
      surround_.push_back({toward(mesh, viewpoint, mesh.point(M::previous(corner))), mesh.across(corner)});
    });
    // Keys fall only at the seam, and there by more than a half turn.
    const auto seam = std::adjacent_find(
        surround_.begin(), surround_.end(),
        [](const SurroundingEdge& a, const SurroundingEdge& b) { return a.left.key - b.left.key > 1; });
    if (seam != surround_.end()) std::rotate(surround_.begin(), seam + 1, surround_.end());
    surround_.push_back({Viewpoint<T>::last(), surround_.front().neighbor});
  }

  /// Writes the horizon of the mesh's walls within `sectors`, which are in order, and dark between them.
  /// `stopper(neighbor)` gives the wall that stops a beam at a constraint, if any, and `stopper.graze(neighbor)` is
  /// told of every edge that a beam runs along, and a few more. Walls past `radius` may be left out.
  ///
  /// Each vertex splits the beam that reaches it, even if its walls let that beam pass, and a fan of slivers is crossed
  /// by every beam. Either can take quadratic time. So once a search of the tree would have been quicker, this leaves
  /// the remaining directions open and returns false.
  template <typename Stopper>
  bool run(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, std::span<const Sector<T>> sectors, double radius,
           const Stopper& stopper, Horizon<T>& horizon) {
    horizon.clear();
    spare_steps_ = 1024 + 4 * static_cast<std::ptrdiff_t>(std::sqrt(static_cast<float>(mesh.corners.size())));
    bool is_complete = true;
    Direction<T> reached = Viewpoint<T>::first();
    auto edge = surround_.begin();
    for (const Sector<T>& sector : sectors) {
      if (viewpoint.compare(reached, sector.from) < 0) horizon.append(reached, Horizon<T>::dark());
      while (viewpoint.compare(edge->left, sector.from) <= 0) ++edge;
      auto last_edge = edge;
      while (viewpoint.compare(last_edge->left, sector.to) < 0) ++last_edge;

      const auto count = static_cast<std::size_t>(last_edge - edge) + 1;
      if (stack_.size() < count + 64) stack_.resize(count + 64);
      for (std::size_t i = 0; i < count; ++i) {
        const SurroundingEdge& outer = *(last_edge - static_cast<std::ptrdiff_t>(i));
        const Direction<T>& left = i == 0 ? sector.to : outer.left;
        stack_[i] = {viewpoint.offset(left), left.point, left.derived, outer.neighbor};
      }
      is_complete &= push_beams(mesh, viewpoint, sector.from, count, radius, stopper, horizon);
      reached = sector.to;
    }
    if (viewpoint.compare(reached, Viewpoint<T>::last()) < 0) horizon.append(reached, Horizon<T>::dark());
    horizon.finish();
    return is_complete;
  }

 private:
  using M = Mesh<T>;

  /// What a piece of the horizon costs in the tree, in steps from one triangle to the next.
  static constexpr std::ptrdiff_t steps_per_piece = 64;

  static Direction<T> toward(const M& mesh, Viewpoint<T>& viewpoint, Vec2<T> vertex) {
    return Vertices<T>::is_crossing(vertex) ? viewpoint.toward(mesh.vertices.crossing(vertex))
                                            : viewpoint.toward(vertex);
  }

  struct SurroundingEdge {
    Direction<T> left;
    Index neighbor = none;
  };

  /// A beam about to follow `neighbor`, by its left side. Its right side is the left side of the beam before it.
  struct Beam {
    Real2 offset;
    Vec2<T> point{0, 0};
    Index derived = none;
    Index neighbor = none;
  };

  /// Follows the first `count` beams of the stack, and all that they split into. The top one is under way.
  template <typename Stopper>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool push_beams(const M& mesh, Viewpoint<T>& viewpoint,
                                                                 const Direction<T>& first, std::size_t count,
                                                                 double radius, const Stopper stopper,
                                                                 Horizon<T>& horizon) {
    const auto* const corners = mesh.corners.data();
    const Real2 origin = viewpoint.origin();
    const double squared_radius = unfused(squared(radius + viewpoint.drift()) * (1 + 0x1p-20));
    const double error_bound = viewpoint.cross_error_bound();
    Direction<T>* right = &horizon.begin_piece(first);
    Real2 to_right = viewpoint.offset(first);
    Beam* beam = &stack_[count - 1];
    Real2 to_left = beam->offset;
    std::ptrdiff_t steps = -spare_steps_;
    for (Index neighbor = beam->neighbor;; ++steps) {
      const Segment<T>* wall = Horizon<T>::open;
      if (!M::is_constrained(neighbor)) {
        const auto& corner = corners[neighbor];
        Real2 apex = Real2(corner.point) - origin;
        bool is_in_range = true;
        if (squared(apex) > squared_radius) [[unlikely]] {
          apex = mesh.position(neighbor) - origin;
          is_in_range = squared(apex) <= squared_radius || !is_beyond(mesh, neighbor, origin, squared_radius);
        }
        if (is_in_range) [[likely]] {
          mesh.prefetch_onward(corner);
          double past_right = cross(to_right, apex);
          double short_of_left = cross(apex, to_left);
          if (lesser(std::abs(past_right), std::abs(short_of_left)) <= error_bound) [[unlikely]] {
            for (const Index onward : corner.onward) stopper.graze(onward);
            const Direction<T> exact = toward(mesh, viewpoint, corner.point);
            past_right = viewpoint.turn_between(*right, exact);
            short_of_left = viewpoint.turn_between(exact, {0, beam->point, beam->derived});
          }
          if (past_right <= 0) {
            neighbor = corner.onward[M::left];
            continue;
          }
          neighbor = corner.onward[M::right];
          if (short_of_left <= 0) continue;
          beam->neighbor = corner.onward[M::left];
          beam = beam == &stack_.back() ? grow_stack() : beam + 1;
          beam->point = corner.point;
          beam->derived = none;
          if (Vertices<T>::is_crossing(corner.point)) [[unlikely]] {
            const Direction<T> exact = toward(mesh, viewpoint, corner.point);
            apex = viewpoint.offset(exact);
            beam->point = exact.point;
            beam->derived = exact.derived;
          }
          beam->offset = to_left = apex;
          continue;
        }
      } else {
        wall = stopper(neighbor);
        if (wall == nullptr) {
          neighbor = mesh.through(neighbor);
          continue;
        }
      }

      horizon.end_piece(wall);
      spare_steps_ = -steps;
      if (beam == stack_.data()) return true;
      right = &horizon.begin_piece({angle_key(to_left), beam->point, beam->derived});
      if (steps > steps_per_piece * static_cast<std::ptrdiff_t>(horizon.appended())) [[unlikely]] {
        horizon.end_piece(Horizon<T>::open);
        return false;
      }
      to_right = to_left;
      --beam;
      to_left = beam->offset;
      neighbor = beam->neighbor;
    }
  }

  /// Returns the first new slot.
  SIGHTLINE_DETAIL_COLD Beam* grow_stack() {
    stack_.resize(2 * stack_.size());
    return &stack_[stack_.size() / 2];
  }

  /// Whether the edge opposite a corner is wholly outside the radius.
  static bool is_beyond(const M& mesh, Index corner, Real2 origin, double squared_radius) {
    const Real2 a = mesh.position(M::next(corner)) - origin;
    const Real2 b = mesh.position(M::previous(corner)) - origin;
    return squared_distance_to(a, b) > squared_radius + unfused(0x1p-60 * greater(squared(a), squared(b)));
  }

  std::vector<SurroundingEdge> surround_;
  std::vector<Beam> stack_;
  std::ptrdiff_t spare_steps_ = 0;
};

}  // namespace sightline::detail
