#pragma once

namespace sightline::detail {

/// Of two walls in the same place, whether the first is the one to name. They are given by index or by address, which
/// are in the same order. The mesh, the horizon and rays all go by this, so `optimize()` cannot change a name.
template <typename Handle>
constexpr bool wins_tie(Handle wall, Handle other) {
  return wall > other;
}

}  // namespace sightline::detail
