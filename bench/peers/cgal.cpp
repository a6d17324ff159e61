#include "peers.hpp"

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_trapezoid_ric_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <cmath>

namespace bench {
namespace {

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;

class Cgal {
 public:
  explicit Cgal(const std::vector<sl::Segment<float>>& walls) {
    std::vector<Kernel::Segment_2> segments;
    segments.reserve(walls.size());
    for (const auto& wall : walls) segments.emplace_back(exact(wall.a), exact(wall.b));
    CGAL::insert(arrangement_, segments.begin(), segments.end());
    locator_.attach(arrangement_);
    expansion_.attach(arrangement_);
  }

  /// Returns false if the viewpoint is not strictly on the floor.
  bool look_from(Point viewpoint) {
    Arrangement::Face_const_handle face;
    if (!CGAL::assign(face, locator_.locate(exact(viewpoint))) || face->is_unbounded()) return false;
    seen_ = expansion_.compute_visibility(exact(viewpoint), face, output_);
    return true;
  }

  double area() const {
    double twice = 0;
    auto edge = seen_->outer_ccb();
    do {
      const auto& a = edge->source()->point();
      const auto& b = edge->target()->point();
      twice += CGAL::to_double(a.x() * b.y() - a.y() * b.x());
    } while (++edge != seen_->outer_ccb());
    return twice / 2;
  }

 private:
  static Kernel::Point_2 exact(Point point) { return {double{point.x}, double{point.y}}; }

  Arrangement arrangement_;
  CGAL::Arr_trapezoid_ric_point_location<Arrangement> locator_;
  CGAL::Triangular_expansion_visibility_2<Arrangement> expansion_;
  Arrangement output_;
  Arrangement::Face_handle seen_;
};

}  // namespace

Pass cgal_prepare(const Map& map) {
  return [walls = levels::segments_of<float>(map.level)] {
    Cgal cgal(walls);
    benchmark::DoNotOptimize(cgal);
  };
}

Pass cgal_polygons(Suite& suite, const Map& map, std::size_t count) {
  const auto cgal = std::make_shared<Cgal>(levels::segments_of<float>(map.level));
  Stage<float> ours(levels::optimized_scene<float>(map.level), map.level, count);
  for (const auto& view : ours.views) {
    if (!cgal->look_from(view.origin)) continue;
    ours.build_exact(view);
    // Sightline's vertices are rounded to float, which moves each edge by up to an epsilon of the map's size.
    const auto box = ours.seen.bounding_box();
    const double slack = 1e-6 * map.longer_side() * double{box.upper.x - box.lower.x + box.upper.y - box.lower.y};
    suite.expect(std::abs(cgal->area() - double{ours.seen.area()}) <= slack + 1e-5 * cgal->area(),
                 "CGAL finds the same areas on " + map.name);
  }
  return [cgal, views = ours.views] {
    for (const auto& view : views) benchmark::DoNotOptimize(cgal->look_from(view.origin));
  };
}

}  // namespace bench
