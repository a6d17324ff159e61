#pragma once

#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/exact/horizon_builder.hpp>
#include <sightline/visibility/detail/exact/outline_piece.hpp>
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
               Notice<T> notice, Travel travel = Travel::sight) {
    return build_within(status, store, view, view.origin, polygon, notice,
                        [&](Viewpoint<T>& viewpoint, const CheckedView<T>& checked, Location location) {
                          aperture_.open(viewpoint, checked, store, view.filter, location, travel);
                        });
  }

  /// The same for a walk from `source` that has come to a corner. `open(viewpoint)` gives the directions that it goes
  /// on between.
  template <typename Open>
  void build_leg(const SceneStore<T>& store, const View<T>& view, Vec2<T> source, VisibilityPolygon<T>& polygon,
                 Notice<T> notice, const Open& open) {
    build_within(Status::ok, store, view, source, polygon, notice,
                 [&](Viewpoint<T>& viewpoint, const CheckedView<T>& /*checked*/, Location /*location*/) {
                   const auto [from, to] = open(viewpoint);
                   aperture_.open_between(viewpoint, from, to);
                 });
  }

  /// Of the last view that saw anything.
  const std::optional<Stance<T>>& stance() const { return aperture_.stance(); }

 private:
  using Piece = typename Horizon<T>::Piece;

  template <typename OpenAperture>
  Status build_within(Status status, const SceneStore<T>& store, const View<T>& view, Vec2<T> source,
                      VisibilityPolygon<T>& polygon, Notice<T> notice, const OpenAperture& open_aperture) {
    PolygonWriter<T> writer(polygon, status, view);
    if (status != Status::ok) return status;
    const CheckedView<T> checked(store.bounds(), view);
    if (checked.is_blind) {
      writer.finish(false, store.changes().now());
      return Status::ok;
    }

    const Location location = store.walls().locate(checked.origin);
    Blocking<T> blocking = store.blocking(view.filter, checked.origin, true, ignored_);
    blocking.source = flushed(source);
    Viewpoint<T>& viewpoint = writer.begin(checked, checked.range);
    open_aperture(viewpoint, checked, location);
    if (notice.list != nullptr) store.walls().for_each_through(checked.origin, location, notice);
    horizon_builder_.start(store.walls(), viewpoint, checked, location);
    const auto pieces = terrain_.run(horizon_builder_, store, viewpoint, aperture_.sectors(), aperture_.past_terrain(),
                                     checked.radius, blocking, notice);
    if (checked.is_ranged) range_.reset(checked);
    if (checked.penetration > 0) penetration_.start(store, viewpoint, checked, location);
    trace(pieces, {*this, store, checked, viewpoint, blocking, notice, writer});
    return Status::ok;
  }

  /// Writes a polygon's slices and edges for `outline_piece`.
  struct Outline {
    ExactBuilder& owner;
    const SceneStore<T>& store;
    const CheckedView<T>& checked;
    const Viewpoint<T>& viewpoint;
    const Blocking<T>& blocking;
    Notice<T> notice;
    PolygonWriter<T>& writer;

    OutlinePoint on_circle(const Direction<T>& way) const {
      return {way.key, owner.range_.disc().along(viewpoint.offset(way))};
    }
    bool is_in_arc() const { return owner.range_.is_in_arc(); }
    void begin_arc(const OutlinePoint& start) { owner.range_.begin_arc(start); }
    void end_arc(const OutlinePoint& end) { owner.range_.end_arc(end, writer); }

    void draw_gap(const Piece* piece) {
      writer.slice(piece->start, Slice<T>::dark(checked.origin));
      writer.gap(owner.aperture_.kind_at(piece[0].start.key), owner.aperture_.kind_at(piece[1].start.key));
    }

    void measure(const Piece* piece, WallInRange& seen) {
      const Direction<T>& right = piece[0].start;
      const Direction<T>& left = piece[1].start;
      if (piece->wall == Horizon<T>::open) return writer.slice(right, Slice<T>::open());
      const Wall<T>& wall = Wall<T>::of(piece->wall);
      writer.slice(right, wall);
      const Disc<T>& disc = owner.range_.disc();
      seen.from = {right.key, viewpoint.hit(right, wall)};
      seen.to = {left.key, viewpoint.hit(left, wall)};
      seen.starts_outside = checked.is_ranged && !disc.holds(seen.from.point);
      seen.ends_outside = checked.is_ranged && !disc.holds(seen.to.point);
      seen.is_empty = (seen.starts_outside || seen.ends_outside) && !disc.trim(wall, seen.from, seen.to);
    }

    void draw_wall(const Piece* piece, const WallInRange& seen) {
      const Wall<T>& wall = Wall<T>::of(piece->wall);
      if (checked.penetration == 0 || !owner.penetration_.write(wall, {piece[0].start, piece[1].start}, seen.from,
                                                                seen.to, blocking, notice, writer))
        writer.stroke(rounded<T>(seen.from.point), rounded<T>(seen.to.point), edge_of(store, wall));
    }
  };

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void trace(std::span<const Piece> pieces, Outline outline) {
    const auto end_arc = [&](const Direction<T>& way) {
      if (outline.is_in_arc()) outline.end_arc(outline.on_circle(way));
    };
    const bool is_plain = outline.checked.penetration == 0;
    plain_.start(outline.checked, pieces.size());
    for (const Piece* piece = pieces.data(); piece != &pieces.back(); ++piece) {
      if (is_plain && Horizon<T>::is_wall(piece->wall) && plain_.takes(piece[0], piece[1])) {
        end_arc(piece->start);
        piece = plain_.trace(piece, &pieces.back(), outline.store, outline.viewpoint, outline.writer);
        if (piece == &pieces.back()) break;
      }
      outline_piece<T>(piece, outline);
    }
    end_arc(pieces.back().start);
    outline.writer.finish(is_plain && pieces.front().wall == pieces[pieces.size() - 2].wall,
                          outline.store.changes().now());
  }

  IgnoreMarks ignored_;
  Aperture<T> aperture_;
  HorizonBuilder<T> horizon_builder_{BackWalls::skipped};
  TerrainPass<T> terrain_;
  PlainTracer<T> plain_;
  RangeCircle<T> range_;
  Penetration<T> penetration_;
};

}  // namespace sightline::detail
