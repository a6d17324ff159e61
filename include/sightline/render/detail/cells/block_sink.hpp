#pragma once

#include <sightline/render/detail/cells/block.hpp>

#include <span>

namespace sightline::detail {

/// Where the cells of a scan go.
class BlockSink {
 public:
  virtual ~BlockSink() = default;

  /// No block is empty.
  virtual void add(std::span<const Block> blocks) = 0;

  /// True for some of the cells that it has already, which then need not be settled.
  virtual bool has(Cell /*cell*/) const { return false; }
};

}  // namespace sightline::detail
