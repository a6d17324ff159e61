#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

// CGAL behind plain types. Its unit is compiled with CGAL's flags, so nothing of Sightline may be included there.

namespace bench {

/// A level prepared for CGAL's triangular expansion.
class CgalLevel {
 public:
  using Point = std::array<float, 2>;
  using Wall = std::array<Point, 2>;

  /// Walls that meet only at their ends can be loaded by a faster route.
  enum class Walls { apart, crossing };
  static Walls classify(std::span<const Wall> walls);

  CgalLevel(std::span<const Wall> walls, Walls kind);
  ~CgalLevel();

  /// Finds the viewpoint's face, which a game with one floor would know. Returns false if it is not strictly in one.
  bool add_viewpoint(Point viewpoint);

  /// Builds the polygon of a viewpoint, counted in the order that they were added.
  void look_from(std::size_t viewpoint);

  /// Of the last polygon.
  double area() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bench
