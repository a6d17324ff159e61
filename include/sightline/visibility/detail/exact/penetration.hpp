#pragma once

#include <sightline/query/detail/fill.hpp>
#include <sightline/visibility/detail/exact/horizon_builder.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>
#include <sightline/visibility/detail/penetration_rule.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace sightline::detail {

/// Outlines how far sight goes into the solids that it meets.
///
/// Nothing blocks in front of a stretch of wall on the horizon. So a second search over that sector, blind to this one
/// wall, finds the next, which is the solid's far side at the latest. The outline is the nearest of that, the range,
/// and the face pushed back along each ray. Its vertices are all between the face and the far side, and so are the
/// chords that join them.
template <typename T>
class Penetration {
 public:
  void start(const SceneStore<T>& store, Viewpoint<T>& viewpoint, const CheckedView<T>& checked, Location location) {
    store_ = &store;
    viewpoint_ = &viewpoint;
    depth_ = checked.penetration;
    range_ = checked.radius;
    arc_tolerance_ = checked.tolerance;
    remembered_face_ = nullptr;
    horizon_builder_.start(store.walls(), viewpoint, checked, location);
  }

  /// Writes the outline behind the stretch of `face` between two points, which is the part of `sector` in range.
  /// Returns false, with nothing written, if sight does not go in there.
  SIGHTLINE_DETAIL_NOINLINE bool write(const Wall<T>& face, const Sector<T>& sector, const OutlinePoint& from,
                                       const OutlinePoint& to, const Blocking<T>& blocking, Notice<T> notice,
                                       PolygonWriter<T>& writer) {
    const Real2 origin = viewpoint_->origin();
    const ExactRay ray =
        ExactRay::along(origin, bisector(unit(viewpoint_->offset(sector.from)), unit(viewpoint_->offset(sector.to))));
    const WayIn<T> way_in{*store_, blocking, face, ray};
    if (!goes_in(way_in)) return false;
    const Sector<T> lit = narrowed(sector, face, from, to);
    if (viewpoint_->compare(lit.from, lit.to) >= 0) return false;

    // Which walls the search finds past the radius depends on the mesh, so they must leave no mark on the outline.
    const Disc<T> reach{
        origin, WayIn<T>::reach(greater(length(from.point - origin), length(to.point - origin)), depth_, range_)};
    const auto pieces = horizon_builder_.run({&lit, 1}, reach.radius, way_in, notice);
    const Edge edge = edge_of(*store_, face);
    Direction<T> reached = lit.from;
    for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
      if (pieces[i].wall == Horizon<T>::dark() || pieces[i].wall == Horizon<T>::open) continue;
      const Segment<T>& back = *pieces[i].wall;
      const Sector<T> whole{pieces[i].start, pieces[i + 1].start};
      OutlinePoint first{whole.from.key, viewpoint_->hit(whole.from, back)};
      OutlinePoint last{whole.to.key, viewpoint_->hit(whole.to, back)};
      if (!(reach.holds(first.point) && reach.holds(last.point)) && !reach.trim(back, first, last)) continue;
      const Sector<T> backed = narrowed(whole, back, first, last);
      flatten({face, nullptr}, {reached, backed.from}, edge, writer);
      const Direction<T> turn = where_they_cross(face, back, backed);
      flatten({face, &back}, {backed.from, turn}, edge, writer);
      flatten({face, &back}, {turn, backed.to}, edge, writer);
      reached = backed.to;
    }
    flatten({face, nullptr}, {reached, lit.to}, edge, writer);
    if (viewpoint_->compare(lit.to, sector.to) < 0) writer.slice(lit.to, face);
    return true;
  }

 private:
  /// The most that a chord strays from the outline, as a share of the depth.
  static constexpr double tolerance = 0.005;
  static constexpr std::size_t most_halvings = 10;
  /// Enough for a half turn of the range's circle at the finest tolerance.
  static constexpr std::size_t most_halvings_of_arc = 18;

  struct Layers {
    const Segment<T>& face;
    const Segment<T>* back;  ///< Null if the far side is out of reach.
  };

  /// One ray: how far off it meets the face, where it ends, and what ends it.
  struct Sample {
    Direction<T> direction;
    Real2 way;
    double entry = 0;
    Real2 end;
    bool is_at_back = false;
    bool is_at_range = false;
    bool is_kept_out = false;  ///< The far side is in front of the face.
  };

  /// The part of a sector that lies between two points on the wall that spans it.
  Sector<T> narrowed(const Sector<T>& sector, const Segment<T>& wall, const OutlinePoint& from,
                     const OutlinePoint& to) {
    const auto toward = [&](const OutlinePoint& point, const Direction<T>& end, const Direction<T>& low) {
      const Real2 way = point.point - viewpoint_->origin();
      if (point.point == viewpoint_->hit(end, wall) || way == Real2()) return end;
      Direction<T> direction = viewpoint_->along(way);
      direction.key = key_between(way, low.key, sector.to.key);
      if (viewpoint_->compare(direction, low) <= 0) return low;
      return viewpoint_->compare(direction, sector.to) < 0 ? direction : sector.to;
    };
    const Direction<T> right = toward(from, sector.from, sector.from);
    return {right, toward(to, sector.to, right)};
  }

  /// The wall of another room may come out through a room's face. This is the sector's end if it does not do so within.
  Direction<T> where_they_cross(const Wall<T>& face, const Segment<T>& back, const Sector<T>& sector) {
    const auto parts = [](const Segment<T>& line, const Segment<T>& other) {
      return sign(orient(line.a, line.b, other.a)) * sign(orient(line.a, line.b, other.b)) < 0;
    };
    if (!store_->is_room(face) || !parts(face, back) || !parts(back, face)) return sector.to;
    const Direction<T> crossing = viewpoint_->crossing(face, back);
    const bool is_within =
        viewpoint_->compare(sector.from, crossing) < 0 && viewpoint_->compare(crossing, sector.to) < 0;
    return is_within ? crossing : sector.to;
  }

  /// Halfway between two unit vectors that are at most a half turn apart.
  static Real2 bisector(Real2 right, Real2 left) {
    return unit(dot(right, left) > 0 ? right + left : left_of(right - left));
  }

  bool goes_in(const WayIn<T>& way_in) {
    if (remembered_face_ != nullptr && way_in.face.shares_part_with(*remembered_face_)) return goes_in_remembered_;
    if (!way_in.face.is_solid() || store_->tile_map(way_in.face.body) != nullptr ||
        store_->part_of(way_in.face).wall_count <= 16)
      return way_in.goes_in();
    remembered_face_ = &way_in.face;
    return goes_in_remembered_ = way_in.goes_in();
  }

  /// The ray that goes in at `point`, which is `entry` away, and meets the far side at a distance of `back`.
  Sample sample(const Direction<T>& direction, Real2 way, Real2 point, double entry, double back) const {
    const double reach = WayIn<T>::reach(entry, depth_, range_);
    const bool is_at_back = back < reach;
    const double depth = (is_at_back ? greater(back, entry) : reach) - entry;
    return {direction, way, entry, point + way * depth, is_at_back, !is_at_back && reach >= range_, back < entry};
  }

  Sample sample_on(const Layers& layers, const Direction<T>& direction) const {
    const Real2 origin = viewpoint_->origin();
    const Real2 point = viewpoint_->hit(direction, layers.face);
    const double back =
        layers.back == nullptr ? unlimited<double> : length(viewpoint_->hit(direction, *layers.back) - origin);
    return sample(direction, unit(viewpoint_->offset(direction)), point, length(point - origin), back);
  }

  Sample sample_between(const Layers& layers, const Sample& from, const Sample& to) const {
    const Real2 origin = viewpoint_->origin();
    const Real2 way = bisector(from.way, to.way);
    const auto distance_to = [&](const Segment<T>& wall, double if_parallel) {
      const double slant = cross(way, Real2(wall.b) - wall.a);
      const double area = accurate_cross<T>(origin, wall.a, wall.a, wall.b);
      return slant != 0 && sign(slant) == sign(area) ? area / slant : if_parallel;
    };
    // The face is no further than this, however nearly edge-on it is.
    const double farthest = greater(from.entry, to.entry);
    const double entry = lesser(distance_to(layers.face, farthest), farthest);
    const double back = layers.back == nullptr ? unlimited<double> : distance_to(*layers.back, 0);
    Sample middle = sample({}, way, origin + way * entry, entry, back);
    middle.direction = {key_between(way, from.direction.key, to.direction.key), flushed(rounded<T>(middle.end)), none};
    return middle;
  }

  /// Whether a chord passes too far from the sample halfway along it, measured along that sample's ray.
  bool strays(const Layers& layers, const Sample& from, const Sample& middle, const Sample& to,
              std::size_t halvings) const {
    const Real2 chord = to.end - from.end;
    const auto is_off_by = [&](double allowed) {
      return std::abs(cross(middle.end - from.end, chord)) > allowed * std::abs(cross(middle.way, chord));
    };
    if (halvings < most_halvings && (is_off_by(tolerance * depth_) || dot(from.way, to.way) < 0.9)) return true;
    if (layers.back != nullptr || halvings == most_halvings_of_arc || !(from.is_at_range || to.is_at_range))
      return false;
    // Where the outline bends onto the circle, the worst place may be twice as far off as the middle.
    const double allowed =
        arc_tolerance_ * range_ * (from.is_at_range && middle.is_at_range && to.is_at_range ? 1 : 0.5);
    return is_off_by(greater(allowed, 0x1p-48 * taxicab(middle.end)));
  }

  /// Halves the angle between two rays until a chord is close to the outline between them.
  void flatten(const Layers& layers, const Sector<T>& sector, Edge edge, PolygonWriter<T>& writer) const {
    if (viewpoint_->compare(sector.from, sector.to) >= 0) return;
    struct Target {
      Sample sample;
      std::size_t halvings = 0;
    };
    std::array<Target, most_halvings_of_arc + 1> targets{{{sample_on(layers, sector.to), 0}}};
    Sample from = sample_on(layers, sector.from);
    for (std::size_t count = 1; count > 0;) {
      Target& target = targets[count - 1];
      const Sample& to = target.sample;
      const Sample middle = sample_between(layers, from, to);
      if (strays(layers, from, middle, to, target.halvings)) {
        targets[count++] = {middle, ++target.halvings};
        continue;
      }
      const Segment<T> chord{rounded<T>(from.end), rounded<T>(to.end)};
      const bool is_on_back = from.is_at_back && middle.is_at_back && to.is_at_back;
      writer.slice(from.direction, !is_on_back ? flushed(chord) : middle.is_kept_out ? layers.face : *layers.back);
      writer.stroke(chord.a, chord.b, edge);
      from = to;
      --count;
    }
  }

  const SceneStore<T>* store_ = nullptr;
  Viewpoint<T>* viewpoint_ = nullptr;
  HorizonBuilder<T> horizon_builder_{BackWalls::needed};
  double depth_ = 0;
  double range_ = 0;
  double arc_tolerance_ = 0;
  const Wall<T>* remembered_face_ = nullptr;  ///< Of the last large ring that was asked about, since that is costly.
  bool goes_in_remembered_ = false;
};

}  // namespace sightline::detail
