#pragma once

#include <sightline/render/detail/faces/pieces.hpp>
#include <sightline/render/detail/faces/soft_bands.hpp>
#include <sightline/render/detail/triangle_fan.hpp>

#include <cstdint>
#include <span>

namespace sightline::detail {

/// Turns the pieces of bands into triangles. This is where their corners are moved to the lamp's place, and rounded.
template <typename T>
class FaceWriter {
 public:
  void clear() {
    vertices_.clear();
    indices_.clear();
  }

  void start(const LightTexture<T>& texture, std::span<const Ramp> ramps) {
    texture_ = texture;
    ramps_ = ramps;
  }

  void write(const Band& band, std::span<const Real2> outline) {
    band.ramp_count == 0 ? write_fan(band, outline, [](Real2 /*corner*/) { return 1.0; }) : write_shaded(band, outline);
  }

  std::span<const LightVertex<T>> vertices() const { return vertices_.items(); }
  std::span<const std::uint32_t> indices() const { return indices_.items(); }

 private:
  /// Coverage bends at each end of a ramp, so the piece is cut there. It is level in a mitre.
  SIGHTLINE_DETAIL_NOINLINE void write_shaded(const Band& band, std::span<const Real2> outline) {
    const auto ramps = ramps_.subspan(band.first_ramp, band.ramp_count);
    const auto write_all = [&](const Pieces& pieces, const Ramp& ramp) {
      const auto coverage_at = [&](Real2 corner) { return lesser(ramp.at(band.place_of(corner).x), 1.0); };
      pieces.for_each([&](std::span<const Real2> piece) { write_fan(band, piece, coverage_at); });
    };
    const auto write_before = [&](double place, const Ramp& ramp) {
      slice_.start(band.tolerance);
      rest_.cut({band.from + band.along * place, band.inward()}, slice_);
      write_all(slice_, ramp);
    };
    rest_.start(band.tolerance);
    rest_.add(outline);
    if (ramps.front().first != ramps.front().last) write_before(0, ramps.front());
    for (const Ramp& ramp : ramps) {
      if (&ramp != &ramps.back() || ramp.first != ramp.last) write_before(ramp.to, ramp);
    }
    write_all(rest_, ramps.back());
  }

  template <typename CoverageAt>
  void write_fan(const Band& band, std::span<const Real2> outline, const CoverageAt& coverage_at) {
    SIGHTLINE_ASSERT(outline.size() >= 3);
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    const Vec2<T> normal = rounded<T>(Real2() - band.inward());
    const LightTexture<T> texture = texture_;
    LightVertex<T>* vertex = vertices_.extend(outline.size());
    for (const Real2 corner : outline) {
      texture.write_offset(Pair::of(corner), coverage_at(corner), *vertex);
      vertex++->normal = normal;
    }
    std::uint32_t* triangle = indices_.extend(3 * (outline.size() - 2));
    for (std::uint32_t i = 2; i < outline.size(); ++i, triangle += 3) {
      triangle[0] = first;
      triangle[1] = first + i - 1;
      triangle[2] = first + i;
    }
  }

  Scratch<LightVertex<T>> vertices_;
  Scratch<std::uint32_t> indices_;
  LightTexture<T> texture_;
  std::span<const Ramp> ramps_;
  Pieces rest_;
  Pieces slice_;
};

}  // namespace sightline::detail
