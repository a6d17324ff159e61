#pragma once

#include <sightline/geometry/detail/closest_contact.hpp>
#include <sightline/query/detail/first_contact.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/penetration_rule.hpp>
#include <sightline/visibility/detail/polygon_writer.hpp>
#include <sightline/visibility/detail/sampling/aimed_ray.hpp>
#include <sightline/visibility/detail/sampling/face.hpp>
#include <sightline/visibility/detail/sampling/survey.hpp>

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace sightline::detail {

/// What `ray_fan` and `vertex_rays` share: casting one view's rays, at a scene or at a plain span of walls, and
/// joining their ends into a polygon.
///
/// Each method only aims rays, and then makes three calls. `start` checks the view, and finds the sectors that it looks
/// in. `cast` gives each ray its wall: a few are cast one by one, but many are read off the exact horizon, and only
/// those that tie with a corner are cast. `close` works out the hits, and joins each to the next by a chord:
///
///        a --- b - c         From a to b, both ends are on one wall, so the chord is an edge of that wall.
///         \    |   |         From b to c, the walls differ. It is a shadow edge, unless both ends touch one of them.
///          \   |  /          From c to a is outside the cone, so the outline goes by way of the viewer.
///            viewer
template <typename T>
class Sampler {
 public:
  Status start(const Scene<T>& scene, const View<T>& view, Status method) {
    status_ = Status::invalid_bounds;  // Until it has started, in case memory runs out.
    store_ = &SceneAccess::store(scene);
    return start(first_error(validate_level(scene, view), method), scene.bounds(), view);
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

  /// Finds the closest hit of each ray. They are best in order of angle.
  SIGHTLINE_DETAIL_NOINLINE void cast(std::span<AimedRay<T>> rays) {
    if (store_ == nullptr || checked_.is_blind || rays.size() < fewest_rays_to_survey) {
      for (AimedRay<T>& aimed : rays) cast_alone(aimed);
    } else {
      survey_.take(*store_, viewpoint_, checked_, location_, aperture_, view_.filter, borders_);
      survey_.read(rays, [&](AimedRay<T>& aimed) { cast_alone(aimed); });
    }
    if (!checked_.is_ranged) return;
    for (AimedRay<T>& aimed : rays) {
      if (aimed.wall != nullptr && distance_of(aimed) > checked_.range) aimed.wall = nullptr;
    }
  }

  bool has_terrain() const { return store_ != nullptr && store_->has_terrain(); }

  /// Adds a ray, with its wall, for each crossing that is a corner of the exact outline.
  SIGHTLINE_DETAIL_NOINLINE void aim_at_seen_crossings(std::vector<AimedRay<T>>& rays) {
    const auto pieces = survey_.take(*store_, viewpoint_, checked_, location_, aperture_, view_.filter, borders_);
    for (std::size_t i = 0, before = pieces.size() - 2; i + 1 < pieces.size(); before = i++) {
      const Segment<T>* const right = pieces[before].wall;
      const Segment<T>* const left = pieces[i].wall;
      if (!Horizon<T>::is_wall(right) || !Horizon<T>::is_wall(left) || right == left) continue;
      // A crossing may be known by a corner in line with it, whose walls block nothing and so are not aimed at.
      const Vec2<T> corner = pieces[i].start.point;
      if (pieces[i].start.derived == none && (wall_ends_at(*right, corner) || wall_ends_at(*left, corner) ||
                                              !cross_on(ExactRay::toward(viewer(), corner), *right, *left)))
        continue;
      AimedRay<T> aimed = AimedRay<T>::along(viewpoint_.offset(pieces[i].start));
      // Any two walls may meet at the seam.
      if (i == 0 && !cross_on(aimed.exact_ray(viewer()), *right, *left)) continue;
      aimed.wall = survey_.wall_of(aimed.exact_ray(viewer()).shut_by(*left) != 0 ? i : before);
      aimed.is_dark = false;
      if (aimed.exact_ray(viewer()).shut_by(*aimed.wall) != 0 && distance_of(aimed) <= checked_.range)
        rays.push_back(aimed);
    }
  }

  RaySample<T> sample_of(const AimedRay<T>& aimed) const {
    RaySample<T> sample;
    describe(aimed, face_of(aimed), edge_at(aimed), sample);
    return sample;
  }

  /// Joins the ends of `rays` into a polygon. They are in order of key, starting at `first` and wrapping round.
  SIGHTLINE_DETAIL_NOINLINE Status close(std::span<const AimedRay<T>> rays, std::size_t first,
                                         VisibilityPolygon<T>& polygon) const {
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
  static bool cross_on(const ExactRay& ray, const Segment<T>& p, const Segment<T>& q) {
    return (ray.shut_by(p) & ray.shut_by(q)) == both_sides &&
           compare(ray, Contact<T>{&p, ray.reach_of(p)}, Contact<T>{&q, ray.reach_of(q)}) == 0;
  }

  static constexpr Edge shadow_edge{};
  static constexpr std::size_t fewest_rays_to_survey = 32;

  Status start(Status status, const Aabb<T>& bounds, const View<T>& view) {
    view_ = view;

    if (status != Status::ok) return status_ = status;
    checked_ = CheckedView<T>(bounds, view);
    const Borders<T> borders = borders_of(checked_);
    borders_.assign(borders.begin(), borders.end());
    viewpoint_.reset(checked_.origin, bounds);
    if (store_ == nullptr) {
      aperture_.open(viewpoint_, checked_, plain_walls_);
    } else {
      location_ = store_->walls().locate(checked_.origin);
      aperture_.open(viewpoint_, checked_, *store_, view.filter, location_);
    }
    return status_ = status;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void cast_alone(AimedRay<T>& aimed) const {
    aimed.wall = nullptr;
    if (aperture_.is_lit(aimed.key)) {
      const ExactRay ray = aimed.exact_ray(viewer());
      // A walk with no limit to check is quicker.
      const double reach = checked_.is_ranged || checked_.is_clipped ? checked_.radius / length(ray.direction()) : 1e80;
      aimed.wall =
          within_frame(ray, store_ == nullptr ? closest_contact<T>(ray, plain_walls_) : stop_of(ray, reach)).wall;
    }
    aimed.is_dark = aimed.wall == nullptr;
  }

  Contact<T> stop_of(const ExactRay& ray, double reach) const {
    const Contact<T> first = first_contact(store_->walls(), ray, location_, reach, blocking());
    const bool goes_on = is_terrain(first) && (!aperture_.stance() || aperture_.stance()->past_terrain(ray) == 0);
    return goes_on ? contact_past(store_->walls(), ray, location_, reach, blocking(), first) : first;
  }

  double distance_of(const AimedRay<T>& aimed) const {
    const ExactRay ray = aimed.exact_ray(viewer());
    return unfused(ray.reach_of(*aimed.wall) * length(ray.direction()));
  }

  Face<T> face_of(const AimedRay<T>& aimed) const {
    return aimed.wall == nullptr ? Face<T>() : Face<T>(viewer(), *aimed.wall);
  }

  void describe(const AimedRay<T>& aimed, const Face<T>& face, const Edge& edge, RaySample<T>& sample) const {
    const Pair direction = Pair::of(aimed.unit);
    direction.store(sample.direction);
    Pen<T>::copy(edge, sample.stopped_by);
    double distance = 0;
    if (!face.meet(direction, sample.point, distance) ||
        (aimed.is_at_corner && wall_ends_at(*aimed.wall, rounded<T>(aimed.tip)))) [[unlikely]] {
      distance = meet_carefully(aimed, sample.point);
    }
    sample.distance = static_cast<T>(lesser(distance, checked_.range));
  }

  /// Returns the distance.
  SIGHTLINE_DETAIL_NOINLINE double meet_carefully(const AimedRay<T>& aimed, Vec2<T>& point) const {
    if (aimed.wall == nullptr) {
      const double distance = aimed.is_dark ? 0 : checked_.range;
      point = flushed(rounded<T>(viewer() + aimed.unit * distance));
      return distance;
    }
    const bool ends_at_corner = aimed.is_at_corner && wall_ends_at(*aimed.wall, rounded<T>(aimed.tip));
    point = ends_at_corner ? rounded<T>(aimed.tip) : impact_on(aimed.exact_ray(viewer()), *aimed.wall).point;
    return distance_of(aimed);
  }

  /// Takes the rays in rows that meet one wall, between which there is nothing to decide.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void join(std::span<const AimedRay<T>> rays, std::size_t first,
                                                           PolygonWriter<T>& writer) const {
    writer.begin(checked_, finite_reach(unlimited<T>));
    const std::span<RaySample<T>> samples = writer.rays(rays.size());
    const auto end_of = [&](std::size_t i) {
      return checked_.penetration == 0 ? samples[i].point : penetrated(rays[i], samples[i].point);
    };
    const bool has_plain_rows = checked_.penetration == 0 && aperture_.cuts().empty();

    // The first chord spans the seam, so its slice is cut in two there.
    std::size_t before = (first + rays.size() - 1) % rays.size();
    samples[before] = sample_of(rays[before]);
    const Direction<T> last{rays[before].key, end_of(before), none};
    Direction<T> from{last.key - last_key, last.point, none};
    Pen<T> pen = writer.pen(2 * rays.size() + 1);
    Slice<T>& across_seam = *pen.next_slice;
    for (std::size_t i = first, left = rays.size(); left > 0; i = i < rays.size() ? i : 0) {
      const Face<T> face = face_of(rays[i]);
      const Edge edge = edge_at(rays[i]);
      describe(rays[i], face, edge, samples[i]);
      const Direction<T> to{rays[i].key, end_of(i), none};
      const bool pinches = is_gap(rays[before], from.key, rays[i]);
      // A chord between opposite rays holds no ground either.
      if (pinches || to.key - from.key > 2 - key_error_bound) [[unlikely]] {
        pen.slice(from, Slice<T>::dark(checked_.origin));
        pen.slice(to, {to.point, to.point});
      } else {
        pen.slice(from, {from.point, to.point});
      }
      if (pinches) [[unlikely]] {
        pen.vertex(from.point, {aperture_.kind_at(rays[before].key)});
        pen.vertex(checked_.origin, {aperture_.kind_at(rays[i].key)});
      } else {
        pen.vertex(from.point, rays[before].wall == rays[i].wall
                                   ? samples[i].stopped_by
                                   : edge_between(rays[before], samples[before], rays[i], samples[i]));
      }

      const AimedRay<T>* ray = &rays[i];
      RaySample<T>* sample = &samples[i];
      const AimedRay<T>* const stop =
          ray + (has_plain_rows && ray->wall != nullptr ? lesser(left, rays.size() - i) - 1 : 0);
      for (; ray != stop && ray[1].wall == ray->wall; ++ray, ++sample) {
        describe(ray[1], face, edge, sample[1]);
        pen.slice({ray->key, sample->point, none}, {sample->point, sample[1].point});
        pen.vertex(sample->point, edge);
      }
      before = static_cast<std::size_t>(ray - rays.data());
      from.key = ray->key;
      from.point = has_plain_rows ? sample->point : to.point;
      left -= before + 1 - i;
      i = before + 1;
    }
    pen.vertex(from.point, {});
    across_seam.start = Viewpoint<T>::first();
    pen.slice(last, across_seam.limit);
    writer.pen(0) = pen;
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
  SIGHTLINE_DETAIL_NOINLINE Vec2<T> penetrated(const AimedRay<T>& aimed, Vec2<T> hit) const {
    if (store_ == nullptr || aimed.wall == nullptr) return hit;
    const ExactRay ray = aimed.exact_ray(viewer());
    const Blocking<T> blocks = blocking();
    const WayIn<T> way_in{*store_, blocks, Wall<T>::of(aimed.wall), ray};
    if (!way_in.goes_in()) return hit;
    const double scale = length(ray.direction());
    const double distance = WayIn<T>::reach(distance_of(aimed), checked_.penetration, checked_.range);
    const Contact<T> back = within_frame(ray, first_contact(store_->walls(), ray, location_, distance / scale, way_in));
    return back.t <= distance / scale && back.wall != nullptr
               ? impact_on(ray, *back.wall).point
               : flushed(rounded<T>(ray.at(lesser(back.t, distance / scale))));
  }

  /// A chord is a wall's if both its ends are on that wall, and the range's if both are on the circle.
  const Edge& edge_between(const AimedRay<T>& p, const RaySample<T>& at_p, const AimedRay<T>& q,
                           const RaySample<T>& at_q) const {
    const double tolerance =
        8 * static_cast<double>(std::numeric_limits<T>::epsilon()) *
        (taxicab(Pair::of(checked_.origin)) + static_cast<double>(at_p.distance) + static_cast<double>(at_q.distance));
    const auto touches = [&](const Segment<T>* wall, const RaySample<T>& sample) {
      if (wall == nullptr) return static_cast<double>(sample.distance) >= checked_.range - tolerance;
      const Pair a = Pair::of(wall->a) - Pair::of(sample.point);
      const Pair b = Pair::of(wall->b) - Pair::of(sample.point);
      const Pair terms = a * swapped(b);
      return absolute(terms - swapped(terms)).first() <= tolerance * taxicab(b - a) &&
             squared_distance_to(a.real(), b.real()) <= tolerance * tolerance;
    };
    if (touches(p.wall, at_q)) return at_p.stopped_by;
    return touches(q.wall, at_p) ? at_q.stopped_by : shadow_edge;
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
  Survey<T> survey_;
};

}  // namespace sightline::detail
