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

/// The walls that stop sight once it has gone in through `face`: the same solid's, thin ones and the borders.
template <typename T>
auto blocking_behind(const Wall<T>& face, const Blocking<T>& blocking) {
  return [&face, &blocking](const Wall<T>& wall) {
    return &wall != &face && (!wall.is_solid || wall.part == face.part) && blocking(wall);
  };
}

/// Outlines how far sight goes into the solids that it meets.
///
/// Nothing stands in front of a stretch of wall on the horizon. So a second sweep over that sector, blind to this one
/// wall, finds the solid's far side. The outline is the nearest of that, the range, and the face pushed back along
/// each ray. Its vertices are all between the face and the far side, and so are the chords that join them.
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
    if (!is_penetrable(face) || is_seen_from_inside(face, between(from.point, to.point, 0.5), blocking.filter.mask)) {
      return writer.stroke(from.key, rounded<T>(from.point), rounded<T>(to.point), edge, face);
    }
    const double radius = greater(length(from.point - origin), length(to.point - origin)) + depth_;
    const auto pieces = sweep_.run({&sector, 1}, lesser(radius, range_), blocking_behind(face, blocking));
    for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
      const Bearing<T>& right = pieces[i].start;
      const Bearing<T>& left = pieces[i + 1].start;
      if (pieces[i].wall == Horizon<T>::dark() || left.key < from.key || right.key > to.key) continue;
      back_ = pieces[i].wall;
      const Sample first = right.key < from.key ? sample(from) : sample_on(right, face);
      const Sample last = left.key > to.key ? sample(to) : sample_on(left, face);
      flatten(first, last, edge, writer);
    }
  }

 private:
  /// The most that a chord strays from the outline, as a share of the depth.
  static constexpr double tolerance = 0.005;
  static constexpr std::size_t most_halvings = 10;

  /// One ray: where it meets the face, and where it ends.
  struct Sample {
    double key = 0;
    Real2 entry;
    Real2 end;
  };

  bool is_seen_from_inside(const Wall<T>& face, Real2 toward, std::uint32_t mask) {
    if (face.part == remembered_part_) return is_inside_remembered_;
    const Real2 way = toward - compass_->origin();
    if (way == Real2()) return true;
    const bool is_inside =
        fills(*world_, face.body, face.part, mask, Heading::along(compass_->origin(), way), left_side);
    if (world_->part(face.part).wall_count > 16) {
      remembered_part_ = face.part;
      is_inside_remembered_ = is_inside;
    }
    return is_inside;
  }

  /// `back` is how far the ray may go before it leaves the solid.
  Sample sample(const Mark& entry, double back) const {
    const Real2 ray = entry.point - compass_->origin();
    const double distance = length(ray);
    const double depth = lesser(depth_, lesser(back, range_) - distance);
    return {entry.key, entry.point, depth > 0 && distance > 0 ? entry.point + ray * (depth / distance) : entry.point};
  }

  Sample sample(const Mark& entry) const {
    if (back_ == Horizon<T>::open) return sample(entry, range_);
    const Real2 origin = compass_->origin();
    const Real2 ray = entry.point - origin;
    const double slant = cross(ray, Real2(back_->b) - back_->a);
    const double area = accurate_cross<T>(origin, back_->a, back_->a, back_->b);
    return sample(entry, slant * area > 0 ? area / slant * length(ray) : 0);
  }

  Sample sample_on(const Bearing<T>& bearing, const Wall<T>& face) const {
    const Mark entry{bearing.key, compass_->hit(bearing, face)};
    if (back_ == Horizon<T>::open) return sample(entry, range_);
    return sample(entry, length(compass_->hit(bearing, *back_) - compass_->origin()));
  }

  /// Halves the angle between two rays until a chord is close to the outline between them.
  void flatten(Sample from, const Sample& last, Edge edge, PolygonWriter<T>& writer) const {
    const Real2 origin = compass_->origin();
    struct Target {
      Sample sample;
      std::size_t halvings = 0;
    };
    std::array<Target, most_halvings + 1> targets{{{last, 0}}};
    for (std::size_t count = 1; count > 0;) {
      Target& target = targets[count - 1];
      const Sample& to = target.sample;
      const double right = length(from.entry - origin);
      const double left = length(to.entry - origin);
      if (target.halvings < most_halvings && lesser(right, left) > 0) {
        const Real2 entry = between(from.entry, to.entry, right / (right + left));
        const Real2 ray = entry - origin;
        const Sample middle = sample({key_between(ray, from.key, to.key), entry});
        // How far the chord passes from the middle sample, measured along its ray.
        const Real2 chord = to.end - from.end;
        const double stray = std::abs(cross(middle.end - from.end, chord)) * length(ray);
        const bool is_wide = dot(from.entry - origin, to.entry - origin) < 0.9 * right * left;
        if (is_wide || stray > tolerance * depth_ * std::abs(cross(ray, chord))) {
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
  Sweep<T> sweep_;
  double depth_ = 0;
  double range_ = 0;
  const Segment<T>* back_ = nullptr;  ///< The far side of the stretch being written.
  Index remembered_part_ = none;      ///< The last large ring that was asked about, since that is costly.
  bool is_inside_remembered_ = false;
};

}  // namespace sightline::detail
