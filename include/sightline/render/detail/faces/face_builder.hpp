#pragma once

#include <sightline/render/detail/faces/band_finder.hpp>
#include <sightline/render/detail/faces/claim.hpp>
#include <sightline/render/detail/faces/face_writer.hpp>
#include <sightline/render/detail/faces/feet.hpp>
#include <sightline/render/detail/faces/hubs.hpp>
#include <sightline/render/detail/faces/mitres.hpp>
#include <sightline/render/detail/faces/overlaps.hpp>
#include <sightline/render/detail/faces/patcher.hpp>
#include <sightline/render/detail/faces/straights.hpp>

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
    BandFinder<T> finder(store, PolygonAccess::stamp(polygon), depth, known_walls_);
    start_bands(polygon, finder);
    if (bands_.size() > 0) light_bands(finder, LightTexture<T>::of(polygon), depth);
  }

  void build(const SceneStore<T>& store, const SoftMesh<T>& light, double depth) {
    BandFinder<T> finder(store, light.stamp, depth, known_walls_);
    for (const auto& stretch : feet_.gather(light, grain<T>, ramps_)) {
      Band<T>& band = *bands_.room_for(1);
      if (!finder.start(band, Pair::of(stretch.from), Pair::of(stretch.to), stretch.edge)) continue;
      band.first_ramp = stretch.first_ramp;
      band.ramp_count = stretch.ramp_count;
      bands_.extend(1);
    }
    if (bands_.size() > 0) light_bands(finder, light.texture, depth);
  }

  std::span<const LightVertex<T>> vertices() const { return writer_.vertices(); }
  std::span<const std::uint32_t> indices() const { return writer_.indices(); }

 private:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void start_bands(const VisibilityPolygon<T>& polygon,
                                                                  BandFinder<T>& finder) {
    const auto outline = polygon.vertices();
    const auto edges = polygon.edges();
    const auto on_walls = edges_on_walls(edges);
    Band<T>* const first = bands_.room_for(on_walls.size());
    Band<T>* next = first;
    for (const std::size_t i : on_walls) {
      if (!finder.start(*next, Pair::of(outline[i]), Pair::of(outline[i + 1 < outline.size() ? i + 1 : 0]), edges[i]))
        continue;
      if (next == first || !Straights<T>::join(next[-1], *next)) ++next;
    }
    bands_.end_at(next);
  }

  /// Most edges are chords of the range, so they are sifted four at a time and with no branch.
  std::span<const Index> edges_on_walls(std::span<const Edge> edges) {
    Index* const listed = on_walls_.room_for(edges.size());
    std::size_t count = 0;
    std::size_t i = 0;
    const auto sift = [&] {
      listed[count] = static_cast<Index>(i);
      count += std::size_t{edges[i++].kind == EdgeKind::wall};
    };
    while (i + 4 <= edges.size()) sift(), sift(), sift(), sift();
    while (i < edges.size()) sift();
    return {listed, count};
  }

  void light_bands(const BandFinder<T>& finder, const LightTexture<T>& texture, double depth) {
    const std::span<Band<T>> bands(&bands_[0], bands_.size());
    mitres_.join(bands, depth);
    if (Hubs<T>::make_arc_whole(mitres_.tight_bends(), bands)) mitres_.join(bands, depth);
    boxes_.fill(bands, depth);
    intruders_.find(finder, bands, boxes_, depth);
    mitres_.join_stairs(bands, depth);
    patches_.clear();
    patcher_.run(finder.ground(), bands, intruders_, depth, patches_);
    if (!mitres_.tight_bends().empty()) hubs_.share_out(mitres_.tight_bends(), depth, patcher_, patches_);
    overlaps_.find(bands, boxes_, depth);
    writer_.start(texture, ramps_);
    for (const Index number : writer_.write_plain(bands, depth)) write_cut(bands, number, depth);
  }

  /// Writes a band less what its rivals take.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void write_cut(std::span<const Band<T>> bands, Index number,
                                                                double depth) {
    const Band<T>& band = bands[number];
    const std::size_t mark = patches_.mark();
    remainder_.start(band.slack / 8);
    patcher_.add_ground(band, depth, patches_, remainder_);
    overlaps_.for_each_rival(band, number, [&](Index other) {
      const Band<T>& rival = bands[other];
      if (!claim_.stake(band, rival, other < number)) return;
      if (rival.is_clear) {
        const FourSides region = claim_.in(rival);
        return remainder_.take({&region, 1}, patches_);
      }
      for (const Patch patch : patcher_.of(rival)) remainder_.take(claim_.in(patches_.outline(patch)), patches_);
    });
    for (const Patch patch : remainder_.patches()) writer_.write(patch, band, patches_);
    patches_.retract_to(mark);
  }

  KnownWalls<T> known_walls_;
  Scratch<Index> on_walls_;
  Scratch<Band<T>> bands_;
  std::vector<Ramp> ramps_;
  Feet<T> feet_;
  Mitres<T> mitres_;
  BandBoxes<T> boxes_;
  Intruders<T> intruders_;
  Patcher<T> patcher_;
  Hubs<T> hubs_;
  Patches patches_;
  Overlaps<T> overlaps_;
  Claim claim_;
  Remainder remainder_;
  FaceWriter<T> writer_;
};

}  // namespace sightline::detail
