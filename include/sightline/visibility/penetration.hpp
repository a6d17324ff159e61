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
    remembered_part_ = none;
    sweep_.start(world.walls(), compass, outlook, location);
  }

  /// Writes the outline behind the stretch of `face` between two marks, which lies within `sector`.
  SIGHTLINE_DETAIL_NOINLINE void write(const Wall<T>& face, const Sector<T>& sector, const Mark& from, const Mark& to,
                                       const Blocking<T>& blocking, PolygonWriter<T>& writer) {
    const Edge edge = edge_of(*world_, face);
    const Real2 origin = compass_->origin();
    const Heading ray =
        Heading::along(origin, bisector(unit(compass_->offset(sector.from)), unit(compass_->offset(sector.to))));
    if (!is_penetrable(face) || is_seen_from_inside(face, ray, blocking.filter.mask)) {
      return writer.stroke(from.key, rounded<T>(from.point), rounded<T>(to.point), edge, face);
    }
    const double radius = greater(length(from.point - origin), length(to.point - origin)) + depth_;
    const auto pieces =
        sweep_.run({&sector, 1}, lesser(radius, range_), BlockingBehind<T>{*world_, blocking, face, ray});
    for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
      const Bearing<T>& right = pieces[i].start;
      const Bearing<T>& left = pieces[i + 1].start;
      if (pieces[i].wall == Horizon<T>::dark() || left.key < from.key || right.key > to.key) continue;
      const Layers layers{face, pieces[i].wall};
      const Sample first = right.key < from.key ? sample_along(layers, from.key, unit(from.point - origin), range_)
                                                : sample_on(layers, right);
      const Sample last =
          left.key > to.key ? sample_along(layers, to.key, unit(to.point - origin), range_) : sample_on(layers, left);
      flatten(layers, first, last, edge, writer);
    }
  }

 private:
  /// The most that a chord strays from the outline, as a share of the depth.
  static constexpr double tolerance = 0.005;
  static constexpr std::size_t most_halvings = 10;

  struct Layers {
    const Segment<T>& face;
    const Segment<T>* back;  ///< Null if the far side is out of reach.
  };

  /// One ray: how far off it meets the face, and where it ends.
  struct Sample {
    double key = 0;
    Real2 direction;
    double entry = 0;
    Real2 end;
  };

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

  double depth_between(double entry, double back) const {
    return greater(lesser(depth_, lesser(back, range_) - entry), 0.0);
  }

  Sample sample_on(const Layers& layers, const Bearing<T>& bearing) const {
    const Real2 origin = compass_->origin();
    const Real2 direction = unit(compass_->offset(bearing));
    const Real2 point = compass_->hit(bearing, layers.face);
    const double entry = length(point - origin);
    const double back = layers.back == nullptr ? range_ : length(compass_->hit(bearing, *layers.back) - origin);
    return {bearing.key, direction, entry, point + direction * depth_between(entry, back)};
  }

  /// The face is no further than `farthest`, however nearly edge-on it is.
  Sample sample_along(const Layers& layers, double key, Real2 direction, double farthest) const {
    const Real2 origin = compass_->origin();
    const auto distance_to = [&](const Segment<T>& wall, double if_parallel) {
      const double slant = cross(direction, Real2(wall.b) - wall.a);
      const double area = accurate_cross<T>(origin, wall.a, wall.a, wall.b);
      return slant != 0 && sign(slant) == sign(area) ? area / slant : if_parallel;
    };
    const double entry = lesser(distance_to(layers.face, farthest), farthest);
    const double back = layers.back == nullptr ? range_ : distance_to(*layers.back, 0);
    return {key, direction, entry, origin + direction * (entry + depth_between(entry, back))};
  }

  /// Halves the angle between two rays until a chord is close to the outline between them.
  void flatten(const Layers& layers, Sample from, const Sample& last, Edge edge, PolygonWriter<T>& writer) const {
    struct Target {
      Sample sample;
      std::size_t halvings = 0;
    };
    std::array<Target, most_halvings + 1> targets{{{last, 0}}};
    for (std::size_t count = 1; count > 0;) {
      Target& target = targets[count - 1];
      const Sample& to = target.sample;
      if (target.halvings < most_halvings) {
        const Real2 way = bisector(from.direction, to.direction);
        const Sample middle =
            sample_along(layers, key_between(way, from.key, to.key), way, greater(from.entry, to.entry));
        // How far the chord passes from the middle sample, measured along its ray.
        const Real2 chord = to.end - from.end;
        const bool strays =
            std::abs(cross(middle.end - from.end, chord)) > tolerance * depth_ * std::abs(cross(way, chord));
        if (strays || dot(from.direction, to.direction) < 0.9) {
          targets[count++] = {middle, ++target.halvings};
          continue;
        }
      }
      writer.chord(from.key, rounded<T>(from.end), rounded<T>(to.end), edge);
      from = to;
      --count;
    }
  }

  const World<T>* world_ = nullptr;
  Compass<T>* compass_ = nullptr;
  Sweep<T> sweep_{BackWalls::needed};
  double depth_ = 0;
  double range_ = 0;
  Index remembered_part_ = none;  ///< The last large ring that was asked about, since that is costly.
  bool is_inside_remembered_ = false;
};

}  // namespace sightline::detail
