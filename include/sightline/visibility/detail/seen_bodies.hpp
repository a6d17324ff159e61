#pragma once

#include <sightline/query/detail/fill.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/outline_boxes.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>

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

 private:
  VisibilityPolygon<T> region_;
  OutlineBoxes<T> outline_boxes_;
  std::vector<const Wall<T>*> noticed_;
};

}  // namespace sightline::detail
