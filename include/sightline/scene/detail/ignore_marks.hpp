#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/scene/body.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// A long ignore list as a mark on each body, for a query that asks about many walls.
class IgnoreMarks {
 public:
  /// A list of up to so many is quicker to search than to mark.
  static constexpr std::size_t few = 8;

  /// Forgets the last list. `generations` has one for each body.
  SIGHTLINE_DETAIL_NOINLINE void assign(std::span<const BodyId> ids, std::span<const std::uint32_t> generations) {
    if (marks_.size() < generations.size()) marks_.resize(generations.size());
    const std::uint64_t mark = ++mark_;
    for (const BodyId id : ids) {
      if (id.index < generations.size() && id.generation == generations[id.index]) marks_[id.index] = mark;
    }
  }

  bool has(Index body) const { return marks_[body] == mark_; }

 private:
  std::vector<std::uint64_t> marks_;
  std::uint64_t mark_ = 0;
};

}  // namespace sightline::detail
