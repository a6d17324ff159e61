#pragma once

// What the opaque handles are.

#include <sightline.h>

#include <sightline/sightline.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace sl = sightline;

struct sl_scene : sl::Scene<double> {
  using Scene::Scene;
};

struct sl_fog : sl::FogOfWar<double> {
  using FogOfWar::FogOfWar;
  std::vector<sl::View<double>> views;
};

struct sl_cells : sl::CellSet<double> {
  using CellSet::CellSet;
  std::vector<sl::View<double>> views;
};

struct sl_polygon : sl::VisibilityPolygon<double> {};
struct sl_region : sl::VisibleRegion<double> {};
struct sl_spread : sl::Spread<double> {};
struct sl_soft_light : sl::SoftLight<double> {};
struct sl_faces : sl::LitFaces<double> {};

struct sl_workspace {
  sl::VisibilityBuilder<double> builder;
  sl::SoftLightBuilder<double> soft_builder;
  std::vector<sl::VisibilityBuilder<double>> job_builders;

  // Lists that C can read as they are.
  std::vector<sl::BodyId> ids;
  std::vector<sl::Segment<double>> segments;
  std::vector<std::uint8_t> sees;
  std::vector<std::uint8_t> saved;
  std::vector<sl::CellRun> runs;
  std::vector<sl::Vec2<double>> points;
  std::vector<std::uint32_t> indices;

  /// The next `ids`. They are gathered apart, since the last may be the query's ignore list.
  std::vector<sl::BodyId> found;

  std::vector<sl::View<double>> views;
  std::vector<sl::PlacedWall<double>> found_walls;

  // Hits as the library gives them.
  std::vector<sl::Hit<double>> hits_along_ray;
  std::vector<std::optional<sl::Hit<double>>> first_hits;

  // Lists that are converted for C.
  std::vector<sl_hit> hits;
  std::vector<sl_placed_wall> walls;
  std::vector<sl_view> outline_views;
  std::vector<sl_edge> edges;
  std::vector<sl_ray_sample> rays;
  std::vector<sl_light_vertex> vertices;
};
