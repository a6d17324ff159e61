#pragma once

// The C++ library's side of the package's tests and benchmark. Values are written as the package gives them.

#include <sightline/sightline.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <string>

#include "levels/level.hpp"

namespace native {

namespace sl = sightline;
using Json = nlohmann::json;

/// Scenes with every kind of wall, views of them, and what every kind of query answers.
Json answers();

/// A generated level or a map file, with the area that each viewpoint sees and the time that a polygon takes.
Json measure(const std::string& name, double seconds);

template <typename T>
Json json_of(sl::Vec2<T> point) {
  return {{"x", point.x}, {"y", point.y}};
}

inline Json json_of(const sl::Segment<double>& segment) {
  return {{"a", json_of(segment.a)}, {"b", json_of(segment.b)}};
}

inline Json json_of(const levels::Box& box) { return {box.lower.x, box.lower.y, box.upper.x, box.upper.y}; }

inline Json json_of(const sl::Grid<double>& grid) {
  return {
      {"origin", json_of(grid.origin)}, {"cellSize", grid.cell_size}, {"columns", grid.columns}, {"rows", grid.rows}};
}

inline Json json_of(sl::BodyId id) { return id ? Json{{"index", id.index}, {"generation", id.generation}} : Json(); }

inline Json json_of(const sl::Hit<double>& hit) {
  return {{"point", json_of(hit.point)},
          {"normal", json_of(hit.normal)},
          {"distance", hit.distance},
          {"body", json_of(hit.body)},
          {"cell", hit.cell ? json_of(*hit.cell) : Json()},
          {"part", hit.part},
          {"wall", hit.wall},
          {"height", hit.height}};
}

inline Json json_of(const sl::Edge& edge) {
  const std::array kinds{"wall", "shadow", "range", "coneSide", "bounds", "clip"};
  return {{"kind", kinds.at(static_cast<std::size_t>(edge.kind))},
          {"body", json_of(edge.body)},
          {"part", edge.part},
          {"wall", edge.wall}};
}

inline Json json_of(const sl::RaySample<double>& ray) {
  return {{"direction", json_of(ray.direction)},
          {"point", json_of(ray.point)},
          {"distance", ray.distance},
          {"stoppedBy", json_of(ray.stopped_by)}};
}

inline Json json_of(const levels::Outline& outline);

template <typename List>
Json list_of(const List& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(json_of(item));
  return list;
}

inline Json json_of(const levels::Outline& outline) {
  const std::array shapes{"polyline", "polygon", "room"};
  return {{"shape", shapes.at(static_cast<std::size_t>(outline.shape))}, {"points", list_of(outline.points)}};
}

inline Json json_of(const levels::Level& level) {
  return {{"bounds", json_of(level.bounds)},
          {"outlines", list_of(level.outlines)},
          {"grid", json_of(level.grid)},
          {"tiles", level.tiles}};
}

}  // namespace native
