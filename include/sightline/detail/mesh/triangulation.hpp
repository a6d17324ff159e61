#pragma once

#include <sightline/detail/mesh/cavity.hpp>
#include <sightline/detail/mesh/delaunay.hpp>
#include <sightline/detail/mesh/insertion_order.hpp>
#include <sightline/detail/mesh/locator.hpp>
#include <sightline/detail/mesh/reorder.hpp>
#include <sightline/detail/mesh/shorten.hpp>
#include <sightline/detail/mesh/sketch.hpp>
#include <sightline/detail/mesh/vertex_removal.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A constrained triangulation that walls are laid in and lifted from. A wall is split at the vertices on it and at the
/// walls that it crosses, and collinear walls share edges. A vertex leaves with the last wall that needs it.
///
/// Some levels would take quadratic time or memory, such as one whose walls all cross. So a wall that needs more than
/// its share of either is turned away.
template <typename T>
class Triangulation {
 public:
  Triangulation() = default;

  /// Starts on a level: its points are triangulated, and `wall_count` walls may then be laid, before `finish_level`.
  /// `curve` covers the points.
  SIGHTLINE_DETAIL_NOINLINE Triangulation(const std::vector<Vec2<T>>& points, const ZCurve<T>& curve, Index wall_slots,
                                          std::size_t wall_count)
      : expected_walls_(wall_count),
        work_left_(work_per_wall * static_cast<std::int64_t>(wall_count) + 8 * most_saved_work) {
    mesh_.corners.reserve(6 * points.size() + 64);
    mesh_.constraints.reserve_homes(wall_slots);
    for (const Ranked& ranked : insertion_order(points, curve)) add_vertex(points[ranked.second]);
  }

  SIGHTLINE_DETAIL_NOINLINE void finish_level(const Aabb<T>& bounds, const Aabb<T>& level, const ZCurve<T>& curve) {
    // There is no locator yet, so the walk from one suspect to the next must be short.
    std::vector<Ranked> order(suspects_.size());
    for (Index i = 0; i < suspects_.size(); ++i) order[i] = {curve(mesh_.vertices.position(suspects_[i])), i};
    sort_ranked(order);
    for (const Ranked& ranked : order) remove_if_unneeded(suspects_[ranked.second]);
    fit_to(bounds, level);
    expected_walls_ = 0;
    work_left_ = most_saved_work;
    delaunay_ = {};
    cavity_ = {};
    suspects_ = std::vector<Vec2<T>>();
  }

  /// Shapes and orders the triangles to suit queries, and sizes the locator and the sketch for the walls' box.
  SIGHTLINE_DETAIL_NOINLINE void fit_to(const Aabb<T>& bounds, const Aabb<T>& level) {
    mesh_.tracks_changes = false;
    shorten_edges(mesh_);
    reorder_by_rooms(mesh_);
    locator_ = Locator<T>(mesh_, bounds, level);
    sketch_ = Sketch<T>(mesh_, bounds, level);
    mesh_.tracks_changes = true;
    cursor_ = 0;
    fitted_vertices_ = mesh_.vertex_count();
  }

  /// Whether edits have added so many vertices that `fit_to` costs little beside them.
  bool has_outgrown_its_fit() const { return mesh_.vertex_count() > fitted_vertices_ + fitted_vertices_ / 2 + 256; }

  void widen_sketch(const Aabb<T>& bounds, const Aabb<T>& level) { sketch_.cover(mesh_, bounds, level); }

  const Mesh<T>& mesh() const { return mesh_; }
  const Sketch<T>& sketch() const { return sketch_; }
  std::size_t wall_count() const { return wall_count_; }

  Index hint(Vec2<T> point) const { return locator_.hint(point); }
  Location locate(Vec2<T> point) const { return mesh_.locate_quickly(point, hint(point)); }

  /// Adds a vertex if there is none at `point`. It is removed by `finish_edit` if a wall to it is turned away.
  SIGHTLINE_DETAIL_NOINLINE void add_vertex(Vec2<T> point) {
    const Location location = find(point);
    if (location.kind != Location::on_vertex) add_vertex(point, location);
  }

  /// Lays a wall between two different vertices. Returns false, and leaves no trace of it, if it is turned away.
  /// `segment_of(wall)` gives the walls that were laid before. A wall that `is_essential` is given all that it needs.
  ///
  /// It walks from `a` to `b`, and `here` is the vertex up to which the wall is in the mesh. Each round does one of:
  ///
  ///     a === p - - - - x - - - q - - - b     1. An edge already leads the right way, as from a to p. It takes the
  ///     wall.
  ///                     |                     2. Another wall is in the way, so their crossing x becomes a vertex.
  ///                 other wall                3. Only free edges lie before the next vertex, as from p to x. The
  ///                                              triangles between are carved out, and refilled on both sides.
  ///
  /// A long wall through a thicket would take quadratic time and memory. So each wall earns some work and some
  /// crossings, and one that runs out is lifted again and stays loose, where it blocks just as well.
  template <typename SegmentOf>
  SIGHTLINE_DETAIL_NOINLINE bool lay(Segment<T> segment, Index wall, const SegmentOf& segment_of,
                                     bool is_essential = false) {
    const std::int64_t saved = mesh_.tracks_changes ? lesser(work_left_ + work_per_wall, most_saved_work) : work_left_;
    work_left_ = is_essential ? std::int64_t{1} << 31 : greater(saved, work_per_wall);
    if (!is_essential && !approach(segment.a)) {
      suspects_.insert(suspects_.end(), {segment.a, segment.b});
      return false;
    }
    std::size_t crossings_left = lesser(most_crossings, spare_vertices());
    std::size_t crossings_counted = 0;
    Index corner = leaving(segment);
    Vec2<T> here = segment.a;
    Vec2<T> ahead = segment.b;  // The last crossing that was made.
    while (here != segment.b && work_left_ > 0) {
      if (mesh_.vertices.side(segment, mesh_.point(M::next(corner))) == 0) {
        if (here != segment.a && is_surplus(M::previous(corner))) break;
        here = lay_edge(M::previous(corner), wall);
      } else {
        const auto reach = cavity_.trace(mesh_, corner, segment, static_cast<std::size_t>(work_left_));
        work_left_ -= static_cast<std::int64_t>(cavity_.triangles().size());
        if (reach.kind == Reach::too_far) break;
        if (reach.kind == Reach::vertex) {
          here = lay_edge(cavity_.carve(mesh_), wall);
          work_left_ -=
              delaunay_.improve(mesh_, cavity_.triangles(), static_cast<Index>(greater(work_left_, work_per_wall)));
        } else {
          if (crossings_counted == 0) crossings_counted = count_crossings(reach.corner, segment, crossings_left);
          if (crossings_counted > crossings_left) break;
          --crossings_counted, --crossings_left;
          ahead = add_crossing(reach.corner, segment,
                               segment_of(mesh_.constraints.wall(M::constraint_of(mesh_.across(reach.corner)))));
        }
      }
      if (here != segment.b) corner = facing(mesh_.locate(here, cursor_).corner, segment, none);
    }
    if (is_essential) work_left_ = saved;
    if (here == segment.b) return ++wall_count_, true;
    lift_up_to(segment, here, wall);
    suspects_.push_back(ahead);
    suspects_.push_back(segment.b);
    return false;
  }

  /// Lifts a wall that was laid on `segment`. Its vertices stay until `finish_edit`, since other walls may want them.
  void lift(Segment<T> segment, Index wall) {
    leaving(segment);
    lift_up_to(segment, segment.b, wall);
    --wall_count_;
  }

  /// Says that a vertex may not be needed.
  void suspect(Vec2<T> point) { suspects_.push_back(point); }

  bool has_unfinished_edit() const { return !suspects_.empty() || !mesh_.reshaped.empty(); }

  /// Removes the vertices that no wall needs any more, and brings the locator and the sketch up to date.
  SIGHTLINE_DETAIL_NOINLINE void finish_edit() {
    for (std::size_t i = 0; i < suspects_.size(); ++i) {
      if (i == 0 || suspects_[i] != suspects_[i - 1]) remove_if_unneeded(suspects_[i]);
    }
    suspects_.clear();
    is_painted_.resize(mesh_.corners.size() / 3);
    for (const Index first : mesh_.reshaped) {
      if (std::exchange(is_painted_[first / 3], std::uint8_t{1}) == 0) locator_.paint(mesh_, first);
    }
    for (const Index first : mesh_.reshaped) is_painted_[first / 3] = 0;
    sketch_.redraw(mesh_);
    mesh_.reshaped.clear();
  }

 private:
  using M = Mesh<T>;
  using Reach = typename Cavity<T>::Reach;

  /// Work is counted in triangles crossed or flipped. Each wall earns some, and may spend what others have left over.
  static constexpr std::int64_t work_per_wall = 64;
  static constexpr std::int64_t work_per_edge = 8;
  static constexpr std::int64_t most_saved_work = 1 << 14;
  static constexpr Index steps_per_wall = 128;
  static constexpr std::size_t most_crossings = 128;

  /// A wall brings two ends and may add two crossings, or more if others add fewer.
  std::size_t spare_vertices() const {
    const std::size_t allowed = 4 * greater(wall_count_, expected_walls_) + 4096;
    return allowed - lesser(allowed, mesh_.vertex_count());
  }

  /// Walls that overlap in a staircase would fill memory by the square of their number.
  bool is_surplus(Index edge) const {
    return M::is_constrained(mesh_.across(edge)) && mesh_.constraints.link_count() > 3 * mesh_.vertex_count() + 1024;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Location walk_to(Vec2<T> vertex, Index first, Index most_steps) const {
    return Vertices<T>::is_crossing(vertex) ? mesh_.locate(vertex, first, most_steps)
                                            : mesh_.locate_quickly(vertex, first, most_steps);
  }

  /// Walks from the last place worked on or from the locator's hint, which an edit under way may have spoiled.
  Location find(Vec2<T> vertex) {
    SIGHTLINE_ASSERT(mesh_.is_in_use(cursor_ - cursor_ % 3));
    if (mesh_.point(cursor_) == vertex) return {cursor_, Location::on_vertex};
    Index start = cursor_ - cursor_ % 3;
    if (mesh_.tracks_changes) {
      const Real2 target = mesh_.vertices.position(vertex);
      const auto gap_to = [&](Index first) {
        return lesser(lesser(taxicab(mesh_.position(first) - target), taxicab(mesh_.position(first + 1) - target)),
                      taxicab(mesh_.position(first + 2) - target));
      };
      const Index hint = locator_.hint(target);
      if (mesh_.is_in_use(hint) && gap_to(hint) < gap_to(start)) start = hint;
    }
    const Location location = walk_to(vertex, start, none);
    cursor_ = location.corner;
    return location;
  }

  /// Walks to a vertex of a new level, and gives up if walls have used up their share of steps. There is no locator
  /// yet, and among walls that are nearly in line even the way to the next vertex can be long.
  bool approach(Vec2<T> vertex) {
    if (mesh_.tracks_changes) return true;
    for (spare_steps_ += steps_per_wall; mesh_.point(cursor_) != vertex;) {
      if (spare_steps_ <= 0) return false;
      cursor_ = walk_to(vertex, cursor_ - cursor_ % 3, steps_per_wall / 4).corner;
      if (mesh_.point(cursor_) != vertex) spare_steps_ -= steps_per_wall / 4;
    }
    return true;
  }

  void add_vertex(Vec2<T> vertex, Location location) {
    cursor_ = delaunay_.add_vertex(mesh_, vertex, location);
    if (mesh_.tracks_changes) locator_.add_vertex(mesh_, mesh_.vertices.position(vertex), cursor_);
  }

  SIGHTLINE_DETAIL_NOINLINE void remove_if_unneeded(Vec2<T> vertex) {
    if (find(vertex).kind != Location::on_vertex || mesh_.point(cursor_) != vertex ||
        !removal_.remove(mesh_, delaunay_, cursor_))
      return;
    if (mesh_.tracks_changes) locator_.remove_vertex(mesh_, mesh_.vertices.position(vertex), cursor_);
    mesh_.vertices.release(vertex);
  }

  /// Splits the edge opposite `corner`, which lies on `other`, where `segment` crosses it.
  Vec2<T> add_crossing(Index corner, const Segment<T>& segment, const Segment<T>& other) {
    const Vec2<T> vertex = mesh_.vertices.add(segment, other);
    add_vertex(vertex, {corner, Location::on_edge});
    return vertex;
  }

  /// How many walls a segment crosses from the one opposite `corner` to its next vertex, or one more than `most`.
  std::size_t count_crossings(Index corner, const Segment<T>& segment, std::size_t most) {
    for (std::size_t count = 0; work_left_ > 0 && count <= most; --work_left_) {
      count += std::size_t{M::is_constrained(mesh_.across(corner))};
      const Index apex = mesh_.through(mesh_.across(corner));
      const double side = mesh_.vertices.side(segment, mesh_.point(apex));
      if (side == 0) return count;
      corner = side < 0 ? M::previous(apex) : M::next(apex);
    }
    return most + 1;
  }

  /// Puts a wall on the edge opposite `corner`. Returns the vertex where that edge ends.
  Vec2<T> lay_edge(Index corner, Index wall) {
    add_wall(mesh_, corner, wall);
    work_left_ -= work_per_edge;
    cursor_ = M::previous(corner);
    return mesh_.point(cursor_);
  }

  SIGHTLINE_DETAIL_NOINLINE void lift_up_to(const Segment<T>& segment, Vec2<T> end, Index wall) {
    suspects_.push_back(segment.a);
    for (find(segment.a); mesh_.point(cursor_) != end; suspects_.push_back(mesh_.point(cursor_))) {
      const Index corner = facing(cursor_, segment, none);
      remove_wall(mesh_, M::previous(corner), wall);
      cursor_ = M::next(corner);
    }
  }

  /// Turns about a vertex on a segment to the corner whose triangle the segment goes on through, or has as its right
  /// edge.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index facing(Index corner, const Segment<T>& segment,
                                                              Index most_turns) const {
    bool is_past_right = mesh_.vertices.side(segment, mesh_.point(M::next(corner))) <= 0;
    for (; most_turns > 0; --most_turns) {
      const bool is_past_left = mesh_.vertices.side(segment, mesh_.point(M::previous(corner))) <= 0;
      if (is_past_right && !is_past_left) return corner;
      is_past_right = is_past_left;
      corner = mesh_.around(corner);
    }
    return none;
  }

  /// The corner at `segment.a` that faces `segment.b`. The ends are swapped if `a` is the apex of a large fan.
  SIGHTLINE_DETAIL_NOINLINE Index leaving(Segment<T>& segment) {
    Index corner = facing(find(segment.a).corner, segment, 32);
    if (corner == none) {
      std::swap(segment.a, segment.b);
      corner = facing(find(segment.a).corner, segment, none);
    }
    SIGHTLINE_ASSERT(mesh_.point(corner) == segment.a);
    return cursor_ = corner;
  }

  M mesh_;
  Locator<T> locator_;
  Sketch<T> sketch_;
  Delaunay<T> delaunay_;
  Cavity<T> cavity_;
  VertexRemoval<T> removal_;
  Index cursor_ = 0;                      ///< A corner in use, where the last work was done.
  std::vector<Vec2<T>> suspects_;         ///< Vertices that may no longer be needed.
  std::vector<std::uint8_t> is_painted_;  ///< For each triangle. All clear between edits.
  std::size_t wall_count_ = 0;
  std::size_t expected_walls_ = 0;
  std::size_t fitted_vertices_ = 0;
  std::int64_t work_left_ = 0;
  std::int64_t spare_steps_ = most_saved_work;
};

}  // namespace sightline::detail
