#pragma once

#include <sightline/visibility/aperture.hpp>
#include <sightline/visibility/penetration.hpp>
#include <sightline/visibility/range_circle.hpp>
#include <sightline/visibility/sweep.hpp>

#include <cstddef>
#include <span>
#include <type_traits>

namespace sightline::detail {

/// The exact builder: it finds the horizon without rounding anything, then traces it into a polygon.
template <typename T>
class ExactBuilder {
 public:
  /// Every wall with some length in the region is shown to `notice`, as are a few more, and some more than once.
  template <typename Notice = Unnoticed>
  Status build(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon, const Notice& notice = {}) {
    const World<T>& world = world_of(scene);
    const Status status = sightline::validate(scene, view);
    PolygonWriter<T> writer(polygon, status, view);
    if (status != Status::ok) return status;
    const Outlook<T> outlook(world.bounds(), view);
    if (outlook.is_blind) {
      writer.finish(false, world.changes().now());
      return Status::ok;
    }

    const Location location = world.walls().locate(outlook.origin);
    const Blocking<T> blocking = world.blocking(view.filter, outlook.origin, true);
    Compass<T>& compass = writer.begin(outlook, outlook.range);
    aperture_.open(compass, outlook, &world, view.filter, location);
    if constexpr (!std::is_same_v<Notice, Unnoticed>) world.walls().for_each_through(outlook.origin, location, notice);
    sweep_.start(world.walls(), compass, outlook, location);
    const auto pieces = sweep_.run(aperture_.sectors(), outlook.radius, blocking, notice);
    if (outlook.is_ranged) range_.reset(outlook);
    if (outlook.penetration > 0) penetration_.start(world, compass, outlook, location);
    trace(pieces, world, outlook, compass, blocking, notice, writer);
    return Status::ok;
  }

 private:
  using Piece = typename Horizon<T>::Piece;

  template <typename Notice>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void trace(std::span<const Piece> pieces, const World<T>& world,
                                                            const Outlook<T>& outlook, const Compass<T>& compass,
                                                            const Blocking<T>& blocking, const Notice& notice,
                                                            PolygonWriter<T>& writer) {
    const Disc<T> disc = range_.disc();
    const auto on_circle = [&](const Bearing<T>& bearing) {
      return Mark{bearing.key, disc.along(compass.offset(bearing))};
    };
    const auto begin_arc = [&](const Bearing<T>& bearing) {
      if (!range_.is_in_arc()) range_.begin_arc(on_circle(bearing));
    };
    const auto end_arc = [&](const Bearing<T>& bearing) {
      if (range_.is_in_arc()) range_.end_arc(on_circle(bearing), writer);
    };

    for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
      const Bearing<T>& right = pieces[i].start;
      const Bearing<T>& left = pieces[i + 1].start;
      if (pieces[i].wall == Horizon<T>::dark()) {
        end_arc(right);
        writer.slice(right, Slice<T>::dark(outlook.origin));
        writer.gap(aperture_.kind_at(right.key), aperture_.kind_at(left.key));
        continue;
      }
      if (pieces[i].wall == Horizon<T>::open) {
        writer.slice(right, Slice<T>::open());
        begin_arc(right);
        continue;
      }

      const Wall<T>& wall = Wall<T>::of(pieces[i].wall);
      writer.slice(right, wall);
      Mark from{right.key, compass.hit(right, wall)};
      Mark to{left.key, compass.hit(left, wall)};
      const bool starts_outside = outlook.is_ranged && !disc.holds(from.point);
      const bool ends_outside = outlook.is_ranged && !disc.holds(to.point);
      if (starts_outside) begin_arc(right);
      if ((starts_outside || ends_outside) && !disc.trim(wall, from, to)) {
        begin_arc(right);
        continue;
      }
      starts_outside ? range_.end_arc(from, writer) : end_arc(right);
      if (outlook.penetration == 0 || !penetration_.write(wall, {right, left}, from, to, blocking, notice, writer)) {
        writer.stroke(rounded<T>(from.point), rounded<T>(to.point), edge_of(world, wall));
      }
      if (ends_outside) range_.begin_arc(to);
    }
    end_arc(pieces.back().start);

    writer.finish(outlook.penetration == 0 && pieces.front().wall == pieces[pieces.size() - 2].wall,
                  world.changes().now());
  }

  Aperture<T> aperture_;
  Sweep<T> sweep_{BackWalls::skipped};
  RangeCircle<T> range_;
  Penetration<T> penetration_;
};

}  // namespace sightline::detail
