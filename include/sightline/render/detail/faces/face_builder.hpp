#pragma once

#include <sightline/render/detail/faces/band_finder.hpp>
#include <sightline/render/detail/faces/face_writer.hpp>
#include <sightline/render/detail/faces/feet.hpp>
#include <sightline/render/detail/faces/mitres.hpp>
#include <sightline/render/detail/faces/overlaps.hpp>
#include <sightline/render/detail/faces/patcher.hpp>

#include <cstdint>
#include <vector>

namespace sightline::detail {

/// Builds lit faces: a band behind each seen stretch, mitred, ended at the far side, and rid of its overlaps.
template <typename T>
class FaceBuilder {
 public:
  void clear() {
    writer_.clear();
    bands_.clear();
    ramps_.clear();
  }

  /// The polygon is exact, current and has no penetration.
  void build(const SceneStore<T>& store, const VisibilityPolygon<T>& polygon, double depth) {
    const auto outline = polygon.vertices();
    const auto edges = polygon.edges();
    on_walls_.clear();
    Index* listed = on_walls_.room_for(edges.size());
    for (Index i = 0; i < edges.size(); ++i) {
      *listed = i;
      listed += std::size_t{edges[i].kind == EdgeKind::wall};
    }
    on_walls_.end_at(listed);
    for (const Index i : on_walls_.items())
      bands_.extend(1)->start(outline[i], outline[i + 1 < outline.size() ? i + 1 : 0], edges[i], 0, 0);
    light_bands(store, polygon.view(), LightTexture<T>::of(polygon), depth);
  }

  void build(const SceneStore<T>& store, const SoftMesh<T>& light, double depth) {
    feet_.gather(light, grain<T>, bands_, ramps_);
    light_bands(store, light.stamp.view(), light.texture, depth);
  }

  std::span<const LightVertex<T>> vertices() const { return writer_.vertices(); }
  std::span<const std::uint32_t> indices() const { return writer_.indices(); }

 private:
  void light_bands(const SceneStore<T>& store, const View<T>& view, const LightTexture<T>& texture, double depth) {
    BandFinder<T> finder(store, view, depth);
    finder.find(bands_);
    if (bands_.size() == 0) return;
    const std::span<Band<T>> bands(&bands_[0], bands_.size());
    mitres_.join(bands, depth);
    boxes_.fill(bands, depth);
    intruders_.find(finder, bands, boxes_, depth);
    mitres_.join_stairs(bands, depth);
    const auto patches = patcher_.run(finder.ground(), bands, intruders_, depth);
    writer_.write(texture, bands, ramps_, patches, overlaps_.find(bands, boxes_, patches, depth));
  }

  Scratch<Index> on_walls_;
  Scratch<Band<T>> bands_;
  std::vector<Ramp> ramps_;
  Feet<T> feet_;
  Mitres<T> mitres_;
  BandBoxes<T> boxes_;
  Intruders<T> intruders_;
  Patcher<T> patcher_;
  Overlaps<T> overlaps_;
  FaceWriter<T> writer_;
};

}  // namespace sightline::detail
