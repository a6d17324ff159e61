#pragma once

#include <sightline/query/line_of_sight.hpp>
#include <sightline/render/detail/penumbra.hpp>
#include <sightline/render/detail/triangle_fan.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/exact/exact_builder.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace sightline::detail {

/// A soft light is the exact polygon from its centre, dimmed towards each shadow, and a fin that carries the light on
/// into that shadow. A fin is an exact polygon too, seen from a point in sight of the light, so no radius can take
/// light through a wall.
template <typename T>
class SoftMeshBuilder {
 public:
  Status build(const Scene<T>& scene, View<T> view, T radius) {
    vertices_.clear();
    indices_.clear();
    penumbras_.clear();
    fins_.clear();
    const Status status = first_error(sightline::validate(scene, view), validate(Circle<T>{view.origin, radius}));
    if (status != Status::ok) return status;
    view.penetration = 0;
    checked_ = CheckedView<T>(scene.bounds(), view);
    radius_ = static_cast<double>(radius);

    builder_.build(scene, view, region_);
    const LightTexture<T> texture(region_);
    if (radius_ > least_coordinate) find_corners(nullptr);
    const std::size_t seen_from_center = penumbras_.size();
    shade(nullptr, texture);
    // Fins with the fewest bends go first, so the cap drops the faintest.
    for (std::size_t i = 0; i < fins_.size() && i < 2 * seen_from_center + spare_fins; ++i) {
      Fin fin = fins_[i];
      if (!look_along(scene, view, fin)) continue;
      find_corners(&fin);
      shade(&fin, texture);
      penumbras_.resize(seen_from_center);
    }
    return Status::ok;
  }

  std::span<const LightVertex<T>> vertices() const { return vertices_; }

  /// Three for each triangle.
  std::span<const std::uint32_t> indices() const { return indices_; }

 private:
  /// Where a wedge is cut into bands, so that straight interpolation follows the curve of its coverage.
  static constexpr std::array<double, 4> bands{1, 0.7, 0.45, 0.22};
  static constexpr std::array<double, 2> both_parts{1, -1};
  /// Bounds the work where many penumbras overlap, and where light creeps round corner after corner.
  static constexpr std::size_t most_cells = 128;
  static constexpr std::size_t spare_fins = 64;

  static constexpr double faintest = 0.01;

  /// The shadowed part of a penumbra, from the line of sight that grazes its corner on.
  struct Fin {
    Penumbra penumbra;
    Real2 first_direction;  ///< From the light to the first corner on the way here.
    double range = 0;       ///< What is left of it at the corner.
  };

  /// Notes the corners of `region_` that cast shadows. In a fin, those that turn the same way bend its light further,
  /// and the others dim it.
  void find_corners(const Fin* fin) {
    const Real2 apex = region_.origin();
    const auto outline = region_.vertices();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const int step = shadow_step(region_, i);
      const Real2 corner = outline[step > 0 ? i : (i + 1) % outline.size()];
      if (step == 0 || corner == Real2(checked_.origin)) continue;
      const Penumbra penumbra = Penumbra::behind(corner, step, checked_.origin, radius_, apex);
      const double distance = length(corner - apex);
      if (fin == nullptr) fins_.push_back({penumbra, penumbra.direction, checked_.range - distance});
      if (fin == nullptr || penumbra.lit_side != fin->penumbra.lit_side) {
        penumbras_.push_back(penumbra);
      } else if (fin->penumbra.share_seen(corner) > faintest) {
        fins_.push_back({penumbra, fin->first_direction, fin->range - distance});
      }
    }
  }

  /// Builds a fin's region, and moves its corner to the region's apex. Returns false if there is none.
  bool look_along(const Scene<T>& scene, View<T> view, Fin& fin) {
    Penumbra& penumbra = fin.penumbra;
    const Real2 sight = penumbra.corner - penumbra.seen_from;
    const Real2 first = unit(sight);
    const Real2 last = penumbra.toward(-1);
    if (fin.range <= 0 || !penumbra.is_lighter(first, last) || dot(first, last) <= 0) return false;

    // A viewer on the corner itself would see through thin walls, so stand just past it, on the lit side.
    const double rounding = static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(penumbra.corner);
    const double step = greater(1e-5 * length(sight), 8 * rounding);
    view.origin = flushed(rounded<T>(penumbra.corner + (first + left_of(first) * (penumbra.lit_side / 4)) * step));
    if (!checked_.frame.contains(view.origin)) return false;
    bool is_on_a_wall = false;
    const WallIndex<T>& walls = SceneAccess::store(scene).walls();
    const Blocking<T> blocking = SceneAccess::store(scene).blocking(view.filter, view.origin, false);
    walls.for_each_through(view.origin, walls.locate(view.origin),
                           [&](const Wall<T>& wall) { is_on_a_wall |= blocking.admits(wall); });
    if (is_on_a_wall || !line_of_sight(scene, rounded<T>(penumbra.seen_from), view.origin, view.filter)) return false;

    penumbra.corner = view.origin;
    view.range = static_cast<T>(fin.range);
    view.facing = rounded<T>(first + last);
    view.fov = static_cast<T>(std::abs(angle_between(first, last)));
    if (view.clip) view.clip = checked_.frame;
    return builder_.build(scene, view, region_) == Status::ok;
  }

  /// Cuts each triangle of `region_` along the bands of the penumbras that reach it, and adds the cells to the mesh.
  void shade(const Fin* fin, const LightTexture<T>& texture) {
    const auto outline = region_.vertices();
    const auto point = [&](std::size_t i) { return Real2(i < outline.size() ? outline[i] : region_.origin()); };
    for_each_triangle(region_, [&](std::size_t a, std::size_t b, std::size_t c) {
      const std::array<Real2, 3> triangle{point(a), point(b), point(c)};
      cells_.reset(triangle);
      if (fin != nullptr) cut_fin(*fin);
      dimmers_.clear();
      for (const Penumbra& penumbra : penumbras_) {
        if (!dims(penumbra, triangle, fin)) continue;
        dimmers_.push_back(&penumbra);
        for (std::size_t i = 0; i < bands.size() && cells_.count() < most_cells; ++i) {
          cells_.cut(penumbra.corner, penumbra.toward(bands[i]), both_parts);
        }
      }
      for (std::size_t cell = 0; cell < cells_.count(); ++cell) add_cell(cells_[cell], fin, texture);
    });
  }

  void cut_fin(const Fin& fin) {
    const Penumbra& penumbra = fin.penumbra;
    for (std::size_t i = 1; i < bands.size(); ++i) cells_.cut(penumbra.corner, penumbra.toward(-bands[i]), both_parts);
    const Real2 cone_side = penumbra.lit_side > 0 ? checked_.right : checked_.left;
    if (checked_.is_cone && penumbra.is_lighter(fin.first_direction, cone_side) &&
        dot(fin.first_direction, cone_side) > 0) {
      cells_.cut(checked_.origin, cone_side, {&penumbra.lit_side, 1});
    }
  }

  static bool dims(const Penumbra& penumbra, const std::array<Real2, 3>& triangle, const Fin* fin) {
    const Real2 middle = (triangle[0] + triangle[1] + triangle[2]) / 3;
    if (!penumbra.is_lighter(middle - penumbra.seen_from, penumbra.corner - penumbra.seen_from)) return false;
    // A fin shares its gap with the corners across that gap alone. Light through other gaps adds to it.
    if (fin != nullptr && penumbra.seen_from != fin->penumbra.corner &&
        (penumbra.lit_side == fin->penumbra.lit_side ||
         !fin->penumbra.is_lighter(penumbra.direction, fin->first_direction))) {
      return false;
    }
    bool is_reached = false;
    for (const Real2 point : triangle) {
      is_reached |= penumbra.is_lighter(penumbra.lit_edge, point - penumbra.corner) &&
                    dot(point - penumbra.corner, penumbra.direction) > 0;
    }
    return is_reached;
  }

  /// From a point, corners hide the light from its two ends. On each side only the one that hides most counts.
  double coverage_at(Real2 point, const Fin* fin) const {
    std::array<double, 2> seen{1, 1};
    const auto hide = [&](const Penumbra& penumbra) {
      double& share = seen[penumbra.lit_side > 0 ? 1 : 0];
      share = lesser(share, penumbra.share_seen(point));
    };
    if (fin != nullptr) hide(fin->penumbra);
    for (const Penumbra* penumbra : dimmers_) hide(*penumbra);
    return greater(seen[0] + seen[1] - 1, 0.0);
  }

  void add_cell(std::span<const Real2> cell, const Fin* fin, const LightTexture<T>& texture) {
    Real2 middle;
    for (const Real2 point : cell) middle = middle + point / static_cast<double>(cell.size());
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const Real2 point : cell) {
      // At a corner, coverage depends on the way that one comes to it, so take it from just inside the cell.
      const double coverage = coverage_at(between(point, middle, 1e-4), fin);
      vertices_.push_back(texture.vertex(rounded<T>(point), static_cast<T>(coverage)));
    }
    for (std::uint32_t i = 2; i < cell.size(); ++i) {
      for (const std::uint32_t corner : {0U, i - 1, i}) indices_.push_back(first + corner);
    }
  }

  std::vector<LightVertex<T>> vertices_;
  std::vector<std::uint32_t> indices_;

  ExactBuilder<T> builder_;
  VisibilityPolygon<T> region_;
  CheckedView<T> checked_;
  double radius_ = 0;
  std::vector<Penumbra> penumbras_;
  std::vector<const Penumbra*> dimmers_;
  std::vector<Fin> fins_;
  TriangleCutter cells_;
};

}  // namespace sightline::detail
