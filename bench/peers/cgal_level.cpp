#include "cgal_level.hpp"

#include <CGAL/Arr_non_caching_segment_traits_2.h>
#include <CGAL/Arr_walk_along_line_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Surface_sweep_2_algorithms.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <vector>

namespace bench {
namespace {

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
// The caching traits load no faster, and are slower at writing each polygon.
using Traits = CGAL::Arr_non_caching_segment_traits_2<Kernel>;
using Arrangement = CGAL::Arrangement_2<Traits>;

Kernel::Point_2 exact(CgalLevel::Point point) { return {double{point[0]}, double{point[1]}}; }

std::vector<Traits::Curve_2> segments_of(std::span<const CgalLevel::Wall> walls) {
  std::vector<Traits::Curve_2> segments;
  segments.reserve(walls.size());
  for (const CgalLevel::Wall& wall : walls) segments.emplace_back(exact(wall[0]), exact(wall[1]));
  return segments;
}

}  // namespace

struct CgalLevel::State {
  struct Viewpoint {
    Kernel::Point_2 point;
    Arrangement::Face_const_handle face;
  };

  Arrangement arrangement;
  CGAL::Triangular_expansion_visibility_2<Arrangement> expansion;
  std::vector<Viewpoint> viewpoints;
  Arrangement output;
  Arrangement::Face_handle seen;
};

CgalLevel::Walls CgalLevel::classify(std::span<const Wall> walls) {
  const auto segments = segments_of(walls);
  Traits traits;
  return CGAL::do_curves_intersect(segments.begin(), segments.end(), traits) ? Walls::crossing : Walls::apart;
}

CgalLevel::CgalLevel(std::span<const Wall> walls, Walls kind) : state_(std::make_unique<State>()) {
  const auto segments = segments_of(walls);
  if (kind == Walls::apart) {
    CGAL::insert_non_intersecting_curves(state_->arrangement, segments.begin(), segments.end());
  } else {
    CGAL::insert(state_->arrangement, segments.begin(), segments.end());
  }
  state_->expansion.attach(state_->arrangement);
}

CgalLevel::~CgalLevel() = default;

bool CgalLevel::add_viewpoint(Point viewpoint) {
  const CGAL::Arr_walk_along_line_point_location<Arrangement> walk(state_->arrangement);
  State::Viewpoint located{exact(viewpoint), {}};
  if (!CGAL::assign(located.face, walk.locate(located.point)) || located.face->is_unbounded()) return false;
  state_->viewpoints.push_back(located);
  return true;
}

void CgalLevel::look_from(std::size_t viewpoint) {
  const State::Viewpoint& from = state_->viewpoints[viewpoint];
  state_->seen = state_->expansion.compute_visibility(from.point, from.face, state_->output);
}

double CgalLevel::area() const {
  double twice = 0;
  auto edge = state_->seen->outer_ccb();
  do {
    const auto& a = edge->source()->point();
    const auto& b = edge->target()->point();
    twice += CGAL::to_double(a.x() * b.y() - a.y() * b.x());
  } while (++edge != state_->seen->outer_ccb());
  return twice / 2;
}

}  // namespace bench
