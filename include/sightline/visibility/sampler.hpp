#pragma once

#include <sightline/geometry/closest_hit.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/visibility/aperture.hpp>
#include <sightline/visibility/penetration.hpp>

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace sightline::detail {

/// One ray of a sampling builder, and then what it met.
template <typename T>
struct Shot {
  double key = 0;  ///< Its `angle_key`, with the seam last.
  Real2 tip;       ///< A direction, or the corner that it passes exactly through.
  bool is_at_corner = false;
  bool is_dark = false;
  const Segment<T>* wall = nullptr;  ///< Null if it ran out of range, or is dark.
  double distance = 0;

  static Shot along(Real2 direction) { return {key_of(direction), tamed(direction)}; }
  static Shot at_corner(Real2 viewer, Real2 corner) { return {key_of(corner - viewer), corner, true}; }

  Heading heading(Real2 viewer) const { return {viewer, is_at_corner ? viewer : Real2(), tip}; }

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
    world_ = &world_of(scene);
    return start(first_error(sightline::validate(scene, view), method), scene.bounds(), view);
  }

  Status start(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view, Status method) {
    status_ = Status::invalid_bounds;
    world_ = nullptr;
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
  Real2 viewer() const { return outlook_.origin; }
  const Outlook<T>& outlook() const { return outlook_; }
  const Aperture<T>& aperture() const { return aperture_; }

  /// Calls `visit(segment)` for every wall that blocks the viewer, and for the sides of the frame.
  template <typename Visit>
  void for_each_wall(const Visit& visit) const {
    for (const Segment<T>& border : borders_) visit(border);
    if (world_ == nullptr) {
      for (const Segment<T>& wall : plain_walls_) visit(wall);
    } else {
      const Blocking<T> blocks = blocking();
      world_->walls().for_each_slot([&](const Wall<T>& wall) { blocks(wall) ? visit(wall) : void(); });
    }
  }

  /// Finds a shot's closest hit.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void cast(Shot<T>& shot) const {
    shot.is_dark = !aperture_.is_lit(shot.key);
    shot.wall = nullptr;
    shot.distance = 0;
    if (shot.is_dark) return;
    const Heading ray = shot.heading(viewer());
    const double scale = length(ray.direction());
    // A walk with no limit to check is quicker.
    const double reach = outlook_.is_ranged || outlook_.is_clipped ? outlook_.radius / scale : 1e80;
    const Contact<T> contact = within_frame(
        ray, world_ == nullptr ? closest_contact<T>(ray, plain_walls_)
                               : first_contact<Rays::in_order>(world_->walls(), ray, location_, reach, blocking()));
    shot.distance = lesser(contact.t * scale, outlook_.range);
    shot.wall = contact.t * scale <= outlook_.range ? contact.wall : nullptr;
    shot.is_dark = contact.wall == nullptr;
  }

  SIGHTLINE_DETAIL_HOT RaySample<T> sample_of(const Shot<T>& shot) const {
    const Heading ray = shot.heading(viewer());
    const double scale = length(ray.direction());
    const Real2 direction = ray.direction() / scale;
    RaySample<T> sample{rounded<T>(direction), flushed(rounded<T>(viewer() + direction * shot.distance)),
                        static_cast<T>(shot.distance), edge_at(shot)};
    if (shot.wall != nullptr) {
      const bool ends_at_corner = shot.is_at_corner && (shot.tip == shot.wall->a || shot.tip == shot.wall->b);
      sample.point = ends_at_corner ? rounded<T>(shot.tip) : impact_on(ray, *shot.wall).point;
    }
    return sample;
  }

  /// Joins the ends of `shots` into a polygon. They are in order of key, starting at `first` and wrapping round.
  Status close(std::span<const Shot<T>> shots, std::size_t first, VisibilityPolygon<T>& polygon) const {
    PolygonWriter<T> writer(polygon, status_, view_);
    if (!is_ready()) return status_;
    if (!shots.empty()) join(shots, first, writer);
    writer.finish(false, world_ == nullptr ? Revision{} : world_->changes().now());
    return status_;
  }

  /// Whether the polygon pinches to the viewer between two shots. `key` is the first one's, unwrapped.
  bool is_gap(const Shot<T>& first, double key, const Shot<T>& second) const {
    return first.is_dark || second.is_dark || second.key - key > 2 + key_doubt ||
           !aperture_.is_lit((key + second.key) / 2);
  }

 private:
  Status start(Status status, const Aabb<T>& bounds, const View<T>& view) {
    view_ = view;
    if (status != Status::ok) return status_ = status;
    outlook_ = Outlook<T>(bounds, view);
    const Borders<T> borders = borders_of(outlook_);
    borders_.assign(borders.begin(), borders.end());
    if (world_ != nullptr) location_ = world_->walls().locate(outlook_.origin);
    compass_.reset(outlook_.origin, bounds);
    aperture_.open(compass_, outlook_, world_, view.filter, location_);
    return status_ = status;
  }

  void join(std::span<const Shot<T>> shots, std::size_t first, PolygonWriter<T>& writer) const {
    writer.begin(outlook_, finite_reach(unlimited<T>));
    std::vector<RaySample<T>>& samples = writer.rays();
    for (const Shot<T>& shot : shots) samples.push_back(sample_of(shot));

    // The first chord spans the seam, so its slice is cut in two there.
    Slice<T> across_seam;
    std::size_t before = (first + shots.size() - 1) % shots.size();
    Bearing<T> from{shots[before].key - last_key, end_of(shots[before], samples[before]), none};
    for (std::size_t step = 0, i = first; step < shots.size();
         ++step, before = i, i = i + 1 < shots.size() ? i + 1 : 0) {
      const Bearing<T> to{shots[i].key, end_of(shots[i], samples[i]), none};
      const bool is_dark = is_gap(shots[before], from.key, shots[i]);
      const Segment<T> limit = is_dark ? Slice<T>::dark(outlook_.origin) : Segment<T>{from.point, to.point};
      if (step == 0) across_seam = {{from.key + last_key, from.point, none}, limit};
      writer.slice(step == 0 ? Compass<T>::first() : from, limit);
      if (is_dark) {
        writer.stroke(from.point, from.point, {});
        writer.gap(aperture_.kind_at(shots[before].key), aperture_.kind_at(shots[i].key));
        writer.slice(to, {to.point, to.point});
        writer.stroke(to.point, to.point, {});
      } else {
        writer.stroke(from.point, to.point, edge_between(shots[before], samples[before], shots[i], samples[i]));
      }
      from = to;
    }
    writer.slice(across_seam.start, across_seam.limit);
  }

  Blocking<T> blocking() const { return world_->blocking(view_.filter, outlook_.origin, false); }

  /// The nearer of a contact and the frame. No wall if the ray leaves the frame at once.
  Contact<T> within_frame(const Heading& ray, const Contact<T>& contact) const {
    if (contact.wall != nullptr && encloses(outlook_.frame, box_of(*contact.wall))) return contact;
    for (const Segment<T>& border : borders_) {
      if (ray.shut_by(border) == 0) continue;
      const Contact<T> exit{&border, ray.reach_of(border)};
      return contact.wall != nullptr && compare(ray, contact, exit) <= 0 ? contact : exit;
    }
    return {};
  }

  Edge edge_at(const Shot<T>& shot) const {
    if (shot.wall == nullptr) return {shot.is_dark ? EdgeKind::shadow : EdgeKind::range};
    if (world_ != nullptr) return edge_of(*world_, Wall<T>::of(shot.wall));
    for (const Wall<T>& border : borders_) {
      if (shot.wall == &border) return edge_of(border);
    }
    return {EdgeKind::wall};
  }

  /// The vertex for a shot: its hit, or as far as it then goes into a solid.
  Vec2<T> end_of(const Shot<T>& shot, const RaySample<T>& sample) const {
    if (outlook_.penetration == 0 || world_ == nullptr || shot.wall == nullptr) return sample.point;
    const Wall<T>& face = Wall<T>::of(shot.wall);
    const Heading ray = shot.heading(viewer());
    if (!is_penetrable(face) || fills(*world_, face.body, face.part, view_.filter.mask, ray, left_side)) {
      return sample.point;
    }
    const double scale = length(ray.direction());
    const double distance = lesser(shot.distance + outlook_.penetration, outlook_.range);
    const Blocking<T> blocks = blocking();
    const Contact<T> back = within_frame(ray, first_contact(world_->walls(), ray, location_, distance / scale,
                                                            BlockingBehind<T>{*world_, blocks, face, ray}));
    return back.t <= distance / scale && back.wall != nullptr
               ? impact_on(ray, *back.wall).point
               : flushed(rounded<T>(ray.at(lesser(back.t, distance / scale))));
  }

  /// A chord is a wall's if both its ends are on that wall, and the range's if both are on the circle.
  Edge edge_between(const Shot<T>& p, const RaySample<T>& at_p, const Shot<T>& q, const RaySample<T>& at_q) const {
    if (p.wall == q.wall) return at_p.stopped_by;
    const double slack =
        8 * static_cast<double>(std::numeric_limits<T>::epsilon()) * (taxicab(viewer()) + p.distance + q.distance);
    const auto touches = [&](const Segment<T>* wall, const Shot<T>& shot, Real2 point) {
      if (wall == nullptr) return shot.distance >= outlook_.range - slack;
      return squared_distance_to(Real2(wall->a) - point, Real2(wall->b) - point) <= slack * slack;
    };
    if (touches(p.wall, q, at_q.point)) return at_p.stopped_by;
    return touches(q.wall, p, at_p.point) ? at_q.stopped_by : Edge{};
  }

  Status status_ = Status::invalid_bounds;
  const World<T>* world_ = nullptr;
  std::vector<Segment<T>> plain_walls_;
  View<T> view_;
  Outlook<T> outlook_;
  std::vector<Wall<T>> borders_;  ///< Shots point to these, so they must stay put if this is moved.
  Location location_;
  Compass<T> compass_;
  Aperture<T> aperture_;
};

}  // namespace sightline::detail
