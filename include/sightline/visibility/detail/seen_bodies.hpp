#pragma once

#include <sightline/query/detail/fill.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/outline_boxes.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/detail/region/piece_tree.hpp>
#include <sightline/visibility/detail/region/region_builder.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sightline::detail {

/// The engine of `VisibilityBuilder::seen_bodies`.
template <typename T>
class SeenBodies {
 public:
  Status list(ExactBuilder<T>& exact, const Scene<T>& scene, const View<T>& view, std::vector<BodyId>& bodies,
              std::uint32_t also_layers) {
    noticed_.clear();
    const Status status = exact.build(scene, view, region_, {&noticed_});
    bodies.clear();  // Not sooner, since the view may ignore the bodies that are listed here.
    for (const Edge& edge : region_.edges()) {
      if (edge.kind == EdgeKind::wall && (bodies.empty() || bodies.back() != edge.body)) bodies.push_back(edge.body);
    }
    sort_and_drop_repeats(bodies);

    const SceneStore<T>& store = SceneAccess::store(scene);
    const Blocking<T> blocking = store.blocking(region_.view().filter, flushed(view.origin), false);
    outline_boxes_.build(region_);
    const auto on_edges = static_cast<std::ptrdiff_t>(bodies.size());
    for (const Wall<T>* wall : noticed_) {
      if (wall->a == wall->b || !(blocking(*wall) || blocking.finds(*wall, also_layers))) continue;
      const BodyId body = store.id_of(wall->body);
      const bool is_listed = std::binary_search(bodies.begin(), bodies.begin() + on_edges, body) ||
                             (!bodies.empty() && bodies.back() == body);

      if (!is_listed && outline_boxes_.may_reach(*wall) && PolygonAccess::slices(region_).share_of(*wall, dust) > dust)
        bodies.push_back(body);
    }
    sort_and_drop_repeats(bodies);
    return status;
  }

  Status list_sloping(ExactBuilder<T>& exact, RegionBuilder<T>& regions, const Scene<T>& scene, const View<T>& view,
                      std::vector<BodyId>& bodies, std::uint32_t also_layers) {
    const Status status = regions.gather(exact, scene, view, sloping_);
    bodies.clear();
    if (status != Status::ok) return status;
    regions.shade(sloping_);
    const auto& parts = RegionAccess::parts(sloping_);
    const LightFrame& frame = parts.casters.frame;
    pieces_.build(parts.ground, frame);

    const SceneStore<T>& store = SceneAccess::store(scene);
    const Blocking<T> blocking = store.blocking(parts.hull.view().filter, flushed(view.origin), false);
    for (const Wall<T>* wall : regions.noticed()) {
      const bool blocks = blocking.faces(*wall) && meets(blocking.heights_of(*wall), *view.filter.elevation);
      if (wall->a == wall->b || !(blocks || blocking.finds(*wall, also_layers))) continue;
      if (!bodies.empty() && bodies.back() == store.id_of(wall->body)) continue;
      LitShare lit(parts.ground, frame, wall->a, wall->b, finite_reach(view.range));
      pieces_.for_each_near(wall->a, wall->b, [&](Index i) {
        if (lit.share() == 0) lit.add(parts.ground.pieces[i], parts.shaded_edges(parts.ground.pieces[i]));
      });
      if (lit.share() > 0) bodies.push_back(store.id_of(wall->body));
    }
    sort_and_drop_repeats(bodies);
    return status;
  }

 private:
  VisibilityPolygon<T> region_;
  OutlineBoxes<T> outline_boxes_;
  std::vector<const Wall<T>*> noticed_;
  VisibleRegion<T> sloping_;
  PieceTree<T> pieces_;
};

}  // namespace sightline::detail
