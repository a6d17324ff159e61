#pragma once

// The definitions for `query/solids.hpp`, which includes this.

#include <sightline/query/detail/solid_search.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/scene/detail/ignore_list.hpp>

#include <algorithm>
#include <cstddef>

namespace sightline {

template <typename T>
Status solids_at(const Scene<T>& scene, Vec2<T> point, std::vector<BodyId>& bodies, const Filter& filter) {
  using namespace detail;
  const Status status = first_error(scene.status(), validate(point), validate(filter));
  // The filter may ignore bodies that are listed in the output. They stay at its front until the end.
  const bool holds_ignored = status == Status::ok && is_part_of(filter.ignore, bodies);
  if (!holds_ignored) bodies.clear();
  if (status != Status::ok) return status;
  const std::ptrdiff_t first_ignored = holds_ignored ? filter.ignore.data() - bodies.data() : 0;
  const auto old_count = static_cast<std::ptrdiff_t>(bodies.size());
  const SceneStore<T>& store = SceneAccess::store(scene);
  const auto is_wanted = [&](Index body) {
    const BodyId* const ignored = holds_ignored ? bodies.data() + first_ignored : filter.ignore.data();
    const BodyRecord<T>& record = store.body(body);
    return record.is_enabled && (!filter.elevation || holds(record.options.heights, filter.elevation->eye)) &&
           std::count(ignored, ignored + filter.ignore.size(), store.id_of(body)) == 0;
  };
  for_each_solid_at(store, flushed(point), filter.mask, is_wanted,
                    [&](Index body) { bodies.push_back(store.id_of(body)); });
  bodies.erase(bodies.begin(), bodies.begin() + old_count);
  sort_and_drop_repeats(bodies);
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(Status solids_at<float>(const Scene<float>&, Vec2<float>, std::vector<BodyId>&,
                                                  const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status solids_at<double>(const Scene<double>&, Vec2<double>, std::vector<BodyId>&,
                                                   const Filter&));

}  // namespace sightline
