#pragma once

#include <sightline/render/detail/faces/patches.hpp>
#include <sightline/render/detail/triangle_fan.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Turns bands and patches into triangles.
template <typename T>
class FaceWriter {
 public:
  void clear() {
    vertices_.clear();
    indices_.clear();
  }

  void start(const LightTexture<T>& texture, std::span<const Ramp> ramps) {
    texture_ = texture.in_lanes();
    ramps_ = ramps;
  }

  /// Writes the bands that are whole and evenly lit, and returns the numbers of the others.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::span<const Index> write_plain(std::span<const Band<T>> bands,
                                                                                    double depth) {
    others_.clear();
    Index* other = others_.room_for(bands.size());
    Pen pen = pen_for(4 * bands.size());
    for (std::size_t i = 0; i < bands.size(); ++i) {
      const Band<T>& band = bands[i];
      if (band.is_clear && band.last_rival == none && band.has_back(depth) && is_even(band)) {
        const std::array corners{Pair::of(band.from), band.tip(0, depth), band.tip(1, depth), Pair::of(band.to)};
        pen.write_fan(corners, band.inward, [level = level_of(band)](Pair /*corner*/) { return level; });
      } else {
        *other++ = static_cast<Index>(i);
      }
    }
    put_down(pen);
    others_.end_at(other);
    return others_.items();
  }

  void write(Patch patch, const Band<T>& band, Patches& patches) {
    if (!is_even(band)) return write_slices(patch, band, patches);
    write_fan(patches.outline(patch), band, [level = level_of(band)](Pair /*corner*/) { return level; });
  }

  std::span<const LightVertex<T>> vertices() const { return vertices_.items(); }
  std::span<const std::uint32_t> indices() const { return indices_.items(); }

 private:
  using Texture = typename LightTexture<T>::InLanes;

  /// Where the next vertex and triangle go.
  struct Pen {
    Texture texture;
    LightVertex<T>* vertex;
    std::uint32_t* triangle;
    Index number;

    /// It writes two corners at a time, so an odd one needs room for another.
    template <typename Corners, typename CoverageAt>
    void write_fan(const Corners& corners, Real2 inward, const CoverageAt& coverage_at) {
      Vec2<T> normal;
      (Pair::all(0) - Pair::of(inward)).store(normal);
      for (std::size_t i = 0; i < corners.size(); i += 2) {
        const Pair first = Pair::of(corners[i]);
        const Pair second = Pair::of(corners[lesser(i + 1, corners.size() - 1)]);
        const auto positions = Lanes<T>::of(first, second);
        const auto uvs = texture.uv_of(positions);
        positions.store_first(vertex[i].position);
        uvs.store_first(vertex[i].uv);
        positions.store_second(vertex[i + 1].position);
        uvs.store_second(vertex[i + 1].uv);
        vertex[i].coverage = static_cast<T>(coverage_at(first));
        vertex[i + 1].coverage = static_cast<T>(coverage_at(second));
        vertex[i].normal = vertex[i + 1].normal = normal;
      }
      vertex += corners.size();
      for (Index i = 2; i < corners.size(); ++i, triangle += 3) {
        triangle[0] = number;
        triangle[1] = number + i - 1;
        triangle[2] = number + i;
      }
      number += static_cast<Index>(corners.size());
    }
  };

  Pen pen_for(std::size_t corners) {
    return {texture_, vertices_.room_for(corners), indices_.room_for(3 * corners),
            static_cast<Index>(vertices_.size())};
  }

  void put_down(const Pen& pen) {
    vertices_.end_at(pen.vertex);
    indices_.end_at(pen.triangle);
  }

  bool is_even(const Band<T>& band) const {
    return band.ramp_count == 0 ||
           (band.ramp_count == 1 && ramps_[band.first_ramp].first == ramps_[band.first_ramp].last);
  }

  double level_of(const Band<T>& band) const {
    return band.ramp_count == 0 ? 1 : lesser(ramps_[band.first_ramp].first, 1.0);
  }

  /// Coverage bends at each end of a ramp, and is level in a mitre.
  SIGHTLINE_DETAIL_NOINLINE void write_slices(Patch rest, const Band<T>& band, Patches& patches) {
    const auto ramps = ramps_.subspan(band.first_ramp, band.ramp_count);
    for (std::size_t i = 0; i <= ramps.size() + 1 && rest.count >= 3; ++i) {
      Patch slice = rest;
      if (i <= ramps.size()) {
        const Real2 foot = band.from + band.along * (i < ramps.size() ? ramps[i].from : ramps.back().to);
        const auto parts = patches.split(rest, Side::of({foot, band.inward}), band.slack / 8);
        rest = parts[0];
        slice = parts[1];
      }
      const Ramp& ramp = ramps[clamped<std::size_t>(i, 1, ramps.size()) - 1];
      if (slice.count >= 3)
        write_fan(patches.outline(slice), band,
                  [&](Pair corner) { return lesser(ramp.at(band.place_of(corner.real()).x), 1.0); });
    }
  }

  template <typename CoverageAt>
  void write_fan(std::span<const Real2> outline, const Band<T>& band, const CoverageAt& coverage_at) {
    Pen pen = pen_for(outline.size() + 1);
    pen.write_fan(outline, band.inward, coverage_at);
    put_down(pen);
  }

  Scratch<Index> others_;
  Scratch<LightVertex<T>> vertices_;
  Scratch<std::uint32_t> indices_;
  Texture texture_{};
  std::span<const Ramp> ramps_;
};

}  // namespace sightline::detail
