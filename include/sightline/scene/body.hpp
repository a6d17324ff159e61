#pragma once

#include <sightline/geometry/shapes.hpp>
#include <sightline/limits.hpp>
#include <sightline/status.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace sightline {

/// Names a body of one scene, or of its copies. The default is the null id. An id goes stale when its body is removed,
/// and stays so.
struct BodyId {
  std::uint32_t index = 0;       ///< Small and reused, so it can index your own arrays.
  std::uint32_t generation = 0;  ///< Tells apart the bodies that have had this index.

  explicit operator bool() const { return generation != 0; }
  friend auto operator<=>(BodyId, BodyId) = default;
};

inline constexpr std::uint32_t all_layers = ~std::uint32_t{0};

/// The heights at which a body's walls stand, ends included, in any unit. Either may be infinite. A solid has a top and
/// a bottom there, unless it is terrain, one-way or has `blocks_at`.
struct Heights {
  double bottom = -unlimited<double>;
  double top = unlimited<double>;

  friend bool operator==(const Heights&, const Heights&) = default;
};

/// How far a viewer may be from a wall's nearest point for the wall to block it, ends included, in world units.
struct Distances {
  double least = 0;
  double most = unlimited<double>;

  friend bool operator==(const Distances&, const Distances&) = default;
};

struct BodyOptions {
  std::uint32_t layers = 1;  ///< The body blocks a query whose mask shares a bit with these.
  bool moving = false;       ///< A hint that keeps the body out of `optimize()`. It changes speed, never answers.
  bool one_way = false;      ///< A wall from a to b blocks only viewers p with cross(b - a, p - a) > 0.
  std::uint64_t user = 0;    ///< Yours, such as an entity id. `Scene::user_data` gives it back.
  bool sensor = false;       ///< Blocks nothing, but is found by `solids_at` and `seen_bodies`.
  bool terrain = false;      ///< Sight passes the first terrain wall that it meets, and stops at the second.
  Heights heights{};         ///< They count only in a query with an elevation.
  Distances blocks_at{};     ///< A window that is clear from close by has a `least`.
};

/// The height of a sight line at the viewer, and at the point looked at. For a ray, that is at its greatest distance.
struct Elevation {
  double eye = 0;
  double target = 0;

  friend bool operator==(const Elevation&, const Elevation&) = default;
};

/// Which bodies block a query.
struct Filter {
  std::uint32_t mask = all_layers;
  std::span<const BodyId> ignore{};  ///< Not copied, so it must outlive the query. Null and stale ids match nothing.
  std::optional<Elevation> elevation{};  ///< With none, walls block whatever their heights.
};

enum class Shape : std::uint8_t {
  polyline,  ///< Thin walls between the points.
  polygon,   ///< A ring that is solid inside.
  room,      ///< A ring that is solid outside.
};

/// One piece of a compound body.
template <typename T>
struct Part {
  Shape shape = Shape::polygon;
  std::vector<Vec2<T>> points{};          ///< In the body's own coordinates.
  bool sensor = false;                    ///< This part blocks nothing.
  bool one_way = false;                   ///< This part's walls are one-way.
  std::optional<std::uint32_t> layers{};  ///< In place of the body's.
};

/// How far a circle's polygon may fall inside it, as a fraction of the radius. This gives 32 sides.
template <typename T>
inline constexpr T default_circle_tolerance = static_cast<T>(5e-3);

/// A polygon with its corners on a circle and its sides within `tolerance` radii of it. Empty on bad input.
template <typename T>
std::vector<Vec2<T>> circle_points(const Circle<T>& circle,
                                   std::type_identity_t<T> tolerance = default_circle_tolerance<T>);

}  // namespace sightline

#include <sightline/scene/detail/body.ipp>
