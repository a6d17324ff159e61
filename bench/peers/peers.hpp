#pragma once

#include "suite.hpp"

#include <optional>
#include <span>
#include <vector>

// Other libraries' ways of doing the same work. Each function checks the peer's answers against Sightline's.

namespace bench {

/// 1,000 crates and 500 lights on different viewpoints of a map.
struct Frame {
  static constexpr std::size_t crate_count = 1000;
  static constexpr std::size_t light_count = 500;

  explicit Frame(const Map& map);

  /// Each frame, a crate goes a quarter of its side further round a circle, and turns a little.
  Point position(std::size_t crate, int frame) const;
  static float angle(std::size_t crate, int frame) {
    return static_cast<float>(crate) + 0.05F * static_cast<float>(frame);
  }

  /// Adds the crates to a scene, at the origin.
  std::vector<sl::BodyId> add_crates(sl::Scene<float>& scene) const;
  void move_crates(sl::Scene<float>& scene, std::span<const sl::BodyId> crates, int frame) const;

  float range;
  float crate_side;
  std::vector<Point> homes;
  std::vector<Point> lights;
};

/// Several rays from each viewpoint, in random directions. Neighbours in the list start from different places.
std::vector<sl::Ray<float>> random_rays(const Map& map);

/// Rays, and what they are cast at besides the map's walls.
struct RayWork {
  std::vector<sl::Ray<float>> rays{};
  float range = sl::unlimited<float>;
  std::optional<sl::Segment<float>> loose_wall{};

  sl::Scene<float> scene(const Map& map) const;
};

Pass cgal_prepare(const Map& map);
Pass cgal_polygons(Suite& suite, const Map& map, std::size_t count);
Pass embree_rays(Suite& suite, const Map& map, const RayWork& work);
/// In packets of eight, or else as one stream.
Pass embree_many_rays(Suite& suite, const Map& map, const std::vector<sl::Ray<float>>& rays, bool in_packets);
Pass box2d_frame(Suite& suite, const Map& map);
Pass box2d_casts(Suite& suite, const Map& map, const std::vector<sl::Ray<float>>& rays, float length, float radius);

}  // namespace bench
