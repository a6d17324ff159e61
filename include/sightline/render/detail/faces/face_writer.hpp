#pragma once

#include <sightline/geometry/detail/cell_triangles.hpp>
#include <sightline/render/detail/faces/claim.hpp>
#include <sightline/render/detail/faces/overlaps.hpp>
#include <sightline/render/detail/triangle_fan.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Turns patches into triangles, less what their rivals take.
template <typename T>
class FaceWriter {
 public:
  void clear() {
    vertices_.clear();
    indices_.clear();
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void write(const LightTexture<T>& texture,
                                                            std::span<const Band<T>> bands, std::span<const Ramp> ramps,
                                                            std::span<const Patch> patches,
                                                            std::span<const Pairing> pairs) {
    texture_ = texture;
    for (Index i = 0; i < patches.size(); ++i) {
      std::size_t rivals = 0;
      while (rivals < pairs.size() && pairs[rivals][0] == i) ++rivals;
      const Band<T>& band = bands[patches[i].band];
      const auto own_ramps = ramps.subspan(band.first_ramp, band.ramp_count);
      if (rivals == 0 && is_even(own_ramps)) {
        write_whole(patches[i], band, own_ramps);
      } else {
        write_shared(patches[i], own_ramps, pairs.first(rivals), bands, patches);
      }
      pairs = pairs.subspan(rivals);
    }
  }

  std::span<const LightVertex<T>> vertices() const { return vertices_.items(); }
  std::span<const std::uint32_t> indices() const { return indices_.items(); }

 private:
  static bool is_even(std::span<const Ramp> ramps) {
    return ramps.empty() || (ramps.size() == 1 && ramps[0].first == ramps[0].last);
  }

  /// Most rivals take nothing, or all that is beyond one line, which leaves a patch convex.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void write_shared(Patch patch, std::span<const Ramp> ramps,
                                                                   std::span<const Pairing> rivals,
                                                                   std::span<const Band<T>> bands,
                                                                   std::span<const Patch> patches) {
    const Band<T>& band = bands[patch.band];
    claims_.clear();
    for (const auto& pairing : rivals) {
      const Patch& rival = patches[pairing[1]];
      Claim& claim = *claims_.extend(1);
      if (!claim.stake(band, bands[rival.band], rival, rival.band < patch.band) || claim.settle(patch, band.slack / 8))
        claims_.retract(1);
      if (patch.count == 0) return;
    }
    claims_.size() == 0 && is_even(ramps) ? write_whole(patch, band, ramps) : write_cut(patch, band, ramps);
  }

  void write_whole(const Patch& patch, const Band<T>& band, std::span<const Ramp> ramps) {
    const auto first = static_cast<Index>(vertices_.size());
    const LightTexture<T> texture = texture_;
    const Real2 normal = Real2() - band.inward;
    const double coverage = ramps.empty() ? 1 : lesser(ramps[0].first, 1.0);
    const Index count = patch.count;
    LightVertex<T>* const vertices = vertices_.extend(count);
    for (Index i = 0; i < count; ++i) texture.write(patch.corners[i], coverage, vertices[i], normal);
    std::uint32_t* triangle = indices_.extend(3 * std::size_t{count - 2});
    for (Index i = 2; i < count; ++i, triangle += 3) {
      triangle[0] = first;
      triangle[1] = first + i - 1;
      triangle[2] = first + i;
    }
  }

  SIGHTLINE_DETAIL_NOINLINE void write_cut(const Patch& patch, const Band<T>& band, std::span<const Ramp> ramps) {
    mesh_.clear(grain<T> / 4, band.from);
    std::array<Index, Patch::most_corners> corners{};
    for (Index i = 0; i < patch.count; ++i) corners[i] = mesh_.add_point(patch.corners[i]);
    mesh_.add_cell({corners.data(), patch.count});
    for (const Claim& claim : claims_.items()) {
      for (Index cell = 0, end = mesh_.cell_count(); cell < end; ++cell) {
        if (mesh_.cell(cell).is_hidden) continue;
        const Index lost = mesh_.cut_out(cell, claim.sides(), [](Index /*kept*/) {});
        if (lost != none) mesh_.cell(lost).is_hidden = true;
      }
    }

    // Coverage bends at each end of a ramp, and is level in a mitre.
    for (Index cell = 0, end = mesh_.cell_count(); cell < end && !ramps.empty(); ++cell) {
      Index rest = mesh_.cell(cell).is_hidden ? none : cell;
      for (std::size_t i = 0; i <= ramps.size() && rest != none; ++i) {
        rest = mesh_.cut(
            rest, {band.from + band.along * (i < ramps.size() ? ramps[i].from : ramps.back().to), band.inward})[0];
      }
    }

    const auto coverage_at = [&](double place) {
      const auto is_before = [&](const Ramp& ramp) { return ramp.to < place; };
      return ramps.empty() ? 1 : std::partition_point(ramps.begin(), ramps.end() - 1, is_before)->at(place);
    };
    const auto first = static_cast<Index>(vertices_.size());
    LightVertex<T>* const vertices = vertices_.room_for(mesh_.point_count()) - first;
    vertices_.end_at(vertices + triangles_.build(mesh_, first, indices_, [&](Index point, Index number) {
      const Real2 position = mesh_.point(point);
      texture_.write(position, lesser(coverage_at(band.place_of(position).x), 1.0), vertices[number],
                     Real2() - band.inward);
    }));
  }

  Scratch<LightVertex<T>> vertices_;
  Scratch<std::uint32_t> indices_;
  LightTexture<T> texture_;
  Scratch<Claim> claims_;
  CellMesh mesh_;
  CellTriangles triangles_;
};

}  // namespace sightline::detail
