#pragma once

#include <sightline/geometry/detail/closest_contact.hpp>
#include <sightline/query/detail/first_contact.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/penetration_rule.hpp>
#include <sightline/visibility/detail/polygon_writer.hpp>

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace sightline::detail {

/// One ray of a sampling builder, and then what it met.
template <typename T>
struct AimedRay {
  double key = 0;  ///< Its `angle_key`, with the seam last.
  Real2 tip;       ///< A direction, or the corner that it passes exactly through.
  bool is_at_corner = false;
  bool is_dark = false;
  const Segment<T>* wall = nullptr;  ///< Null if it ran out of range, or is dark.
  double distance = 0;

  static AimedRay along(Real2 direction) { return {key_of(direction), safely_scaled(direction)}; }
  static AimedRay at_corner(Real2 viewer, Real2 corner) { return {key_of(corner - viewer), corner, true}; }

  ExactRay exact_ray(Real2 viewer) const { return {viewer, is_at_corner ? viewer : Real2(), tip}; }

 private:
  static double key_of(Real2 direction) {
    return direction.y == 0 && direction.x < 0 ? last_key : angle_key(direction);
  }
};

/// What `ray_fan` and `vertex_rays` share: casting one view's rays, at a scene or at a plain span of walls, and
/// joining their ends into a polygon.
template <typename T>
class Sampler {
 public:
  Status start(const Scene<T>& scene, const View<T>& view, Status method) {
    status_ = Status::invalid_bounds;  // Until it has started, in case memory runs out.
    store_ = &SceneAccess::store(scene);
    return start(first_error(sightline::validate(scene, view), method), scene.bounds(), view);
  }

  Status start(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view, Status method) {
    status_ = Status::invalid_bounds;
    store_ = nullptr;
    Status status = first_error(validate_bounds(bounds), validate_view(bounds, view), method,
                                walls.size() <= limits::walls ? Status::ok : Status::too_many_walls);
    plain_walls_.clear();
    for (std::size_t i = 0; i < walls.size() && status == Status::ok; ++i) {
      status = validate(walls[i]);
      plain_walls_.push_back(flushed(walls[i]));
    }
    return start(status, flushed(bounds), view);
  }

  /// False if the view was refused.
  bool is_ready() const { return status_ == Status::ok; }
  Real2 viewer() const { return checked_.origin; }
  const CheckedView<T>& checked() const { return checked_; }
  const Aperture<T>& aperture() const { return aperture_; }

  /// Calls `visit(segment)` for every wall that blocks the viewer, and for the sides of the frame.
  template <typename Visit>
  void for_each_wall(const Visit& visit) const {
    for (const Segment<T>& border : borders_) visit(border);
    if (store_ == nullptr) {
      for (const Segment<T>& wall : plain_walls_) visit(wall);
    } else {
      const Blocking<T> blocks = blocking();
      store_->walls().for_each_slot([&](const Wall<T>& wall) { blocks(wall) ? visit(wall) : void(); });
    }
  }

  /// Finds a ray's closest hit.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void cast(AimedRay<T>& aimed) const {
    aimed.is_dark = !aperture_.is_lit(aimed.key);
    aimed.wall = nullptr;
    aimed.distance = 0;
    if (aimed.is_dark) return;
    const ExactRay ray = aimed.exact_ray(viewer());
    const double scale = length(ray.direction());
    // A walk with no limit to check is quicker.
    const double reach = checked_.is_ranged || checked_.is_clipped ? checked_.radius / scale : 1e80;
    const Contact<T> contact =
        within_frame(ray, store_ == nullptr ? closest_contact<T>(ray, plain_walls_)
                                            : first_contact(store_->walls(), ray, location_, reach, blocking()));
    aimed.distance = lesser(contact.t * scale, checked_.range);
    aimed.wall = contact.t * scale <= checked_.range ? contact.wall : nullptr;
    aimed.is_dark = contact.wall == nullptr;
  }

  SIGHTLINE_DETAIL_HOT RaySample<T> sample_of(const AimedRay<T>& aimed) const {
    const ExactRay ray = aimed.exact_ray(viewer());
    const double scale = length(ray.direction());
    const Real2 direction = ray.direction() / scale;
    RaySample<T> sample{rounded<T>(direction), flushed(rounded<T>(viewer() + direction * aimed.distance)),
                        static_cast<T>(aimed.distance), edge_at(aimed)};
    if (aimed.wall != nullptr) {
      const bool ends_at_corner = aimed.is_at_corner && (aimed.tip == aimed.wall->a || aimed.tip == aimed.wall->b);
      sample.point = ends_at_corner ? rounded<T>(aimed.tip) : impact_on(ray, *aimed.wall).point;
    }
    return sample;
  }

  /// Joins the ends of `rays` into a polygon. They are in order of key, starting at `first` and wrapping round.
  Status close(std::span<const AimedRay<T>> rays, std::size_t first, VisibilityPolygon<T>& polygon) const {
    PolygonWriter<T> writer(polygon, status_, view_);
    if (!is_ready()) return status_;
    if (!rays.empty()) join(rays, first, writer);
    writer.finish(false, store_ == nullptr ? Revision{} : store_->changes().now());
    return status_;
  }

  /// Whether the polygon pinches to the viewer between two rays. `key` is the first one's, unwrapped.
  bool is_gap(const AimedRay<T>& first, double key, const AimedRay<T>& second) const {
    return first.is_dark || second.is_dark || second.key - key > 2 + key_error_bound ||
           !aperture_.is_lit((key + second.key) / 2);
  }

 private:
  Status start(Status status, const Aabb<T>& bounds, const View<T>& view) {
    view_ = view;
    if (status != Status::ok) return status_ = status;
    checked_ = CheckedView<T>(bounds, view);
    const Borders<T> borders = borders_of(checked_);
    borders_.assign(borders.begin(), borders.end());
    if (store_ != nullptr) location_ = store_->walls().locate(checked_.origin);
    viewpoint_.reset(checked_.origin, bounds);
    aperture_.open(viewpoint_, checked_, store_, view.filter, location_);
    return status_ = status;
  }

  void join(std::span<const AimedRay<T>> rays, std::size_t first, PolygonWriter<T>& writer) const {
    writer.begin(checked_, finite_reach(unlimited<T>));
    std::vector<RaySample<T>>& samples = writer.rays();
    for (const AimedRay<T>& aimed : rays) samples.push_back(sample_of(aimed));

    // The first chord spans the seam, so its slice is cut in two there.
    Slice<T> across_seam;
    std::size_t before = (first + rays.size() - 1) % rays.size();
    Direction<T> from{rays[before].key - last_key, end_of(rays[before], samples[before]), none};
    for (std::size_t step = 0, i = first; step < rays.size(); ++step, before = i, i = i + 1 < rays.size() ? i + 1 : 0) {
      const Direction<T> to{rays[i].key, end_of(rays[i], samples[i]), none};
      const bool is_dark = is_gap(rays[before], from.key, rays[i]);
      const Segment<T> limit = is_dark ? Slice<T>::dark(checked_.origin) : Segment<T>{from.point, to.point};
      if (step == 0) across_seam = {{from.key + last_key, from.point, none}, limit};
      writer.slice(step == 0 ? Viewpoint<T>::first() : from, limit);
      if (is_dark) {
        writer.stroke(from.point, from.point, {});
        writer.gap(aperture_.kind_at(rays[before].key), aperture_.kind_at(rays[i].key));
        writer.slice(to, {to.point, to.point});
        writer.stroke(to.point, to.point, {});
      } else {
        writer.stroke(from.point, to.point, edge_between(rays[before], samples[before], rays[i], samples[i]));
      }
      from = to;
    }
    writer.slice(across_seam.start, across_seam.limit);
  }

  Blocking<T> blocking() const { return store_->blocking(view_.filter, checked_.origin, false); }

  /// The nearer of a contact and the frame. No wall if the ray leaves the frame at once.
  Contact<T> within_frame(const ExactRay& ray, const Contact<T>& contact) const {
    if (contact.wall != nullptr && encloses(checked_.frame, box_of(*contact.wall))) return contact;
    for (const Segment<T>& border : borders_) {
      if (ray.shut_by(border) == 0) continue;
      const Contact<T> exit{&border, ray.reach_of(border)};
      return contact.wall != nullptr && compare(ray, contact, exit) <= 0 ? contact : exit;
    }
    return {};
  }

  Edge edge_at(const AimedRay<T>& aimed) const {
    if (aimed.wall == nullptr) return {aimed.is_dark ? EdgeKind::shadow : EdgeKind::range};
    if (store_ != nullptr) return edge_of(*store_, Wall<T>::of(aimed.wall));
    for (const Wall<T>& border : borders_) {
      if (aimed.wall == &border) return edge_of(border);
    }
    return {EdgeKind::wall};
  }

  /// The vertex for a ray: its hit, or as far as it then goes into a solid.
  Vec2<T> end_of(const AimedRay<T>& aimed, const RaySample<T>& sample) const {
    if (checked_.penetration == 0 || store_ == nullptr || aimed.wall == nullptr) return sample.point;
    const ExactRay ray = aimed.exact_ray(viewer());
    const Blocking<T> blocks = blocking();
    const Entry<T> entry{*store_, blocks, Wall<T>::of(aimed.wall), ray};
    if (!entry.goes_in()) return sample.point;
    const double scale = length(ray.direction());
    const double distance = Entry<T>::reach(aimed.distance, checked_.penetration, checked_.range);
    const Contact<T> back = within_frame(ray, first_contact(store_->walls(), ray, location_, distance / scale, entry));
    return back.t <= distance / scale && back.wall != nullptr
               ? impact_on(ray, *back.wall).point
               : flushed(rounded<T>(ray.at(lesser(back.t, distance / scale))));
  }

  /// A chord is a wall's if both its ends are on that wall, and the range's if both are on the circle.
  Edge edge_between(const AimedRay<T>& p, const RaySample<T>& at_p, const AimedRay<T>& q,
                    const RaySample<T>& at_q) const {
    if (p.wall == q.wall) return at_p.stopped_by;
    const double slack =
        8 * static_cast<double>(std::numeric_limits<T>::epsilon()) * (taxicab(viewer()) + p.distance + q.distance);
    const auto touches = [&](const Segment<T>* wall, const AimedRay<T>& aimed, Real2 point) {
      if (wall == nullptr) return aimed.distance >= checked_.range - slack;
      return squared_distance_to(Real2(wall->a) - point, Real2(wall->b) - point) <= slack * slack;
    };
    if (touches(p.wall, q, at_q.point)) return at_p.stopped_by;
    return touches(q.wall, p, at_p.point) ? at_q.stopped_by : Edge{};
  }

  Status status_ = Status::invalid_bounds;
  const SceneStore<T>* store_ = nullptr;
  std::vector<Segment<T>> plain_walls_;
  View<T> view_;
  CheckedView<T> checked_;
  std::vector<Wall<T>> borders_;  ///< Rays point to these, so they must stay put if this is moved.
  Location location_;
  Viewpoint<T> viewpoint_;
  Aperture<T> aperture_;
};

}  // namespace sightline::detail
