#pragma once

#include <sightline/visibility/detail/region/casters.hpp>
#include <sightline/visibility/detail/region/shade_edges.hpp>
#include <sightline/visibility/detail/slices.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Turns what bounds a light, and the casters in it, into edges for one sweep.
///
/// A line is within a wall's heights for a stretch of its length, so the wall's shadow lies between two copies of it.
/// A prism needs only the first copy of the walls that light goes in by, and the second of those that it comes out by.
///
///                    . +-----+                              . +---------+
///     o     |          |#####|           o     +--+           |#########|
///                    ` +-----+                 +--+         ` +---------+
template <typename T>
class Shadows {
 public:
  void start(const LightFrame& frame) {
    frame_ = frame;
    edges_.start(frame);
    corners_.clear();
    faces_.clear();
    doubts_.clear();
  }

  /// Bounds a lamp by the walls that block at all its heights. Nothing is right past its range.
  void add_hull(const Slices<T>& slices) {
    add_frame(edges_, -weight::border);
    range_ = slices.range;
    const auto all = slices.in_use();
    double reached = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::array ways{all[i].start, slices.items[i + 1].start};
      const std::array keys{reached, greater(reached, ways[1].key)};
      reached = keys[1];
      Segment<T> wall = all[i].limit;
      const double side = frame_.side_of(wall.a, wall.b);
      if (side < 0) std::swap(wall.a, wall.b);
      Stretch stretch;
      if (side != 0) stretch.line = {wall.a, wall.b};
      for (std::size_t end = 0; end < 2; ++end) {
        const Real2 point = side == 0 ? Real2(wall.a) : slices.viewpoint.hit(ways[end], wall);
        stretch.ends[end] = {
            keys[end], greater(frame_.place_of(point).depth, side == 0 ? LightFrame::apex : LightFrame::least_depth)};
        stretch.corners[end] = add_corner(
            ways[end].derived == none ? Real2(ways[end].point) : frame_.origin() + slices.viewpoint.offset(ways[end]));
      }
      if (keys[1] - keys[0] < ShadeSweep::least_gap) doubts_.push_back(frame_.ray_at(keys[0]));
      if (side != 0 || stretch.ends[0].depth < frame_.depths()[1])
        edges_.add(stretch, 1, weight::border, 0, add_source(side != 0 ? wall : Segment<T>{}));
    }
  }

  /// Darkens all that is outside a counter-clockwise ring.
  void add_window(std::span<const Real2> ring) {
    if (frame_.is_lamp()) edges_.add_level(frame_.keys(), LightFrame::apex, weight::border, add_source({}));
    for (std::size_t i = 0; i < ring.size(); ++i)
      edges_.add_rim(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0], frame_.t_of_ground(), -weight::border,
                     add_source({}));
  }

  SIGHTLINE_DETAIL_NOINLINE void add_casters(const Casters<T>& casters) {
    terrain_.clear();
    for (const Caster& caster : casters.walls) {
      if (caster.wall.has(Trait::terrain)) {
        terrain_.push_back(line_of(caster));
      } else {
        add_shadow(casters, caster, weight::wall, edges_);
      }
    }
    add_terrain(casters);
    if (casters.stance && !casters.empty()) add_terrain_at_lamp(*casters.stance);
    for (const auto& cap : casters.caps) add_cap(casters, cap);
  }

  /// It is good until the next call.
  const ShadeSweep& sweep() { return run(edges_, Fill::light); }

  std::span<const Doubt> doubts() const { return doubts_; }
  /// For each source, the wall that its edge lies on. It has no length if there is none.
  std::span<const Segment<T>> faces() const { return faces_; }

 private:
  using Caster = typename Casters<T>::Caster;

  /// Walls on one line have the same name, but for the error.
  struct Line {
    double name;
    double error;
    const Caster* caster;
  };

  Index add_corner(Real2 corner) { return corners_.push_back(corner), static_cast<Index>(corners_.size() - 1); }
  Index add_source(const Segment<T>& face) { return faces_.push_back(face), static_cast<Index>(faces_.size() - 1); }

  const ShadeSweep& run(const ShadeEdges& edges, Fill fill) {
    sweep_.run(frame_, edges.items(), fill, corners_, doubts_);
    return sweep_;
  }

  /// Adds `weight` to the count in what a sweep of `edges` keeps.
  void add_swept(const ShadeEdges& edges, Fill fill, std::int64_t weight, ShadeEdges& out) {
    for (const Trapezoid& shadow : run(edges, fill).trapezoids()) {
      const Segment<T>& face = faces_[shadow.sources[0]];
      out.add(shadow, weight, face.a != face.b ? lean::face : lean::cast_start);
    }
  }

  void add_frame(ShadeEdges& edges, std::int64_t weight) {
    edges.add_level(frame_.keys(), frame_.depths()[0], weight, add_source({}));
    edges.add_level(frame_.keys(), frame_.depths()[1], -weight, add_source({}));
  }

  void add_shadow(const Casters<T>& casters, const Caster& caster, std::int64_t weight, ShadeEdges& edges) {
    const Segment<T>& wall = caster.wall;
    const SlopingLine& line = casters.line;
    const double first = casters.first_level(caster.heights);
    const double last = casters.last_level(caster.heights);
    const double nearest =
        frame_.is_lamp() ? squared_distance_to(wall.a - frame_.origin(), wall.b - frame_.origin()) : 0;
    const auto add = [&](double t, std::int64_t change, int leaning) {
      if (frame_.is_lamp() && nearest > squared(1.001 * t * range_)) return;
      edges.add({{wall.a, wall.b}, caster.ends, {add_corner(wall.a), add_corner(wall.b)}}, t, change, leaning,
                add_source(leaning == lean::face ? wall : Segment<T>{}));
    };
    const bool starts_at_wall = frame_.is_lamp() ? !line.is_before_end(last) : !line.is_ahead(last);
    const double start = starts_at_wall ? frame_.t_of_ground() : line.t_at(last);
    if (caster.sense >= 0) add(start, weight, frame_.is_on_ground(start) ? lean::face : lean::cast_start);
    if (caster.sense <= 0 && line.is_ahead(first) && std::abs(first) < endless_height)
      add(line.t_at(first), -weight, lean::end);
  }

  Line line_of(const Caster& caster) const {
    const Wall<T>& wall = caster.wall;
    const Real2 normal = (Real2(wall.b) - wall.a) / accurate_cross<double>(frame_.origin(), wall.a, wall.a, wall.b);
    return {dot(normal, {0.7548776662, 0.5698402910}), unfused(0x1p-40 * taxicab(normal)), &caster};
  }

  /// Terrain walls on one line count once, so their shadows are united first.
  void add_terrain(const Casters<T>& casters) {
    std::sort(terrain_.begin(), terrain_.end(),
              [](const Line& a, const Line& b) { return std::pair(a.name, a.caster) < std::pair(b.name, b.caster); });
    for (auto first = terrain_.begin(); first != terrain_.end();) {
      auto past = first + 1;
      for (auto other = past; other != terrain_.end() && other->name <= first->name + first->error; ++other) {
        if (are_in_line<T>(first->caster->wall, other->caster->wall)) std::rotate(past++, other, other + 1);
      }
      const bool is_alone = past == first + 1;
      part_.start(frame_);
      for (; first != past; ++first) {
        add_shadow(casters, *first->caster, is_alone ? weight::terrain : 0, edges_);
        if (!is_alone) add_shadow(casters, *first->caster, 1, part_);
      }
      if (is_alone) continue;
      part_.add_level(frame_.keys(), frame_.depths()[1], -weight::border, add_source({}));
      add_swept(part_, Fill::positive, weight::terrain, edges_);
    }
  }

  /// Its arc goes in as two halves, of under half a turn each.
  SIGHTLINE_DETAIL_NOINLINE void add_terrain_at_lamp(const Stance<T>& stance) {
    const auto& [from, to] = stance.terrain_arc();
    using Half = std::array<std::optional<Vec2<T>>, 2>;
    for (const Half& half : {Half{from, std::nullopt}, Half{std::nullopt, to}}) {
      if (!half[0] && !half[1]) continue;
      Stretch stretch;
      for (std::size_t end = 0; end < 2; ++end) {
        const Real2 way = stance.toward(half[end]).direction();
        stretch.ends[end] = {angle_key(way), LightFrame::apex};
        stretch.corners[end] = add_corner(half[end] ? Real2(*half[end]) : frame_.origin() + way);
      }
      edges_.add(stretch, 1, weight::terrain, 0, add_source({}));
    }
  }

  SIGHTLINE_DETAIL_NOINLINE void add_cap(const Casters<T>& casters, const typename Casters<T>::Cap& cap) {
    rock_.start(frame_);
    part_.start(frame_);
    const double t = std::abs(casters.line.t_at(cap.level));
    for (const auto& [wall, ends_ring] : casters.rims_of(cap)) {
      // The shadow of a cap that lies on the ground starts at the walls, and may be the one that the sweep names.
      Segment<T> face{};
      if (frame_.is_on_ground(t)) face = frame_.side_of(wall.a, wall.b) > 0 ? wall : Segment<T>{wall.b, wall.a};
      part_.add_rim(wall.a, wall.b, t, 1, add_source(face));
      if (!ends_ring) continue;
      add_swept(part_, Fill::odd, cap.is_rock ? -1 : weight::wall, cap.is_rock ? rock_ : edges_);
      part_.start(frame_);
    }
    if (!cap.is_rock) return;
    add_frame(rock_, 1);
    add_swept(rock_, Fill::positive, weight::wall, edges_);
  }

  LightFrame frame_;
  ShadeEdges edges_;
  ShadeEdges part_;  ///< One ring, or the terrain on one line.
  ShadeEdges rock_;
  ShadeSweep sweep_;
  std::vector<Real2> corners_;
  std::vector<Segment<T>> faces_;
  std::vector<Doubt> doubts_;
  std::vector<Line> terrain_;
  double range_ = 0;
};

}  // namespace sightline::detail
