#pragma once

#include <sightline/render/detail/faces/face_writer.hpp>
#include <sightline/render/detail/faces/nearby_walls.hpp>
#include <sightline/render/detail/faces/overlaps.hpp>
#include <sightline/render/detail/faces/polygon_bands.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// Builds lit faces, in `double` and from the lamp, so that they do not depend on where the level lies.
///
/// 1. Start a `Band` behind each seen stretch of wall, whatever kind that is.
/// 2. Mitre the bands that meet.
/// 3. End each where solid ground ends, which leaves nothing behind a thin wall: `NearbyWalls` and `FarSide`.
/// 4. Share out the ground that several cover: `Overlaps`.
/// 5. Round the pieces, and write them as triangles: `FaceWriter`.
///
/// It keeps nothing from one light to the next but memory.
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
    add_bands(PolygonAccess::slices(polygon), bands_);
    if (bands_.size() > 0)
      light_bands(store, lamp_of(PolygonAccess::stamp(polygon)), LightTexture<T>::of(polygon), depth);
  }

  void build(const SceneStore<T>& store, const SoftMesh<T>& light, double depth) {
    soft_bands_.add(light.wall_edges.items(), bands_, ramps_);
    if (bands_.size() > 0) light_bands(store, lamp_of(light.stamp), light.texture, depth);
  }

  /// The sun has no place, so a corner of its box stands in.
  void build(const SceneStore<T>& store, const VisibleRegion<T>& region, double depth) {
    const RegionParts<T>& parts = RegionAccess::parts(region);
    const Sun<T> sun = parts.sunlight.whole_sun();
    const Lamp lamp = parts.is_sunlit() ? Lamp{parts.sunlight.box.lower,
                                               {sun.filter.mask, sun.filter.ignore, Elevation{sun.height, sun.height}},
                                               true}
                                        : lamp_of(PolygonAccess::stamp(parts.hull));
    wall_edges_.clear();
    add_wall_edges(parts, lamp.origin, 1, wall_edges_);
    soft_bands_.add(wall_edges_.items(), bands_, ramps_);
    soft_bands_.gather(bands_);
    if (bands_.size() > 0) light_bands(store, lamp, LightTexture<T>::of(region), depth);
  }

  std::span<const LightVertex<T>> vertices() const { return writer_.vertices(); }
  std::span<const std::uint32_t> indices() const { return writer_.indices(); }

 private:
  struct Lamp {
    Vec2<T> origin{0, 0};
    Filter filter;             ///< Level, at the height that is lit.
    bool passes_over = false;  ///< Its light may have passed over solids.
  };

  static Lamp lamp_of(const Stamp<T>& stamp) {
    Lamp lamp{flushed(stamp.origin()), stamp.filter(), slopes(stamp.filter())};
    if (lamp.passes_over) lamp.filter.elevation->eye = lamp.filter.elevation->target;
    return lamp;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void light_bands(const SceneStore<T>& store, const Lamp& lamp,
                                                                  const LightTexture<T>& texture, double depth) {
    const Blocking<T> blocking = store.blocking(lamp.filter, lamp.origin, false, ignored_);
    ground_.start_light(store, blocking, lamp.passes_over);
    const std::span<Band> bands(&bands_[0], bands_.size());
    for (Band& band : bands) {
      SIGHTLINE_ASSERT(!band.is_a_point() && (band.next == none || &bands[bands[band.next].previous] == &band));
      if (band.next != none) mitre(band, bands[band.next]);
    }
    find_boxes(blocking.viewer, depth);
    trim(store, blocking, depth);
    writer_.start(texture, ramps_);
    overlaps_.share_out(bands, patches_.items(), boxes_, depth,
                        [&](const Band& band, std::span<const Real2> outline) { writer_.write(band, outline); });
  }

  /// In the world's coordinates, to search the scene with.
  void find_boxes(Real2 lamp, double depth) {
    boxes_.clear();
    for (const Band& band : bands_.items()) {
      const Pair from = Pair::of(band.from);
      const Pair to = Pair::of(band.to);
      const Pair lower = lowest(lowest(from, to), lowest(band.tip(0, depth), band.tip(1, depth)));
      const Pair upper = highest(highest(from, to), highest(band.tip(0, depth), band.tip(1, depth)));
      // Rounding keeps the order of a box's side and a wall's end, so only the error in the side needs a margin.
      const Pair margin = Pair::all(band.thinnest<T>());
      Aabb<T> box;
      (lower - margin + Pair::of(lamp)).store(box.lower);
      (upper + margin + Pair::of(lamp)).store(box.upper);
      boxes_.add(box);
    }
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void trim(const SceneStore<T>& store, const Blocking<T>& blocking,
                                                           double depth) {
    const auto count = static_cast<Index>(bands_.size());
    patches_.clear();
    for (Index i = 0, searched = 0; i < count; ++i) {
      if (i == searched) searched = nearby_.search(store.walls(), boxes_, i);
      const auto walls = nearby_.touching(bands_[i], boxes_[i], depth, blocking);
      bands_[i].is_whole = walls.size() == 1 && is_face(walls[0], bands_[i]);
      if (!bands_[i].is_whole) sweep(bands_[i], walls, depth);
    }
    for (Index i = 0; i < count; ++i) {
      const Index next = bands_[i].next;
      if (next != none && !(bands_[i].are_ends_solid[1] && bands_[next].are_ends_solid[0]))
        part(bands_[i], bands_[next]);
    }
    for (Index i = 0; i < count; ++i) {
      if (bands_[i].is_whole) drop_flanks(bands_[i], depth);
    }
  }

  /// Whether a wall lies along all of a band's face, with solid ground behind it.
  bool is_face(const WallInBand<T>& own, const Band& band) const {
    const auto& [a, b, wall] = own;
    return greater(std::abs(a.y), std::abs(b.y)) <= band.error() && lesser(a.x, b.x) <= band.tolerance &&
           greater(a.x, b.x) >= band.length - band.tolerance && ground_.is_plain(*wall) &&
           (b.x > a.x) != wall->has_solid_on_left();
  }

  SIGHTLINE_DETAIL_NOINLINE void sweep(Band& band, std::span<WallInBand<T>> walls, double depth) {
    const auto sweep_mitre = [&](std::size_t end) {
      const std::size_t before = patches_.size();
      if (std::abs(band.sides[end]) * depth > band.tolerance) far_side_.sweep_mitre(end, ground_, patches_);
      band.mitre_patches[end] = static_cast<Index>(patches_.size() - before);
    };
    far_side_.start_band(band, depth, walls, ground_);
    band.first_patch = static_cast<Index>(patches_.size());
    sweep_mitre(0);
    band.are_ends_solid = far_side_.sweep_face(ground_, patches_);
    sweep_mitre(1);
    band.patch_count = static_cast<Index>(patches_.size()) - band.first_patch;
  }

  /// Takes back the mitre between two bands, of which one has turned out to have no solid there.
  static void part(Band& first, Band& second) {
    SIGHTLINE_ASSERT(first.mitre_patches[1] <= first.patch_count && second.mitre_patches[0] <= second.patch_count);
    first.next = second.previous = none;
    first.leans[1] = first.sides[1] = second.leans[0] = second.sides[0] = 0;
    first.patch_count -= first.mitre_patches[1];
    second.first_patch += second.mitre_patches[0];
    second.patch_count -= second.mitre_patches[0];
  }

  /// Whether what a band has past a mitre that leans inward is all lit by its neighbour there. On stairs, where that is
  /// short, the one after it helps. Such a band can end at its mitre, and has nothing to share out.
  bool is_flank_covered(const Band& band, std::size_t end, double depth) const {
    const Real2 tip = (end == 0 ? band.from : band.to) + band.inward() * depth;
    const Band* other = &band;
    for (int step = 0; step < 2; ++step) {
      const double outward = end == 0 ? -other->leans[0] : other->leans[1];
      if (step > 0 && (outward <= 0 || outward >= longest_lean)) return false;
      other = &bands_[end == 0 ? other->previous : other->next];
      if (!other->is_whole || !other->has_back(depth)) return false;
      if (other->holds_between_mitres(tip, depth)) return true;
    }
    return false;
  }

  void drop_flanks(Band& band, double depth) const {
    for (std::size_t end = 0; end < 2 && band.has_back(depth); ++end) {
      if (band.sides[end] != band.leans[end] && is_flank_covered(band, end, depth)) band.sides[end] = band.leans[end];
    }
  }

  IgnoreMarks ignored_;
  Scratch<Band> bands_;
  std::vector<Ramp> ramps_;
  Scratch<WallEdge> wall_edges_;
  SoftBands soft_bands_;
  BoxRow<T> boxes_;
  NearbyWalls<T> nearby_;
  Ground<T> ground_;
  FarSide<T> far_side_;
  Scratch<Patch> patches_;
  Overlaps<T> overlaps_;
  FaceWriter<T> writer_;
};

}  // namespace sightline::detail
