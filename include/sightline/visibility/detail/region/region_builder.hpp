#pragma once

#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/region/caster_search.hpp>
#include <sightline/visibility/detail/region/ground_joiner.hpp>
#include <sightline/visibility/detail/region/mesh_writer.hpp>
#include <sightline/visibility/detail/region/shadows.hpp>
#include <sightline/visibility/region.hpp>

#include <initializer_list>
#include <span>
#include <vector>

namespace sightline::detail {

/// Builds a region with holes.
///
/// 1. Find what bounds the light. For a view that is its *hull*, the polygon of the walls that block at every height of
///    the line. For the sun it is the box.
/// 2. Gather the walls and caps that the light may pass over or under: `CasterSearch`.
/// 3. Turn both into edges, and sweep across them: `Shadows` and `ShadeSweep`.
/// 4. Join what is lit: `GroundJoiner`.
/// 5. Cut it by the range, round it, and write triangles and rings: `MeshWriter`.
///
/// It takes O(n log n) for n casters, and a step for each time that the outlines of two shadows cross.
template <typename T>
class RegionBuilder {
 public:
  Status build(ExactBuilder<T>& exact, const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region) {
    const Status status = gather(exact, scene, view, region);
    if (status != Status::ok) return status;
    shade(region);
    write(region);
    return status;
  }

  Status build(const Scene<T>& scene, const Sun<T>& sun, const Aabb<T>& given_box, VisibleRegion<T>& region) {
    RegionParts<T>& parts = RegionAccess::parts(region);
    parts.clear();
    const Status status = first_error(validate_sun(scene, sun), validate(given_box, Status::invalid_bounds));
    // The ignore list may be the hull's.
    parts.sunlight.ignored.assign(sun.filter.ignore);
    if (refuse<T>(parts.hull, status, {}) != Status::ok) return status;
    const SceneStore<T>& store = SceneAccess::store(scene);
    const Aabb<T> box = parts.sunlight.box = flushed(given_box);
    parts.sunlight.sun = {sun.toward, sun.slope, sun.height, {sun.filter.mask}};
    parts.sunlight.revision = store.changes().now();
    parts.casters.frame = LightFrame::under_sun(sun.toward, box);
    shadows_.start(parts.casters.frame);
    if (box.lower.x < box.upper.x && box.lower.y < box.upper.y) {
      search_.under_sun(
          store, store.blocking(filter_of(parts.sunlight.whole_sun()), box.lower, false, ignored_).from(Vantage::afar),
          line_to(sun, box.lower), box, parts.casters);
      const auto sides = sides_of(box);
      shadows_.add_window(std::array<Real2, 4>{sides[0].a, sides[1].a, sides[2].a, sides[3].a});
      join(parts);
    }
    write(region);
    return status;
  }

  /// Steps 1 and 2 for a view, which are enough for `contains`.
  Status gather(ExactBuilder<T>& exact, const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region) {
    const SceneStore<T>& store = SceneAccess::store(scene);
    RegionParts<T>& parts = RegionAccess::parts(region);
    parts.clear();
    noticed_.clear();
    const Status status = exact.build(sightline::validate(scene, view), store, view, parts.hull, {&noticed_});
    if (status != Status::ok) return status;
    checked_ = {scene.bounds(), view};
    const Blocking<T> blocking = store.blocking(parts.hull.view().filter, checked_.origin, false, ignored_);
    parts.casters.frame = LightFrame::about_lamp(checked_.origin, checked_.radius);
    parts.sees_origin = true;
    if (slopes(view.filter) && !checked_.is_blind) {
      search_.about_lamp(store, blocking, noticed_, shifted(parts.hull.bounding_box(), {}), parts.casters);
      parts.casters.stance = exact.stance();
      if (!parts.casters.caps.empty())
        parts.sees_origin = sees_own_place(store, blocking, store.walls().locate(checked_.origin));
    }
    return finish(parts), status;
  }

  /// Steps 3 and 4 for that view. The light also keeps within each of the counter-clockwise `windows`.
  void shade(VisibleRegion<T>& region, std::initializer_list<std::span<const Real2>> windows = {}) {
    RegionParts<T>& parts = RegionAccess::parts(region);
    const Slices<T>& hull = PolygonAccess::slices(parts.hull);
    if (!hull.exists()) return;
    parts.is_finished = false;
    shadows_.start(parts.casters.frame);
    shadows_.add_hull(hull);
    for (const std::span<const Real2> ring : windows) {
      if (!ring.empty()) shadows_.add_window(ring);
    }
    join(parts);
    finish(parts);
  }

  /// Step 5.
  void write(VisibleRegion<T>& region) {
    RegionParts<T>& parts = RegionAccess::parts(region);
    parts.is_finished = false;
    const bool is_ranged = !parts.is_sunlit() && checked_.is_ranged;
    if (is_ranged) range_.reset(checked_);
    writer_.write(parts.ground, parts.casters.frame, is_ranged ? &range_ : nullptr,
                  parts.is_sunlit() ? parts.sunlight.box : checked_.frame, parts.mesh);
    finish(parts);
  }

  /// The walls that the last hull came across.
  std::span<const Wall<T>* const> noticed() const { return noticed_; }

 private:
  static void finish(RegionParts<T>& parts) {
    if (parts.faces.empty()) parts.faces.emplace_back();
    parts.is_finished = true;
  }

  void join(RegionParts<T>& parts) {
    parts.first_caster_source = static_cast<Index>(shadows_.faces().size());
    shadows_.add_casters(parts.casters);
    const ShadeSweep& sweep = shadows_.sweep();
    joiner_.join(parts.casters.frame, sweep, shadows_.doubts(), parts.ground);
    parts.faces.assign(shadows_.faces().begin(), shadows_.faces().end());
  }

  CheckedView<T> checked_;
  IgnoreMarks ignored_;
  std::vector<const Wall<T>*> noticed_;
  CasterSearch<T> search_;
  Shadows<T> shadows_;
  GroundJoiner joiner_;
  RangeCircle<T> range_;
  MeshWriter<T> writer_;
};

/// Empties a region that cannot be built, and returns the cause.
template <typename T>
Status refuse(VisibleRegion<T>& region, Status cause, const View<T>& view) {
  RegionAccess::parts(region).clear();
  return refuse(RegionAccess::parts(region).hull, cause, view);
}

}  // namespace sightline::detail
