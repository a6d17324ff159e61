#pragma once

#include <sightline/visibility/aperture.hpp>
#include <sightline/visibility/penetration.hpp>
#include <sightline/visibility/range_circle.hpp>
#include <sightline/visibility/sweep.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// The exact builder: it finds the horizon without rounding anything, then traces it into a polygon.
template <typename T>
class ExactBuilder {
 public:
  /// If `passed` is not null, it gets the walls that were looked at but do not block, some more than once.
  Status build(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
               std::vector<const Wall<T>*>* passed = nullptr) {
    const World<T>& world = world_of(scene);
    const Status status = sightline::validate(scene, view);
    PolygonWriter<T> writer(polygon, status, view, world.changes().now());
    if (status != Status::ok) return status;

    const Outlook<T> outlook(world.bounds(), view);
    const Location location = world.walls().locate(outlook.origin);
    const Blocking<T> blocking = world.blocking(view.filter, outlook.origin, true);
    compass_.reset(outlook.origin, world.bounds());
    aperture_.open(compass_, outlook, &world, view.filter, location);
    if (aperture_.sectors().empty()) return Status::ok;

    sweep_.start(world.walls(), compass_, outlook, location);
    const auto pieces = sweep_.run(aperture_.sectors(), outlook.radius, [&](const Wall<T>& wall) {
      const bool blocks = blocking(wall);
      if (!blocks && passed != nullptr) passed->push_back(&wall);
      return blocks;
    });
    if (outlook.is_ranged) range_.reset(outlook);
    if (outlook.penetration > 0) penetration_.start(world, compass_, outlook, location);
    trace(pieces, world, outlook, blocking, writer);
    return Status::ok;
  }

 private:
  using Piece = typename Horizon<T>::Piece;

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void trace(std::span<const Piece> pieces, const World<T>& world,
                                                            const Outlook<T>& outlook, const Blocking<T>& blocking,
                                                            PolygonWriter<T>& writer) {
    const auto on_circle = [&](const Bearing<T>& bearing) {
      return Mark{bearing.key, range_.along(compass_.offset(bearing))};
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
        writer.gap(right.key, aperture_.kind_at(right.key), aperture_.kind_at(left.key));
        continue;
      }
      if (pieces[i].wall == Horizon<T>::open) {
        begin_arc(right);
        continue;
      }

      const Wall<T>& wall = Wall<T>::of(pieces[i].wall);
      Mark from{right.key, compass_.hit(right, wall)};
      Mark to{left.key, compass_.hit(left, wall)};
      const bool starts_outside = outlook.is_ranged && !range_.holds(from.point);
      const bool ends_outside = outlook.is_ranged && !range_.holds(to.point);
      if (starts_outside) begin_arc(right);
      if ((starts_outside || ends_outside) && !range_.trim(wall, from, to)) {
        begin_arc(right);
        continue;
      }
      starts_outside ? range_.end_arc(from, writer) : end_arc(right);
      if (outlook.penetration > 0) {
        penetration_.write(wall, {right, left}, from, to, blocking, writer);
      } else {
        writer.stroke(from.key, rounded<T>(from.point), rounded<T>(to.point), edge_of(world, wall), wall);
      }
      if (ends_outside) range_.begin_arc(to);
    }
    end_arc(pieces.back().start);

    writer.finish(outlook.penetration == 0 && pieces.front().wall == pieces[pieces.size() - 2].wall);
  }

  Compass<T> compass_;
  Aperture<T> aperture_;
  Sweep<T> sweep_{BackWalls::skipped};
  RangeCircle<T> range_;
  Penetration<T> penetration_;
};

}  // namespace sightline::detail
