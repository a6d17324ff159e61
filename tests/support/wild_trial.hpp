#pragma once

#include "mesh_check.hpp"
#include "twin_scenes.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace support {

/// Edits and queries on coordinates of every size that is allowed, many a last bit apart. No reference reaches this
/// far, so it checks mesh against tree, the mesh's invariants, and that every output is finite.
template <typename T>
class WildTrial {
 public:
  explicit WildTrial(Choose choose)
      : choose_(std::move(choose)), scale_(magnitude()), meshed_(bounds()), loose_(meshed_) {}

  const std::string& fault() const { return fault_; }

  void edit() {
    const int kind = choose_(0, 5);
    if (kind == 0) return meshed_.optimize();
    if (kind == 1 && !ids_.empty()) {
      const sl::BodyId id = ids_[static_cast<std::size_t>(choose_(0, static_cast<int>(ids_.size()) - 1))];
      const auto transform =
          sl::Transform<T>::from_angle(point(), static_cast<T>(choose_(0, 12)) * sl::full_turn<T> / 12);
      require(meshed_.set_transform(id, transform) == loose_.set_transform(id, transform), "a move was refused once");
      return;
    }
    sl::Part<T> part{static_cast<sl::Shape>(choose_(0, 1)),
                     std::vector<sl::Vec2<T>>(static_cast<std::size_t>(choose_(3, 5)))};
    for (sl::Vec2<T>& corner : part.points) corner = point();
    if (ids_.size() == 8) return;
    const std::array<sl::Heights, 4> heights{{{0, 1}, {}, {1, 1}, {-1e-30, 1e14}}};
    const sl::BodyOptions options{.heights = heights[ids_.size() % 4]};
    ids_.push_back(*meshed_.add_compound({part}, options));
    loose_.add_compound({part}, options);
  }

  void check_all() {
    const std::string found = mesh_fault(meshed_);
    require(found.empty(), found.c_str());
    const sl::Vec2<T> from = point();
    const sl::Vec2<T> to = point();
    require(sl::line_of_sight(meshed_, from, to) == sl::line_of_sight(loose_, from, to),
            "optimize() changed a sight line");
    const auto hit = sl::raycast(meshed_, {from, to});
    const auto other = sl::raycast(loose_, {from, to});
    require(hit ? other && hit->body == other->body && is_finite(hit->point) && is_finite(hit->normal) : !other,
            "optimize() changed a hit");
    sl::solids_at(meshed_, from, solids_);
    require(!hit || !solids_.empty() || sl::line_of_sight(loose_, from, hit->point), "a hit is out of sight");

    sl::View<T> view{.origin = from};
    builder_.exact(meshed_, view, seen_);
    builder_.exact(loose_, view, other_);
    require(std::abs(scaled_area(seen_) - scaled_area(other_)) <= 1e-3, "optimize() changed an area");
    require(seen_.contains(to) == sl::can_see(loose_, view, to), "contains differs from can_see");
    if (choose_(0, 1) == 1) view.range = std::abs(coordinate());
    if (choose_(0, 1) == 1) view.penetration = std::abs(coordinate());
    if (choose_(0, 3) == 1) view.clip = {point(), point()};
    if (choose_(0, 1) == 1) {
      view.facing = point();
      view.fov = choose_(0, 1) == 1 ? static_cast<T>(choose_(0, 6)) : std::abs(coordinate());
    }
    check_outputs(view, to);
    check_heights(view, to);
  }

  void check_sizes() {
    const sl::Circle<T> disc{point(), std::abs(coordinate())};
    const sl::Vec2<T> other = point();
    const auto are_alike = [](const std::optional<sl::Hit<T>>& a, const std::optional<sl::Hit<T>>& b) {
      return a ? b && a->distance == b->distance && is_finite(a->point) && is_finite(a->normal) : !b;
    };
    require(are_alike(sl::cast_circle(meshed_, disc, other), sl::cast_circle(loose_, disc, other)),
            "optimize() changed a disc's hit");
    require(are_alike(sl::nearest_wall(meshed_, other), sl::nearest_wall(loose_, other)),
            "optimize() changed the nearest wall");
    std::vector<sl::View<T>> views;
    sl::outline_views(meshed_, disc, {.side = other}, views, 3);
    for (const sl::View<T>& view : views) {
      builder_.exact(meshed_, view, seen_);
      builder_.exact(meshed_, view, region_);
      require(seen_.contains(other) == sl::can_see(loose_, view, other), "a side differs between two calls");
      const std::array ring{other, point(), point(), point()};
      for (const T share : {*sl::seen_fraction(seen_, ring), *sl::seen_fraction(region_, ring)})
        require(sl::detail::is_finite(share) && share >= 0 && share <= 1, "a ring's share is not a fraction");
      spread_.build(meshed_, view);
      require(!seen_.contains(other) || spread_.distance_to(other), "a spread misses what its origin sees");
    }
  }

 private:
  double magnitude() const {
    constexpr std::array<double, 12> sizes{1, 1, 0.1, 1e3, 1e7, 1e14, 1e-6, 1e-20, 1e-29, 1e-44, 1e-49, 1e-310};
    return sizes[static_cast<std::size_t>(choose_(0, 11))];
  }

  sl::Aabb<T> bounds() const {
    const sl::Vec2<T> corner(static_cast<T>(4 * scale_));
    return {-corner, corner};
  }

  T coordinate() const {
    const double size = choose_(0, 7) == 7 ? magnitude() : scale_;
    const auto value = static_cast<T>(choose_(-5, 5) * size);
    return choose_(0, 3) == 3 ? std::nextafter(value, static_cast<T>(choose_(0, 1) * 2 - 1)) : value;
  }

  sl::Vec2<T> point() const { return {coordinate(), coordinate()}; }

  /// In squares of the scale. `area()` itself underflows at the smaller ones.
  double scaled_area(const sl::VisibilityPolygon<T>& polygon) const {
    const auto vertices = polygon.vertices();
    double twice = 0;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const auto a = sl::Vec2<double>(vertices[i]) / scale_;
      const auto b = sl::Vec2<double>(vertices[(i + 1) % vertices.size()]) / scale_;
      twice += a.x * b.y - a.y * b.x;
    }
    return twice / 2;
  }

  static bool is_finite(sl::Vec2<T> p) { return sl::detail::is_finite(p.x) && sl::detail::is_finite(p.y); }

  void require(bool holds, const char* otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
  }

  void check_outputs(const sl::View<T>& view, sl::Vec2<T> target) {
    sl::can_see(meshed_, view, target);
    for (int method = 0; method < 3; ++method) {
      if (method == 0) builder_.ray_fan(meshed_, view, seen_, choose_(1, 8));
      if (method == 1) builder_.vertex_rays(meshed_, view, seen_);
      if (method == 2) builder_.exact(meshed_, view, seen_);
      require(std::all_of(seen_.vertices().begin(), seen_.vertices().end(), is_finite), "a vertex is not finite");
      seen_.contains(target);
    }
    for (const T share : {*sl::seen_fraction(seen_, sl::Segment<T>{target, point()}),
                          *sl::seen_fraction(seen_, sl::Circle<T>{target, std::abs(coordinate())})}) {
      require(sl::detail::is_finite(share) && share >= 0 && share <= 1, "a seen fraction is not a fraction");
    }
    std::array<std::uint8_t, 16> cells{};
    sl::rasterize(seen_, {point(), std::abs(coordinate()), 4, 4}, cells, 4, 1,
                  static_cast<sl::CellRule>(choose_(0, 1)));
    const T size = std::abs(coordinate());
    soft_.build(meshed_, view, size);
    faces_.build(meshed_, seen_, size);
    require_finite(soft_);
    require_finite(faces_);
    faces_.build(meshed_, soft_, size);
    require_finite(faces_);
  }

  void check_heights(sl::View<T> view, sl::Vec2<T> target) {
    const auto check_region = [&](bool is_lit) {
      require(region_.contains(target) == is_lit, "a region differs from the line to a point");
      require(std::all_of(region_.vertices().begin(), region_.vertices().end(), is_finite) &&
                  sl::detail::is_finite(region_.area()),
              "a region is not finite");
      std::array<std::uint8_t, 16> cells{};
      sl::rasterize(region_, {target, static_cast<T>(scale_), 4, 4}, cells, 4, 1);
      faces_.build(meshed_, region_, std::abs(target.y));
      require_finite(faces_);
    };
    view.filter.elevation = {1 + std::abs(double{target.x}), ids_.size() % 2 == 0 ? 0 : double{target.y}};
    builder_.exact(meshed_, view, region_);
    check_region(sl::can_see(loose_, view, target));
    const auto hit = sl::raycast(meshed_, {view.origin, target}, view.filter, std::abs(target.x));
    require(!hit || (is_finite(hit->point) && sl::detail::is_finite(hit->height)), "a sloping hit is not finite");
    if (ids_.size() % 4 == 3) soft_.build(meshed_, view, std::abs(target.y));
    require_finite(soft_);

    const sl::Sun<T> sun{view.origin, std::abs(target.x)};
    builder_.exact(meshed_, sun, meshed_.bounds(), region_);
    check_region(meshed_.bounds().contains(target) && sl::in_sunlight(loose_, sun, target));
  }

  template <typename Light>
  void require_finite(const Light& light) {
    for (const auto& vertex : light.vertices()) {
      require(is_finite(vertex.position) && is_finite(vertex.uv) && sl::detail::is_finite(vertex.coverage),
              "a light's vertex is not finite");
    }
  }

  Choose choose_;
  double scale_;
  sl::Scene<T> meshed_;
  sl::Scene<T> loose_;
  std::vector<sl::BodyId> ids_;
  std::vector<sl::BodyId> solids_;
  std::string fault_;
  sl::VisibilityBuilder<T> builder_;
  sl::VisibilityPolygon<T> seen_;
  sl::VisibilityPolygon<T> other_;
  sl::VisibleRegion<T> region_;
  sl::SoftLight<T> soft_;
  sl::LitFaces<T> faces_;
  sl::Spread<T> spread_;
};

}  // namespace support
