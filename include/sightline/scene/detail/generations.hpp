#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/scene/body.hpp>

#include <cstdint>
#include <vector>

namespace sightline::detail {

/// Tells apart the bodies that have had each slot. A generation is odd while its body lives.
template <typename Count = std::uint32_t>
class Generations {
 public:
  bool holds(BodyId id) const {
    return id.index < counts_.size() && counts_[id.index] == id.generation && id.generation % 2 == 1;
  }
  BodyId id_of(Index slot) const { return {slot, counts_[slot]}; }
  const Count* data() const { return counts_.data(); }

  /// After this, one call of `begin` cannot throw.
  void prepare() { reserve_more(counts_, 1); }

  BodyId begin(Index slot) {
    if (slot == counts_.size()) counts_.push_back(0);
    ++counts_[slot];
    return id_of(slot);
  }

  /// Returns whether the slot may be used again. Once its count has gone round, that would bring old ids back to life.
  bool end(Index slot) { return ++counts_[slot] != 0; }

 private:
  std::vector<Count> counts_;
};

}  // namespace sightline::detail
