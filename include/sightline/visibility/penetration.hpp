#pragma once

#include <sightline/query/solids.hpp>
#include <sightline/visibility/range_circle.hpp>
#include <sightline/visibility/sweep.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace sightline::detail {

/// Whether sight goes into what is behind a wall at all.
template <typename T>
bool is_penetrable(const Wall<T>& wall) {
  return wall.is_solid && wall.flags == 0;
}

/// The walls that stop a ray once it has gone in through `face`: all, but for other solids' faces in the same place
/// that it also goes in by. So it makes no difference which of several such faces is the one on the horizon.
template <typename T>
struct BlockingBehind {
  const World<T>& world;
  const Blocking<T>& blocking;
  const Wall<T>& face;
  Heading ray;

  bool operator()(const Wall<T>& wall) const { return &wall != &face && blocking(wall) && !is_way_in(wall); }

  SIGHTLINE_DETAIL_NOINLINE bool is_way_in(const Wall<T>& wall) const {
    return wall.part != face.part && is_penetrable(wall) && orient(face.a, face.b, wall.a) == 0 &&
           orient(face.a, face.b, wall.b) == 0 &&
           !fills(world, wall.body, wall.part, blocking.filter.mask, ray, left_side);
  }
};

/// Outlines how far sight goes into the solids that it meets.
///
/// Nothing stands in front of a stretch of wall on the horizon. So a second sweep over that sector, blind to this one
/// wall, finds the next, which is the solid's far side at the latest. The outline is the nearest of that, the range,
/// and the face pushed back along each ray. Its vertices are all between the face and the far side, and so are the
/// chords that join them.
template <typename T>
class Penetration {
 public:
  void start(const World<T>& world, Compass<T>& compass, const Outlook<T>& outlook, Location location) {
    world_ = &world;
    compass_ = &compass;
    depth_ = outlook.penetration;
    range_ = outlook.radius;
    arc_tolerance_ = outlook.tolerance;
    remembered_part_ = none;
    sweep_.start(world.walls(), compass, outlook, location);
  }

  /// Writes the outline behind the stretch of `face` between two marks, which is the part of `sector` in range.
  /// Returns false, with nothing written, if sight does not go in there.
  template <typename Notice>
  SIGHTLINE_DETAIL_NOINLINE bool write(const Wall<T>& face, const Sector<T>& sector, const Mark& from, const Mark& to,
                                       const Blocking<T>& blocking, const Notice& notice, PolygonWriter<T>& writer) {
    const Real2 origin = compass_->origin();
    const Heading ray =
        Heading::along(origin, bisector(unit(compass_->offset(sector.from)), unit(compass_->offset(sector.to))));
    if (!is_penetrable(face) || is_seen_from_inside(face, ray, blocking.filter.mask)) return false;
    const Sector<T> lit = narrowed(sector, face, from, to);
    if (compass_->compare(lit.from, lit.to) >= 0) return false;

    // Which walls the sweep finds past the radius depends on the mesh, so they must leave no mark on the outline.
    const Disc<T> reach{origin,
                        lesser(greater(length(from.point - origin), length(to.point - origin)) + depth_, range_)};
    const auto pieces = sweep_.run({&lit, 1}, reach.radius, BlockingBehind<T>{*world_, blocking, face, ray}, notice);
    const Edge edge = edge_of(*world_, face);
    Bearing<T> reached = lit.from;
    for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
      if (pieces[i].wall == Horizon<T>::dark() || pieces[i].wall == Horizon<T>::open) continue;
      const Segment<T>& back = *pieces[i].wall;
      const Sector<T> whole{pieces[i].start, pieces[i + 1].start};
      Mark first{whole.from.key, compass_->hit(whole.from, back)};
      Mark last{whole.to.key, compass_->hit(whole.to, back)};
      if (!(reach.holds(first.point) && reach.holds(last.point)) && !reach.trim(back, first, last)) continue;
      const Sector<T> backed = narrowed(whole, back, first, last);
      flatten({face, nullptr}, {reached, backed.from}, edge, writer);
      flatten({face, &back}, backed, edge, writer);
      reached = backed.to;
    }
    flatten({face, nullptr}, {reached, lit.to}, edge, writer);
    if (compass_->compare(lit.to, sector.to) < 0) writer.slice(lit.to, face);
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
    Bearing<T> bearing;
    Real2 direction;
    double entry = 0;
    Real2 end;
    bool is_at_back = false;
    bool is_at_range = false;
  };

  /// The part of a sector that lies between two marks on the wall that spans it.
  Sector<T> narrowed(const Sector<T>& sector, const Segment<T>& wall, const Mark& from, const Mark& to) {
    const auto toward = [&](const Mark& mark, const Bearing<T>& end, const Bearing<T>& low) {
      const Real2 direction = mark.point - compass_->origin();
      if (mark.point == compass_->hit(end, wall) || direction == Real2()) return end;
      Bearing<T> bearing = compass_->along(direction);
      bearing.key = key_between(direction, low.key, sector.to.key);
      if (compass_->compare(bearing, low) <= 0) return low;
      return compass_->compare(bearing, sector.to) < 0 ? bearing : sector.to;
    };
    const Bearing<T> right = toward(from, sector.from, sector.from);
    return {right, toward(to, sector.to, right)};
  }

  /// Halfway between two unit vectors that are at most a half turn apart.
  static Real2 bisector(Real2 right, Real2 left) {
    return unit(dot(right, left) > 0 ? right + left : left_of(right - left));
  }

  bool is_seen_from_inside(const Wall<T>& face, const Heading& ray, std::uint32_t mask) {
    if (face.part == remembered_part_) return is_inside_remembered_;
    const bool is_inside = fills(*world_, face.body, face.part, mask, ray, left_side);
    if (world_->part(face.part).wall_count > 16) {
      remembered_part_ = face.part;
      is_inside_remembered_ = is_inside;
    }
    return is_inside;
  }

  /// The ray that goes in at `point`, which is `entry` away, and meets the far side at a distance of `back`.
  Sample sample(const Bearing<T>& bearing, Real2 direction, Real2 point, double entry, double back) const {
    const double depth = greater(lesser(depth_, lesser(back, range_) - entry), 0.0);
    const bool is_cut_short = depth < depth_;
    return {bearing,
            direction,
            entry,
            point + direction * depth,
            is_cut_short && back < range_,
            is_cut_short && back >= range_};
  }

  Sample sample_on(const Layers& layers, const Bearing<T>& bearing) const {
    const Real2 origin = compass_->origin();
    const Real2 point = compass_->hit(bearing, layers.face);
    const double back = layers.back == nullptr ? range_ : length(compass_->hit(bearing, *layers.back) - origin);
    return sample(bearing, unit(compass_->offset(bearing)), point, length(point - origin), back);
  }

  Sample sample_between(const Layers& layers, const Sample& from, const Sample& to) const {
    const Real2 origin = compass_->origin();
    const Real2 direction = bisector(from.direction, to.direction);
    const auto distance_to = [&](const Segment<T>& wall, double if_parallel) {
      const double slant = cross(direction, Real2(wall.b) - wall.a);
      const double area = accurate_cross<T>(origin, wall.a, wall.a, wall.b);
      return slant != 0 && sign(slant) == sign(area) ? area / slant : if_parallel;
    };
    // The face is no further than this, however nearly edge-on it is.
    const double farthest = greater(from.entry, to.entry);
    const double entry = lesser(distance_to(layers.face, farthest), farthest);
    const double back = layers.back == nullptr ? range_ : distance_to(*layers.back, 0);
    Sample middle = sample({}, direction, origin + direction * entry, entry, back);
    middle.bearing = {key_between(direction, from.bearing.key, to.bearing.key), flushed(rounded<T>(middle.end)), none};
    return middle;
  }

  /// Whether a chord passes too far from the sample halfway along it, measured along that sample's ray.
  bool strays(const Layers& layers, const Sample& from, const Sample& middle, const Sample& to,
              std::size_t halvings) const {
    const Real2 chord = to.end - from.end;
    const auto is_off_by = [&](double allowed) {
      return std::abs(cross(middle.end - from.end, chord)) > allowed * std::abs(cross(middle.direction, chord));
    };
    if (halvings < most_halvings && (is_off_by(tolerance * depth_) || dot(from.direction, to.direction) < 0.9))
      return true;
    if (layers.back != nullptr || halvings == most_halvings_of_arc || !(from.is_at_range || to.is_at_range))
      return false;
    // Where the outline bends onto the circle, the worst place may be twice as far off as the middle.
    const double allowed =
        arc_tolerance_ * range_ * (from.is_at_range && middle.is_at_range && to.is_at_range ? 1 : 0.5);
    return is_off_by(greater(allowed, 0x1p-48 * taxicab(middle.end)));
  }

  /// Halves the angle between two rays until a chord is close to the outline between them.
  void flatten(const Layers& layers, const Sector<T>& sector, Edge edge, PolygonWriter<T>& writer) const {
    if (compass_->compare(sector.from, sector.to) >= 0) return;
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
      writer.slice(from.bearing, is_on_back ? *layers.back : flushed(chord));
      writer.stroke(chord.a, chord.b, edge);
      from = to;
      --count;
    }
  }

  const World<T>* world_ = nullptr;
  Compass<T>* compass_ = nullptr;
  Sweep<T> sweep_{BackWalls::needed};
  double depth_ = 0;
  double range_ = 0;
  double arc_tolerance_ = 0;
  Index remembered_part_ = none;  ///< The last large ring that was asked about, since that is costly.
  bool is_inside_remembered_ = false;
};

}  // namespace sightline::detail
