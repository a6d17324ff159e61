#pragma once

#include <sightline/query/detail/last_in_sight.hpp>
#include <sightline/render/detail/soft/soft_mesh.hpp>
#include <sightline/visibility/detail/region/region_builder.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Builds a soft light that slopes over low walls, as the sum of point lights spread over its level disc.
///
/// The shadow of a low wall has a penumbra at its far end too, which no corner casts and so no fin can draw. Each layer
/// here is an exact region from a point that the lamp's centre sees, so no radius takes light through a wall.
template <typename T>
class LayeredLight {
 public:
  static constexpr std::size_t layer_count = 16;

  /// The view has been checked. Returns false, and writes nothing but its `reach`, if the light passes over or under
  /// nothing.
  bool build(const Scene<T>& scene, const View<T>& view, double radius, SoftMesh<T>& out) {
    const CheckedView<T> checked(scene.bounds(), view);
    if (checked.is_blind) return false;
    radius = lesser(radius, checked.radius);
    const std::size_t count = radius > least_coordinate ? layer_count : 1;
    View<T> own = view;
    own.fov = full_turn<T>;
    own.clip = checked.frame;
    // Its own chords are well outside those of the light.
    own.arc_tolerance = static_cast<T>(0.01);
    own.range = static_cast<T>(unfused(1.02 * (checked.radius + radius)));
    const LastInSight<T> last_in_sight(SceneAccess::store(scene), levelled(view.filter), checked.origin, view.side);
    const auto gather = [&](std::size_t i) {
      const auto place = last_in_sight.toward(place_of(checked, radius, i));
      own.origin = kept_in(checked.frame, place.point);
      own.side = place.side;
      regions_.gather(exact_, scene, own, region_);
      out.reach = joined(out.reach, RegionAccess::parts(region_).box());
    };
    std::size_t tried = 0;
    while (tried < count && (gather(tried), !passes_over_anything(checked))) ++tried;
    if (tried == count) return false;

    find_windows(checked, radius);
    const RegionParts<T>& parts = RegionAccess::parts(region_);
    const double share = 1 / static_cast<double>(count);
    for (std::size_t i = 0; i < count; ++i) {
      gather(i);
      regions_.shade(region_, {arc_, cone_});
      regions_.write(region_);
      const auto first = static_cast<std::uint32_t>(out.vertices.size());
      for (const std::uint32_t index : region_.indices()) *out.indices.extend(1) = first + index;
      for (const Vec2<T>& position : region_.vertices()) out.vertices.extend(1)->position = position;
      add_wall_edges(parts, checked.origin, share, out.wall_edges);
    }
    double farthest = 0;
    for (const LightVertex<T>& vertex : out.vertices.items())
      farthest = greater(farthest, squared(Real2(vertex.position) - checked.origin));
    out.texture = {view, square_root(farthest)};
    for (std::size_t i = 0; i < out.vertices.size(); ++i) {
      out.vertices[i] = out.texture.vertex(out.vertices[i].position);
      out.vertices[i].coverage = static_cast<T>(share);
    }
    return true;
  }

 private:
  /// The casters include some that are out of sight, which differ after `optimize()` and so must not count.
  bool passes_over_anything(const CheckedView<T>& checked) const {
    const RegionParts<T>& parts = RegionAccess::parts(region_);
    const auto shows = [&](const auto& caster) {
      return caster.wall.has(Trait::heights) &&
             compare_distance(checked.origin, caster.wall.a, caster.wall.b, checked.range) < 0 &&
             PolygonAccess::slices(parts.hull).share_of(caster.wall, dust) > dust;
    };
    const auto is_rock = [](const auto& cap) { return cap.is_rock; };
    return !parts.sees_origin || std::any_of(parts.casters.caps.begin(), parts.casters.caps.end(), is_rock) ||
           std::any_of(parts.casters.walls.begin(), parts.casters.walls.end(), shows);
  }

  /// The points lie as a sunflower's seeds do.
  static Vec2<T> place_of(const CheckedView<T>& checked, double radius, std::size_t i) {
    const double distance = radius * square_root((static_cast<double>(i) + 0.5) / layer_count);
    return kept_in(checked.frame, checked.origin + at_turn(static_cast<double>(i * 55 % 144) / 144) * distance);
  }

  /// The range and the cone stay hard, and about the centre.
  void find_windows(const CheckedView<T>& checked, double radius) {
    arc_.clear();
    cone_.clear();
    if (checked.is_ranged) {
      range_.reset(checked);
      for (const OutlinePoint& end : range_.directions()) arc_.push_back(checked.origin + end.point * checked.range);
    }
    if (!checked.is_cone) return;
    const Real2 half = at_turn(checked.opening / 4);
    cone_.push_back(checked.origin);
    for (const Real2 way : {checked.right, turned(checked.facing, {half.x, -half.y}), checked.facing,
                            turned(checked.facing, half), checked.left})
      cone_.push_back(checked.origin + unit(way) * (2 * (checked.radius + radius)));
  }

  ExactBuilder<T> exact_;
  RegionBuilder<T> regions_;
  VisibleRegion<T> region_;
  RangeCircle<T> range_;
  std::vector<Real2> arc_;
  std::vector<Real2> cone_;
};

}  // namespace sightline::detail
