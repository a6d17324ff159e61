#include "peers.hpp"

#include <embree3/rtcore.h>

#include <array>
#include <cmath>
#include <limits>

namespace bench {
namespace {

/// The walls raised into tall quads, with rays cast level at half their height.
class Embree {
 public:
  Embree(const std::vector<sl::Segment<float>>& walls, float height) {
    RTCGeometry quads = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_QUAD);
    using Vertex = std::array<float, 3>;
    auto* vertices = static_cast<Vertex*>(
        rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vertex), 4 * walls.size()));
    auto* indices = static_cast<unsigned*>(
        rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 4 * sizeof(unsigned), walls.size()));
    for (unsigned i = 0; i < 4 * walls.size(); ++i) {
      const Point end = i % 4 == 0 || i % 4 == 3 ? walls[i / 4].a : walls[i / 4].b;
      vertices[i] = {end.x, end.y, i % 4 < 2 ? -height : height};
      indices[i] = i;
    }
    rtcCommitGeometry(quads);
    rtcAttachGeometry(scene_.get(), quads);
    rtcReleaseGeometry(quads);
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_.get());
  }

  float distance(const sl::Ray<float>& ray) const {
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    RTCRayHit query{};
    query.ray.org_x = ray.origin.x;
    query.ray.org_y = ray.origin.y;
    query.ray.dir_x = ray.direction.x;
    query.ray.dir_y = ray.direction.y;
    query.ray.tfar = std::numeric_limits<float>::infinity();
    query.ray.mask = ~0U;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_.get(), &context, &query);
    return query.ray.tfar;
  }

 private:
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

}  // namespace

Pass embree_rays(Suite& suite, const Map& map) {
  const auto embree =
      std::make_shared<Embree>(levels::segments_of<float>(map.level), static_cast<float>(map.longer_side()));
  const auto scene = levels::optimized_scene<float>(map.level);
  const std::vector<sl::Ray<float>> rays = random_rays(map);
  std::size_t differences = 0;
  for (const auto& ray : rays) {
    const auto hit = sl::raycast(scene, ray);
    const float theirs = embree->distance(ray);
    if (hit ? double{std::abs(hit->distance - theirs)} > 1e-4 * map.longer_side() : std::isfinite(theirs))
      ++differences;
  }
  // Embree works in float, so now and then it passes a corner on the wrong side.
  suite.expect(differences * 1000 <= rays.size(), "Embree finds the same distances on " + map.name);
  return [embree, rays] {
    for (const auto& ray : rays) benchmark::DoNotOptimize(embree->distance(ray));
  };
}

}  // namespace bench
