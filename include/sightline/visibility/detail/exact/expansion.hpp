#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/visibility/detail/exact/beams.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Triangular expansion (Bungiu et al., 2014): pushes beams from the viewer across the edges of a mesh until walls
/// stop them.
template <typename T>
class Expansion {
 public:
  /// Notes the edges around the viewer, who is at `location`. Unless it `is_limited`, the radius will hold the bounds.
  SIGHTLINE_DETAIL_HOT void start(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, Location location, bool is_limited) {
    if (mesh.vertices.has_crossings()) viewpoint.expect_crossings();
    is_limited_ = is_limited;
    Index count = 0;
    mesh.for_each_surrounding_edge(location, [&](Index corner) {
      if (surround_.size() < count + 2) [[unlikely]] {
        surround_.resize(2 * std::size_t{count} + 8);
      }
      const auto& [end, onward] = mesh.corners[M::previous(corner)];
      SurroundingEdge& edge = surround_[count++];
      edge.left = Vertices<T>::is_crossing(end) ? viewpoint.toward(mesh.vertices.crossing(end)) : viewpoint.toward(end);
      edge.left_end = rounded<float>(mesh.vertices.position(end) - viewpoint.origin());
      edge.neighbor = onward[M::right];
      edge.ends_north = is_north(mesh, end, viewpoint);
    });

    // The first edge spans the seam: it starts north of the viewer, and ends level with it or south. Its part before
    // the seam comes last.
    Index last_whole = 0;
    for (Index i = 0, before = count - 1; i < count; before = i++) {
      surround_[i].right_end = surround_[before].left_end;
      surround_[before].following = &surround_[i];
      last_whole |= before & every_bit_if(surround_[before].ends_north > surround_[i].ends_north);
    }
    first_edge_ = std::exchange(surround_[last_whole].following, &surround_[count]);
    surround_[count] = {Viewpoint<T>::last(), first_edge_->right_end, first_edge_->left_end, first_edge_->neighbor};
  }

  /// Writes the horizon of the mesh's walls within `sectors`, which are in order, and dark between them.
  /// `stopper(neighbor)` gives the wall that stops a beam at a constraint, if any, and `stopper.graze(neighbor)` is
  /// told of every edge that a beam runs along, and a few more. Walls past `radius` may be left out.
  ///
  /// Each vertex splits the beam that reaches it, even if its walls let that beam pass, and a fan of slivers is crossed
  /// by every beam. Either can take quadratic time. So once a search of the tree would have been quicker, this leaves
  /// the remaining directions open and returns false.
  template <typename Stopper>
  SIGHTLINE_DETAIL_HOT bool run(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, std::span<const Sector<T>> sectors,
                                double radius, const Stopper& stopper, Horizon<T>& horizon) {
    horizon.clear();
    steps_left_ = first_steps_allowed(mesh, sectors);
    bool is_complete = true;
    Direction<T> reached = Viewpoint<T>::first();
    const SurroundingEdge* edge = first_edge_;
    for (const Sector<T>& sector : sectors) {
      if (viewpoint.compare(reached, sector.from) < 0) horizon.append(reached, Horizon<T>::dark());
      while (viewpoint.compare(edge->left, sector.from) <= 0) edge = edge->following;
      beams_.start(viewpoint, is_limited_, radius);
      beams_.append(sector.from, viewpoint.bounded_offset(sector.from), edge->ends(), edge->neighbor);
      Index count = 1;
      for (; viewpoint.compare(edge->left, sector.to) < 0; edge = edge->following, ++count)
        beams_.append(edge->left, viewpoint.offset(edge->left), edge->following->ends(), edge->following->neighbor);
      beams_.append(sector.to, viewpoint.bounded_offset(sector.to), Lanes<float>::all(0), none);
      is_complete &= follow_beams(mesh, viewpoint, count, stopper, horizon);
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
  /// What it costs to send a beam on through walls that let it pass.
  static constexpr std::ptrdiff_t steps_per_pass = 40;

  struct SurroundingEdge {
    Direction<T> left;
    Vec2<float> right_end{0, 0};  ///< As offsets from the viewer.
    Vec2<float> left_end{0, 0};
    Index neighbor = none;
    unsigned ends_north = 0;
    const SurroundingEdge* following = nullptr;

    Lanes<float> ends() const { return Lanes<float>::of(right_end, left_end); }
  };

  /// What a search of the tree would cost with no pieces to find. A narrow one is little more than a ray.
  static std::ptrdiff_t first_steps_allowed(const M& mesh, std::span<const Sector<T>> sectors) {
    double width = 0;
    for (const Sector<T>& sector : sectors) width += sector.to.key - sector.from.key;
    const auto for_quarter_turn = static_cast<double>(6 << std::bit_width(mesh.corners.size()) / 2);
    return 128 + static_cast<std::ptrdiff_t>(for_quarter_turn * lesser(width, 1.0));
  }

  /// From one corner to another, as offsets.
  static Lanes<float> edge_between(const M& mesh, const Viewpoint<T>& viewpoint, Index right, Index left) {
    const auto offset_of = [&](Index corner) { return rounded<float>(mesh.position(corner) - viewpoint.origin()); };
    return Lanes<float>::of(offset_of(right), offset_of(left));
  }

  static unsigned is_north(const M& mesh, Vec2<T> vertex, const Viewpoint<T>& viewpoint) {
    if (Vertices<T>::is_crossing(vertex)) [[unlikely]] {
      return unsigned{mesh.vertices.side({}, {1, 0}, viewpoint.origin(), vertex) > 0};
    }
    return unsigned{vertex.y > viewpoint.viewer().y};
  }

  /// Writes the pieces of the beams before `end`, from right to left. Returns false if it runs out of steps.
  template <typename Stopper>
  bool follow_beams(const M& mesh, Viewpoint<T>& viewpoint, Index end, const Stopper& stopper, Horizon<T>& horizon) {
    for (Index own = 0;; steps_left_ -= steps_per_pass) {
      const bool is_on_course = beams_.push(mesh, viewpoint, steps_left_, steps_per_piece, stopper.graze);
      if (!is_on_course) beams_.send_on(own, Lanes<float>::all(0), none);
      own = write_pieces(viewpoint, own, is_on_course ? end : beams_.index_of(beams_[own].next), stopper, horizon);
      if (own == end || !is_on_course) return is_on_course;
      const Index beyond = mesh.through(beams_[own].neighbor);
      beams_.send_on(
          own, is_limited_ ? edge_between(mesh, viewpoint, M::previous(beyond), M::next(beyond)) : Lanes<float>::all(0),
          beyond);
    }
  }

  /// Goes from beam `own` up to `end`, or to one that passes its walls. Returns where it stopped.
  template <typename Stopper>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index write_pieces(const Viewpoint<T>& viewpoint, Index own, Index end,
                                                                    const Stopper stopper, Horizon<T>& horizon) {
    auto appender = horizon.appender(beams_.size());
    const auto* const first = appender.next;
    const auto* const last = &beams_[end];
    const auto* at = &beams_[own];
    const Real2 origin = viewpoint.origin();
    std::ptrdiff_t count = 0;
    for (; at != last; at = at->next, ++count) {
      const auto& beam = *at;
      const Segment<T>* const wall = stopper(beam.neighbor);
      if (wall == Horizon<T>::open && beam.neighbor != none) [[unlikely]] {
        break;
      }
      const Real2 offset =
          beam.derived == none ? Real2(beam.point) - origin : viewpoint.offset({0, beam.point, beam.derived});
      appender.append({angle_key(offset), beam.point, beam.derived}, wall);
    }
    // A split earns nothing after all if both halves end on one wall.
    steps_left_ -= steps_per_piece * (count - (appender.next - first));
    horizon.take(appender);
    return beams_.index_of(at);
  }

  std::vector<SurroundingEdge> surround_;
  const SurroundingEdge* first_edge_ = nullptr;
  Beams<T> beams_;

  bool is_limited_ = false;
  std::ptrdiff_t steps_left_ = 0;
};

}  // namespace sightline::detail
