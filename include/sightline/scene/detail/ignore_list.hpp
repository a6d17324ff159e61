#pragma once

#include <sightline/scene/body.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// Whether `ids` points into `owner`.
inline bool is_part_of(std::span<const BodyId> ids, const std::vector<BodyId>& owner) {
  const auto offset = reinterpret_cast<std::uintptr_t>(ids.data()) - reinterpret_cast<std::uintptr_t>(owner.data());
  return !ids.empty() && offset < owner.size() * sizeof(BodyId);
}

/// A copy of a filter's ignore list.
class IgnoreList {
 public:
  /// A part of this very list stays where it is, so the caller's span stays good.
  void assign(std::span<const BodyId> ids) {
    const bool is_ours = is_part_of(ids, storage_);
    if (!is_ours) storage_.assign(ids.begin(), ids.end());
    first_ = is_ours ? static_cast<std::size_t>(ids.data() - storage_.data()) : 0;
    count_ = ids.size();
  }

  std::span<const BodyId> ids() const {
    if (storage_.size() < first_ + count_) return {};  // It was moved from.
    return {storage_.data() + first_, count_};
  }

 private:
  std::vector<BodyId> storage_;
  std::size_t first_ = 0;
  std::size_t count_ = 0;
};

}  // namespace sightline::detail
