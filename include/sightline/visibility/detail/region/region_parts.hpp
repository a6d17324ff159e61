#pragma once

#include <sightline/query/sun.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/detail/region/casters.hpp>
#include <sightline/visibility/detail/region/lit_ground.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sightline::detail {

/// What a region in the sun was built from.
template <typename T>
struct SunStamp {
  Sun<T> sun;  ///< Its ignore list is copied to `ignored`.
  Aabb<T> box;
  IgnoreList ignored;
  Revision revision;

  Sun<T> whole_sun() const {
    Sun<T> whole = sun;
    whole.filter.ignore = ignored.ids();
    return whole;
  }
};

/// A region as it is handed out.
template <typename T>
struct RegionMesh {
  Scratch<Vec2<T>> vertices;
  Scratch<std::uint32_t> indices;
  Scratch<Vec2<T>> ring_points;
  Scratch<Index> ring_ends;
  T area = 0;

  void clear() {
    vertices.clear();
    indices.clear();
    ring_points.clear();
    ring_ends.clear();
    area = 0;
  }
};

/// All that a region keeps.
template <typename T>
struct RegionParts {
  VisibilityPolygon<T> hull;  ///< What is seen with the casters gone. It is empty in the sun, but has the status.
  SunStamp<T> sunlight;
  Casters<T> casters;
  LitGround ground;
  std::vector<Segment<T>> faces;  ///< For each source of the ground's edges, the wall that it lies on, if any. It is
                                  ///< never empty once finished, unless moved from.
  Index first_caster_source = 0;
  RegionMesh<T> mesh;
  bool sees_origin = false;
  bool is_finished = false;

  void clear() {
    is_finished = false;
    casters.clear();
    casters.frame = {};
    ground.clear();
    faces.clear();
    mesh.clear();
  }

  /// False if it was refused, or moved from, or memory ran out while it was built.
  bool is_whole() const { return is_finished && !faces.empty(); }
  bool is_sunlit() const { return !casters.frame.is_lamp(); }

  double range() const { return is_sunlit() ? finite_reach(unlimited<T>) : PolygonAccess::slices(hull).range; }

  /// Whether a piece's near edge, and its far one, is cast by a top or a bottom.
  std::array<bool, 2> shaded_edges(const LitGround::Piece& piece) const {
    const auto is_cast = [&](Index source) {
      return source >= first_caster_source && faces[source].a == faces[source].b;
    };
    // At noon, even the end of a shadow lies on a wall.
    return {is_cast(piece.sources[0]) || (is_sunlit() && piece.sources[0] >= first_caster_source),
            is_cast(piece.sources[1])};
  }

  /// Holds it, with its true arcs.
  Aabb<T> box() const { return is_sunlit() ? sunlight.box : hull.bounding_box(); }
};

/// The engine's way to what a region keeps.
struct RegionAccess {
  template <typename Region>
  static auto& parts(Region& region) {
    return region.parts_;
  }
};

}  // namespace sightline::detail
