#pragma once

#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/exact/horizon_builder.hpp>
#include <sightline/visibility/detail/exact/penetration.hpp>
#include <sightline/visibility/detail/exact/plain_tracer.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>
#include <sightline/visibility/detail/exact/terrain_pass.hpp>

#include <cstddef>
#include <span>

namespace sightline::detail {

/// The exact builder: it finds the horizon without rounding anything, then traces it into a polygon.
template <typename T>
class ExactBuilder {
 public:
  /// Every wall with some length in the region is shown to `notice`, as are a few more, and some more than once.
  Status build(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon, Notice<T> notice = {}) {
    return build(validate_level(scene, view), SceneAccess::store(scene), view, polygon, notice);
  }

  /// The same for a view that has been checked. If it slopes, only the walls that block at all its heights count.
  Status build(Status status, const SceneStore<T>& store, const View<T>& view, VisibilityPolygon<T>& polygon,
               Notice<T> notice) {
    PolygonWriter<T> writer(polygon, status, view);
    if (status != Status::ok) return status;
    const CheckedView<T> checked(store.bounds(), view);
    if (checked.is_blind) {
      writer.finish(false, store.changes().now());
      return Status::ok;
    }

    const Location location = store.walls().locate(checked.origin);
    const Blocking<T> blocking = store.blocking(view.filter, checked.origin, true);
    Viewpoint<T>& viewpoint = writer.begin(checked, checked.range);
    aperture_.open(viewpoint, checked, &store, view.filter, location);
    if (notice.list != nullptr) store.walls().for_each_through(checked.origin, location, notice);
    horizon_builder_.start(store.walls(), viewpoint, checked, location);
    const auto pieces =
        terrain_.run(horizon_builder_, store, viewpoint, aperture_.sectors(), checked.radius, blocking, notice);
    if (checked.is_ranged) range_.reset(checked);
    if (checked.penetration > 0) penetration_.start(store, viewpoint, checked, location);
    trace(pieces, store, checked, viewpoint, blocking, notice, writer);
    return Status::ok;
  }

 private:
  using Piece = typename Horizon<T>::Piece;

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void trace(std::span<const Piece> pieces, const SceneStore<T>& store,
                                                            const CheckedView<T>& checked,
                                                            const Viewpoint<T>& viewpoint, const Blocking<T>& blocking,
                                                            Notice<T> notice, PolygonWriter<T>& writer) {
    const Disc<T> disc = range_.disc();
    const auto on_circle = [&](const Direction<T>& direction) {
      return OutlinePoint{direction.key, disc.along(viewpoint.offset(direction))};
    };
    const auto begin_arc = [&](const Direction<T>& direction) {
      if (!range_.is_in_arc()) range_.begin_arc(on_circle(direction));
    };
    const auto end_arc = [&](const Direction<T>& direction) {
      if (range_.is_in_arc()) range_.end_arc(on_circle(direction), writer);
    };

    plain_.start(checked, pieces.size());
    for (const Piece* piece = pieces.data(); piece != &pieces.back(); ++piece) {
      if (checked.penetration == 0 && Horizon<T>::is_wall(piece->wall) && plain_.takes(piece[0], piece[1])) {
        end_arc(piece->start);
        piece = plain_.trace(piece, &pieces.back(), store, viewpoint, writer);
        if (piece == &pieces.back()) break;
      }
      const Direction<T>& right = piece->start;
      const Direction<T>& left = piece[1].start;
      if (piece->wall == Horizon<T>::dark()) {
        end_arc(right);
        writer.slice(right, Slice<T>::dark(checked.origin));
        writer.gap(aperture_.kind_at(right.key), aperture_.kind_at(left.key));
        continue;
      }
      if (piece->wall == Horizon<T>::open) {
        writer.slice(right, Slice<T>::open());
        begin_arc(right);
        continue;
      }

      const Wall<T>& wall = Wall<T>::of(piece->wall);
      writer.slice(right, wall);
      OutlinePoint from{right.key, viewpoint.hit(right, wall)};
      OutlinePoint to{left.key, viewpoint.hit(left, wall)};
      const bool starts_outside = checked.is_ranged && !disc.holds(from.point);
      const bool ends_outside = checked.is_ranged && !disc.holds(to.point);
      if (starts_outside) begin_arc(right);
      if ((starts_outside || ends_outside) && !disc.trim(wall, from, to)) {
        begin_arc(right);
        continue;
      }
      starts_outside ? range_.end_arc(from, writer) : end_arc(right);
      if (checked.penetration == 0 || !penetration_.write(wall, {right, left}, from, to, blocking, notice, writer)) {
        writer.stroke(rounded<T>(from.point), rounded<T>(to.point), edge_of(store, wall));
      }
      if (ends_outside) range_.begin_arc(to);
    }
    end_arc(pieces.back().start);

    writer.finish(checked.penetration == 0 && pieces.front().wall == pieces[pieces.size() - 2].wall,
                  store.changes().now());
  }

  Aperture<T> aperture_;
  HorizonBuilder<T> horizon_builder_{BackWalls::skipped};
  TerrainPass<T> terrain_;
  PlainTracer<T> plain_;
  RangeCircle<T> range_;
  Penetration<T> penetration_;
};

}  // namespace sightline::detail
