#pragma once

#include <sightline/geometry/detail/cell_triangles.hpp>
#include <sightline/render/detail/faces/band_finder.hpp>
#include <sightline/render/detail/faces/far_side.hpp>
#include <sightline/render/detail/faces/feet.hpp>
#include <sightline/render/detail/faces/overlaps.hpp>

#include <cstdint>
#include <vector>

namespace sightline::detail {

/// Builds lit faces: a band behind each seen stretch, mitred, ended at the far side, and rid of its overlaps.
template <typename T>
class FaceBuilder {
 public:
  void clear() {
    vertices_.clear();
    indices_.clear();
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
    texture_ = LightTexture<T>::of(polygon);
    light_bands(store, polygon.view(), depth);
  }

  void build(const SceneStore<T>& store, const SoftMesh<T>& light, double depth) {
    feet_.gather(light, grain<T>, bands_, ramps_);
    texture_ = light.texture;
    light_bands(store, light.stamp.view(), depth);
  }

  std::span<const LightVertex<T>> vertices() const { return vertices_.items(); }
  std::span<const std::uint32_t> indices() const { return indices_.items(); }

 private:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void light_bands(const SceneStore<T>& store, const View<T>& view,
                                                                  double depth) {
    const auto slack_of = [&](const Band<T>& band) {
      return unfused(2 * grain<T> * (taxicab(band.from) + taxicab(band.to) + depth)) + least_coordinate;
    };
    double most_slack = 0;
    for (const Band<T>& band : bands_.items()) most_slack = greater(most_slack, slack_of(band));
    const TileBands<T> tiles(store, view.filter.mask, depth);
    finder_.find(store, store.blocking(view.filter, flushed(view.origin), false), tiles, depth, most_slack, bands_);

    const auto count = static_cast<Index>(bands_.size());
    const auto next = [&](Index band) { return band + 1 < count ? band + 1 : 0; };
    for (Index i = 0; i < count && count > 1; ++i) mitre(bands_[i], bands_[next(i)], depth, slack_of(bands_[i]) / 4);
    patches_.clear();
    for (Index i = 0; i < count; ++i) {
      Band<T>& band = bands_[i];
      if (band.wall == nullptr && band.keeps_shape(depth) && tiles.holds(band, slack_of(band))) {
        patches_.extend(1)->fill(band, i, depth);
      } else if (const auto walls = finder_.walls_about(band, depth, most_slack); band.wall != nullptr) {
        far_side_.trim(finder_.ground(), band, i, walls, depth, slack_of(band), patches_);
      }
    }

    const auto is_mitred = [&](const Patch& p, const Patch& q) {
      return bands_[p.band].is_mitred_to_next && next(p.band) == q.band;
    };
    auto pairs = overlaps_.find(
        patches_.items(),
        [&](const Patch& p, const Patch& q) { return p.band == q.band || is_mitred(p, q) || is_mitred(q, p); },
        most_slack / 4);
    for (Index i = 0; i < patches_.size(); ++i) {
      std::size_t rivals = 0;
      while (rivals < pairs.size() && pairs[rivals][0] == i) ++rivals;
      const Band<T>& band = bands_[patches_[i].band];
      const bool is_even = band.ramp_count == 0 ||
                           (band.ramp_count == 1 && ramps_[band.first_ramp].first == ramps_[band.first_ramp].last);
      rivals == 0 && is_even ? write_whole(patches_[i]) : write_cut(patches_[i], pairs.first(rivals));
      pairs = pairs.subspan(rivals);
    }
  }

  void write_whole(const Patch& patch) {
    const Band<T>& band = bands_[patch.band];
    const auto first = static_cast<Index>(vertices_.size());
    const LightTexture<T> texture = texture_;
    const Real2 normal = Real2() - band.inward;
    const double coverage = band.ramp_count == 0 ? 1 : lesser(ramps_[band.first_ramp].first, 1.0);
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

  SIGHTLINE_DETAIL_NOINLINE void write_cut(const Patch& patch, std::span<const Overlaps::Pairing> rivals) {
    const Band<T>& band = bands_[patch.band];
    mesh_.clear(grain<T> / 4, band.from);
    std::array<Index, 6> corners{};
    for (Index i = 0; i < patch.count; ++i) corners[i] = mesh_.add_point(patch.corners[i]);
    mesh_.add_cell({corners.data(), patch.count});
    for (const auto& pairing : rivals) give_way(patch, patches_[pairing[1]]);

    // Coverage bends at each end of a ramp, and is level in a mitre.
    const std::span<const Ramp> ramps(ramps_.data() + band.first_ramp, band.ramp_count);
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

  /// Ground that two bands cover goes to the one whose face is nearer.
  void give_way(const Patch& patch, const Patch& rival) {
    const Band<T>& own = bands_[patch.band];
    const Band<T>& other = bands_[rival.band];
    std::array<HalfPlane, 7> halves;
    std::size_t count = 0;
    // How much deeper a point is in its own band than in the other, at `own.from` and for each step from there.
    const double lead = -other.place_of(own.from).y;
    const Real2 slope = own.inward - other.inward;
    if (taxicab(slope) > 1e-5) {
      halves[count++] = {own.from - slope * (lead / squared(slope)), left_of(slope) * -1};
    } else if (std::abs(lead) > 16 * mesh_.slack_at(own.from) ? lead < 0 : patch.band < rival.band) {
      return;
    }
    for (Index i = 0; i < rival.count; ++i) halves[count++] = rival.side(i);
    for (Index cell = 0, end = mesh_.cell_count(); cell < end; ++cell) {
      if (mesh_.cell(cell).is_hidden) continue;
      const Index lost = mesh_.cut_out(cell, {halves.data(), count}, [](Index /*kept*/) {});
      if (lost != none) mesh_.cell(lost).is_hidden = true;
    }
  }

  Scratch<LightVertex<T>> vertices_;
  Scratch<std::uint32_t> indices_;
  LightTexture<T> texture_;
  Scratch<Index> on_walls_;
  Scratch<Band<T>> bands_;
  std::vector<Ramp> ramps_;
  Scratch<Patch> patches_;
  Feet<T> feet_;
  BandFinder<T> finder_;
  FarSide<T> far_side_;
  Overlaps overlaps_;
  CellMesh mesh_;
  CellTriangles triangles_;
};

}  // namespace sightline::detail
