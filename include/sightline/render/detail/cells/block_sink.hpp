#pragma once

#include <sightline/render/detail/cells/block.hpp>

#include <span>

namespace sightline::detail {

/// Refers to where the cells of a scan go, so that one scan serves them all. It has no virtual functions, since a
/// library with those needs C++ type information in a C program's sanitizers.
class BlockSink {
 public:
  template <typename Sink>
  static BlockSink to(Sink& sink) {
    BlockSink any;
    any.sink_ = &sink;
    any.add_ = [](void* own, std::span<const Block> blocks) { static_cast<Sink*>(own)->add(blocks); };
    if constexpr (requires { sink.has(Cell{}); })
      any.has_ = [](const void* own, Cell cell) { return static_cast<const Sink*>(own)->has(cell); };
    return any;
  }

  /// No block is empty.
  void add(std::span<const Block> blocks) const { add_(sink_, blocks); }

  /// True for some of the cells that it has already, which then need not be settled.
  bool has(Cell cell) const { return has_ != nullptr && has_(sink_, cell); }

 private:
  void* sink_ = nullptr;
  void (*add_)(void*, std::span<const Block>) = nullptr;
  bool (*has_)(const void*, Cell) = nullptr;
};

}  // namespace sightline::detail
