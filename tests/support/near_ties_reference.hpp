#pragma once

#include <sightline/geometry/shapes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

/// The rules of sight among thin walls, by brute force and in long integers, for coordinates of any size.
/// It shares no logic with the library.
namespace near_ties {

/// A sum of digits times powers of 2^28. Each digit has its own sign, so the highest one has the sign of the whole.
class Exact {
 public:
  Exact() = default;

  explicit Exact(double value) {
    int exponent = 0;
    const auto whole = static_cast<std::int64_t>(std::frexp(value, &exponent) * 0x1p53);
    const int shift = ((exponent - 53) % bits + bits) % bits;
    const std::int64_t factor = std::int64_t{1} << shift;
    const int low = (exponent - 53 - shift) / bits;
    fill(low, low + 2, [&](int place) { return (place == low ? whole % base : whole / base) * factor; });
  }

  int sign() const { return low_ == past_ ? 0 : digit(past_ - 1) > 0 ? 1 : -1; }

  friend Exact operator+(const Exact& a, const Exact& b) { return sum(a, b, 1); }
  friend Exact operator-(const Exact& a, const Exact& b) { return sum(a, b, -1); }
  friend bool operator<(const Exact& a, const Exact& b) { return (a - b).sign() < 0; }

  friend Exact operator*(const Exact& a, const Exact& b) {
    Exact product;
    product.fill(a.low_ + b.low_, a.past_ + b.past_ - 1, [&](int place) {
      std::int64_t column = 0;
      const int past = std::min(a.past_, place - b.low_ + 1);
      for (int i = std::max(a.low_, place - b.past_ + 1); i < past; ++i) column += a.digit(i) * b.digit(place - i);
      return column;
    });
    return product;
  }

  /// Good to a few roundings.
  friend double ratio(const Exact& a, const Exact& b) {
    int place_a = 0;
    int place_b = 0;
    const double quotient = a.leading(place_a) / b.leading(place_b);
    return std::ldexp(quotient, bits * (place_a - place_b));
  }

 private:
  static constexpr int bits = 28;
  static constexpr std::int64_t base = std::int64_t{1} << bits;

  std::int64_t digit(int place) const { return digits_[static_cast<std::size_t>(place - low_)]; }
  std::int64_t digit_or_zero(int place) const { return place >= low_ && place < past_ ? digit(place) : 0; }

  static Exact sum(const Exact& a, const Exact& b, int sign_of_b) {
    Exact total;
    const Exact& first = a.sign() == 0 ? b : a;
    const Exact& second = b.sign() == 0 ? a : b;
    total.fill(std::min(first.low_, second.low_), std::max(first.past_, second.past_),
               [&](int place) { return a.digit_or_zero(place) + sign_of_b * b.digit_or_zero(place); });
    return total;
  }

  /// Takes the value of `column(place)` for each place, with carries, and with no zero digit at either end.
  template <typename Column>
  void fill(int low, int past, const Column& column) {
    low_ = past_ = low;
    std::int64_t carry = 0;
    for (int place = low; place < past || carry != 0; ++place, carry /= base) {
      if (place < past) carry += column(place);
      if (carry % base == 0) continue;
      if (low_ == past_) low_ = place;
      past_ = place + 1;
      digits_.at(static_cast<std::size_t>(place - low_)) = static_cast<std::int32_t>(carry % base);
    }
  }

  /// The highest digits, and the place of the last of them.
  double leading(int& place) const {
    double value = 0;
    for (place = past_; place > low_ && std::abs(value) < 0x1p60;) {
      value = value * 0x1p28 + static_cast<double>(digit(--place));
    }
    return value;
  }

  std::array<std::int32_t, 64> digits_{};
  int low_ = 0;
  int past_ = 0;
};

struct Arrow {
  Exact x;
  Exact y;

  friend Arrow operator+(const Arrow& a, const Arrow& b) { return {a.x + b.x, a.y + b.y}; }
  friend Arrow operator-(const Arrow& a, const Arrow& b) { return {a.x - b.x, a.y - b.y}; }
  friend Arrow operator*(const Arrow& a, const Exact& factor) { return {a.x * factor, a.y * factor}; }
  friend Exact cross(const Arrow& a, const Arrow& b) { return a.x * b.y - a.y * b.x; }
  friend Exact dot(const Arrow& a, const Arrow& b) { return a.x * b.x + a.y * b.y; }
};

template <typename T>
Arrow exactly(sightline::Vec2<T> v) {
  return {Exact(static_cast<double>(v.x)), Exact(static_cast<double>(v.y))};
}

/// 1 if `point` is to the left of a wall, -1 if to its right, and 0 if in line.
template <typename T>
int side_of(const sightline::Segment<T>& wall, sightline::Vec2<T> point) {
  const Arrow a = exactly(wall.a);
  return cross(exactly(wall.b) - a, exactly(point) - a).sign();
}

inline bool is_within(const Arrow& offset, double range) {
  return !(Exact(range) * Exact(range) < dot(offset, offset));
}

/// A ray meets a wall at `top / bottom` times its direction. Both are positive.
struct Meeting {
  std::size_t wall = 0;
  Exact top;
  Exact bottom;
  bool shuts_left = false;
  bool shuts_right = false;

  friend bool operator<(const Meeting& p, const Meeting& q) { return p.top * q.bottom < q.top * p.bottom; }

  bool is_within(const Arrow& direction, double distance) const {
    const Exact limit = Exact(distance) * bottom;
    return !(limit * limit < top * top * dot(direction, direction));
  }

  double distance(const Arrow& direction) const {
    return std::hypot(ratio(direction.x * top, bottom), ratio(direction.y * top, bottom));
  }
};

/// Thin walls, as seen from one point.
class Sight {
 public:
  template <typename T>
  Sight(const std::vector<sightline::Segment<T>>& walls, sightline::Vec2<T> viewer) : viewer_(exactly(viewer)) {
    walls_.reserve(walls.size());
    for (const sightline::Segment<T>& wall : walls) {
      const Arrow a = offset(wall.a);
      const Arrow b = offset(wall.b);
      walls_.push_back(cross(a, b).sign() > 0 ? Wall{a, b, cross(a, b)} : Wall{b, a, cross(b, a)});
    }
  }

  template <typename T>
  Arrow offset(sightline::Vec2<T> point) const {
    return exactly(point) - viewer_;
  }

  std::optional<Meeting> meeting(const Arrow& direction, std::size_t index) const {
    const Wall& wall = walls_[index];
    if (wall.area.sign() == 0) return std::nullopt;
    const Exact to_right = cross(wall.right, direction);
    if (to_right.sign() < 0) return std::nullopt;
    const Exact to_left = cross(direction, wall.left);
    if (to_left.sign() < 0) return std::nullopt;
    return Meeting{index, wall.area, to_right + to_left, to_left.sign() > 0, to_right.sign() > 0};
  }

  /// The nearest meeting for which `counts(meeting)` holds. Of several at one point, that of the lowest wall.
  template <typename Counts>
  std::optional<Meeting> first(const Arrow& direction, const Counts& counts) const {
    std::optional<Meeting> nearest;
    for (std::size_t i = 0; i < walls_.size(); ++i) {
      const std::optional<Meeting> met = meeting(direction, i);
      if (met && counts(*met) && (!nearest || *met < *nearest)) nearest = met;
    }
    return nearest;
  }

  std::optional<Meeting> first(const Arrow& direction) const {
    return first(direction, [](const Meeting& /*met*/) { return true; });
  }

  /// Sight is blocked if the walls before the target shut both sides of the line to it.
  template <typename T>
  bool sees(sightline::Vec2<T> target) const {
    const Arrow direction = offset(target);
    bool is_left_shut = false;
    bool is_right_shut = false;
    for (std::size_t i = 0; i < walls_.size() && !(is_left_shut && is_right_shut); ++i) {
      const std::optional<Meeting> met = meeting(direction, i);
      if (!met || !(met->top < met->bottom)) continue;
      is_left_shut |= met->shuts_left;
      is_right_shut |= met->shuts_right;
    }
    return !(is_left_shut && is_right_shut);
  }

  /// The direction to the point where the lines of two walls cross, or its opposite.
  Arrow toward_crossing(std::size_t p, std::size_t q) const {
    return (walls_[p].left - walls_[p].right) * walls_[q].area - (walls_[q].left - walls_[q].right) * walls_[p].area;
  }

  sightline::Vec2<double> point_of(const Meeting& met, const Arrow& direction) const {
    const Arrow scaled = viewer_ * met.bottom + direction * met.top;
    return {ratio(scaled.x, met.bottom), ratio(scaled.y, met.bottom)};
  }

 private:
  /// Its ends from the viewer, and their cross product, which is not negative.
  struct Wall {
    Arrow right;
    Arrow left;
    Exact area;
  };

  Arrow viewer_;
  std::vector<Wall> walls_;
};

}  // namespace near_ties
