#pragma once

#include <sightline/render/detail/soft/outliner.hpp>
#include <sightline/visibility/detail/exact/aperture.hpp>
#include <sightline/visibility/detail/exact/terrain_pass.hpp>

#include <span>

namespace sightline::detail {

/// Looks from a soft light's centre or from a corner, and gives what it sees as strokes.
template <typename T>
class Lookout {
 public:
  /// It keeps to the range and the frame of a view, and refers to that until it is started again.
  void start(const SceneStore<T>& store, const CheckedView<T>& view, double radius) {
    store_ = &store;
    view_ = &view;
    radius_ = radius;
    outliner_.start(view);
  }

  /// Returns what the directions of the next look are measured by.
  Viewpoint<T>& stand_at(Vec2<T> point, Location location) {
    viewpoint_.reset(point, view_->bounds);
    location_ = location;
    return viewpoint_;
  }

  std::span<const Stroke<T>> look_round(const Aperture<T>& aperture, const Blocking<T>& blocking) {
    begin();
    look(aperture.sectors(), aperture.past_terrain(), view_->radius, blocking);
    if (is_soft()) store_->walls().for_each_through(viewpoint_.viewer(), location_, Notice<T>{&edge_on_});
    return outliner_.finish();
  }

  /// From the corner of a penumbra. The sector may cross the seam.
  SIGHTLINE_DETAIL_NOINLINE std::span<const Stroke<T>> look_into(const Sector<T>& sector, const Penumbra& penumbra,
                                                                 const Blocking<T>& blocking, bool stops_at_terrain) {
    if (viewpoint_.turn_between(sector.from, sector.to) <= 0) return {};
    begin();
    const auto look_in = [&](const Sector<T>& part) {
      if (viewpoint_.compare(part.from, part.to) >= 0) return;
      look({&part, 1}, {&part, std::size_t{stops_at_terrain}}, reach_of(penumbra), blocking);
    };
    if (sector.from.key - sector.to.key > 1) {
      look_in({sector.from, Viewpoint<T>::last()});
      look_in({Viewpoint<T>::first(), sector.to});
    } else {
      look_in(sector);
    }
    return outliner_.finish();
  }

  /// After `look_round`, it holds each wall that is edge-on and in sight for some length, and a few more.
  std::vector<const Wall<T>*>& edge_on() { return edge_on_; }

  Viewpoint<T>& viewpoint() { return viewpoint_; }
  const Outliner<T>& outliner() const { return outliner_; }

 private:
  bool is_soft() const { return radius_ > least_coordinate; }

  /// No point of a penumbra that is in range is further from its corner. Each way in it has a cosine of at least
  /// `1 - spread^2` with the way from the light.
  double reach_of(const Penumbra& penumbra) const {
    if (!view_->is_ranged) return 2 * view_->radius;
    return greater(unfused(1.001 * view_->range) - unfused(penumbra.distance * (1 - squared(penumbra.spread))), 0.0);
  }

  void begin() {
    horizon_builder_.start(store_->walls(), viewpoint_, *view_, location_);
    outliner_.begin(viewpoint_.viewer());
  }

  void look(std::span<const Sector<T>> sectors, std::span<const Sector<T>> past_terrain, double reach,
            const Blocking<T>& blocking) {
    edge_on_.clear();
    const auto pieces = terrain_.run(horizon_builder_, *store_, viewpoint_, sectors, past_terrain, reach, blocking,
                                     {is_soft() ? &edge_on_ : nullptr});
    std::erase_if(edge_on_, [&](const Wall<T>* wall) { return !is_edge_on(*wall, viewpoint_.viewer()); });
    if (!is_soft() || (edge_on_.empty() && terrain_.nearest().empty())) return outliner_.add(pieces, viewpoint_);
    find_forks(pieces, blocking);
    outliner_.add(pieces, forks_.found(), viewpoint_);
  }

  SIGHTLINE_DETAIL_NOINLINE void find_forks(typename Forks<T>::Pieces horizon, const Blocking<T>& blocking) {
    forks_.clear();
    forks_.add_terrain(terrain_.nearest(), viewpoint_, view_->origin, radius_);
    for (const Wall<T>* wall : edge_on_) {
      const bool is_ahead = dot(Real2(wall->a) - viewpoint_.viewer(), Real2(wall->b) - viewpoint_.viewer()) > 0;
      if (is_ahead && blocking(*wall)) forks_.add_edge_on(*wall, horizon, viewpoint_);
    }
    // What is found out of range may differ after `optimize()`.
    forks_.keep_within(view_->origin, view_->radius);
  }

  const SceneStore<T>* store_ = nullptr;
  const CheckedView<T>* view_ = nullptr;
  double radius_ = 0;
  Viewpoint<T> viewpoint_;
  Location location_{};
  HorizonBuilder<T> horizon_builder_{BackWalls::skipped};
  TerrainPass<T> terrain_;
  std::vector<const Wall<T>*> edge_on_;
  Forks<T> forks_;
  Outliner<T> outliner_;
};

}  // namespace sightline::detail
