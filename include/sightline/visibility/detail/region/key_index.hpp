#pragma once

#include <sightline/visibility/detail/region/light_frame.hpp>

#include <array>
#include <span>
#include <vector>

namespace sightline::detail {

/// Finds the items whose span of keys holds a key. It puts them in buckets of equal width.
class KeyIndex {
 public:
  void clear() { bucket_count_ = 0; }

  /// `keys_of(i)` gives the span of each item, as `LightFrame::keys_between` does.
  template <typename KeysOf>
  void build(const LightFrame& frame, Index count, const KeysOf& keys_of) {
    bucket_count_ = 0;
    double widths = 0;
    for (Index i = 0; i < count; ++i)
      widths += lesser(frame.share_of(keys_of(i)[1]) - frame.share_of(keys_of(i)[0]), 1.0);
    // There are fewer where items are so wide that each would be in many.
    const Index buckets = 4 + static_cast<Index>(count / greater(widths, 2.0));
    const auto for_each_entry = [&](const auto& visit) {
      for (Index i = 0; i < count; ++i)
        for_each_bucket(frame, buckets, keys_of(i), [&](Index bucket) { visit(i, bucket); });
    };
    starts_.assign(buckets + 2, 0);
    for_each_entry([&](Index /*item*/, Index bucket) { ++starts_[bucket + 2]; });
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    entries_.resize(starts_.back());
    for_each_entry([&](Index item, Index bucket) { entries_[starts_[bucket + 1]++] = item; });
    bucket_count_ = buckets;
  }

  /// The items that hold a key or are within rounding of it, and a few more.
  std::span<const Index> at(const LightFrame& frame, double key) const {
    if (bucket_count_ == 0 || starts_.empty()) return {};
    const auto bucket = static_cast<Index>(clamped(frame.share_of(key) * bucket_count_, 0.0, bucket_count_ - 1.0));
    return {entries_.data() + starts_[bucket], starts_[bucket + 1] - starts_[bucket]};
  }

 private:
  template <typename Visit>
  static void for_each_bucket(const LightFrame& frame, Index count, const std::array<double, 2>& keys,
                              const Visit& visit) {
    // They are counted from a whole turn before the first, so that none is negative.
    const auto bucket_of = [&](double share) {
      return static_cast<Index>((1 + (frame.is_lamp() ? share : clamped(share, 0.0, 1 - 1e-9))) * count);
    };
    const Index first = bucket_of(frame.share_of(keys[0]) - 1e-9);
    Index bucket = first % count;
    for (Index left = lesser(bucket_of(frame.share_of(keys[1]) + 1e-9) - first + 1, count); left > 0; --left) {
      visit(bucket);
      bucket = bucket + 1 < count ? bucket + 1 : 0;
    }
  }

  Index bucket_count_ = 0;
  std::vector<Index> starts_;
  std::vector<Index> entries_;
};

}  // namespace sightline::detail
