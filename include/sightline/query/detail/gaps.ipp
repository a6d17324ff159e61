#pragma once

// The definitions for `query/gaps.hpp`, which includes this.

#include <sightline/query/detail/gap_finder.hpp>

namespace sightline {

template <typename T>
Status find_gaps(const Scene<T>& scene, std::type_identity_t<T> width, std::vector<Segment<T>>& segments,
                 const Filter& filter) {
  using namespace detail;
  segments.clear();
  const Status status = first_error(scene.status(), validate_coordinate(width),
                                    width < 0 ? Status::invalid_width : Status::ok, validate(filter));
  if (status == Status::ok && width > 0) GapFinder<T>(scene, filter, static_cast<double>(width)).find(segments);
  return status;
}

SIGHTLINE_DETAIL_COMPILED(Status find_gaps<float>(const Scene<float>&, float, std::vector<Segment<float>>&,
                                                  const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status find_gaps<double>(const Scene<double>&, double, std::vector<Segment<double>>&,
                                                   const Filter&));

}  // namespace sightline
