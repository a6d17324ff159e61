#include "peers.hpp"

#include <embree3/rtcore.h>

#include <array>
#include <cmath>
#include <limits>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

namespace bench {
namespace {

// Two things that Embree's manual asks for on x86: denormals flushed to zero, and each half of a ray written by one
// store, since Embree reads it by one load.
#ifdef __SSE2__

template <typename Work>
void with_denormals_flushed(const Work& work) {
  const unsigned before = _mm_getcsr();
  _mm_setcsr(before | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  work();
  _mm_setcsr(before);
}

void aim(RTCRay& ray, Point origin, Point direction) {
  _mm_store_ps(&ray.org_x, _mm_setr_ps(origin.x, origin.y, 0, 0));
  _mm_store_ps(&ray.dir_x, _mm_setr_ps(direction.x, direction.y, 0, 0));
}

#else

template <typename Work>
void with_denormals_flushed(const Work& work) {
  work();
}

void aim(RTCRay& ray, Point origin, Point direction) {
  ray = {};
  ray.org_x = origin.x;
  ray.org_y = origin.y;
  ray.dir_x = direction.x;
  ray.dir_y = direction.y;
}

#endif

bool keeps_denormals() {
  const volatile float least = std::numeric_limits<float>::denorm_min();
  const volatile float twice = least * 2;
  return twice > 0;
}

/// Each wall as one tall triangle, which is as wide as the wall at height 0, where the rays are.
///
///        |`-.
///      a +----> b      height 0
///        |.-'
class Embree {
 public:
  Embree(const std::vector<sl::Segment<float>>& walls, float height) {
    RTCGeometry triangles = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    using Vertex = std::array<float, 3>;
    using Corners = std::array<unsigned, 3>;
    auto* vertices = static_cast<Vertex*>(rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                  RTC_FORMAT_FLOAT3, sizeof(Vertex), 3 * walls.size()));
    auto* corners = static_cast<Corners*>(
        rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(Corners), walls.size()));
    unsigned count = 0;
    for (const auto& [a, b] : walls) {
      *corners++ = {count, count + 1, count + 2};
      vertices[count++] = {a.x, a.y, -height};
      vertices[count++] = {a.x, a.y, height};
      vertices[count++] = {b.x, b.y, 0};
    }
    rtcCommitGeometry(triangles);
    rtcAttachGeometry(scene_.get(), triangles);
    rtcReleaseGeometry(triangles);
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_.get());
  }

  /// Infinite if the ray meets nothing in range.
  float distance(const sl::Ray<float>& ray, float range) const {
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    RTCRayHit query{};
    prepare(query, ray, range);
    rtcIntersect1(scene_.get(), &context, &query);
    return distance_of(query.hit.geomID, query.ray.tfar);
  }

  /// The number of rays is a multiple of eight.
  void cast_packets(std::span<const sl::Ray<float>> rays, std::span<float> distances) const {
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    alignas(32) static constexpr std::array<int, 8> all_valid{-1, -1, -1, -1, -1, -1, -1, -1};
    for (std::size_t first = 0; first < rays.size(); first += 8) {
      RTCRayHit8 packet{};
      for (std::size_t i = 0; i < 8; ++i) {
        const auto& [origin, direction] = rays[first + i];
        packet.ray.org_x[i] = origin.x;
        packet.ray.org_y[i] = origin.y;
        packet.ray.dir_x[i] = direction.x;
        packet.ray.dir_y[i] = direction.y;
        packet.ray.tfar[i] = sl::unlimited<float>;
        packet.ray.mask[i] = ~0U;
        packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
      }
      rtcIntersect8(all_valid.data(), scene_.get(), &context, &packet);
      for (std::size_t i = 0; i < 8; ++i) distances[first + i] = distance_of(packet.hit.geomID[i], packet.ray.tfar[i]);
    }
  }

  void cast_stream(std::span<const sl::Ray<float>> rays, std::span<float> distances) const {
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    std::array<RTCRayHit, 256> stream{};
    for (std::size_t first = 0; first < rays.size(); first += stream.size()) {
      const std::size_t count = std::min(stream.size(), rays.size() - first);
      for (std::size_t i = 0; i < count; ++i) prepare(stream[i], rays[first + i], sl::unlimited<float>);
      rtcIntersect1M(scene_.get(), &context, stream.data(), static_cast<unsigned>(count), sizeof(RTCRayHit));
      for (std::size_t i = 0; i < count; ++i)
        distances[first + i] = distance_of(stream[i].hit.geomID, stream[i].ray.tfar);
    }
  }

 private:
  static void prepare(RTCRayHit& query, const sl::Ray<float>& ray, float range) {
    aim(query.ray, ray.origin, ray.direction);
    query.ray.tfar = range;
    query.ray.mask = ~0U;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  }

  static float distance_of(unsigned geometry, float reached) {
    return geometry == RTC_INVALID_GEOMETRY_ID ? std::numeric_limits<float>::infinity() : reached;
  }

  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

/// Embree works in float, so one ray in a thousand may pass a corner on the wrong side.
bool agree(std::span<const float> distances, const Map& map, const RayWork& work) {
  const sl::Scene<float> scene = work.scene(map);
  std::size_t differences = 0;
  for (std::size_t i = 0; i < work.rays.size(); ++i) {
    const auto hit = sl::raycast(scene, work.rays[i], {}, work.range);
    const float theirs = distances[i];
    if (hit ? double{std::abs(hit->distance - theirs)} > 1e-4 * map.longer_side() : std::isfinite(theirs))
      ++differences;
  }
  return differences * 1000 <= work.rays.size();
}

}  // namespace

Pass embree_rays(Suite& suite, const Map& map, const RayWork& work) {
  const bool kept_denormals = keeps_denormals();
  // The loose wall is a still one to Embree, which is its best case.
  auto walls = levels::segments_of<float>(map.level);
  if (work.loose_wall) walls.push_back(*work.loose_wall);
  const auto embree = std::make_shared<Embree>(walls, static_cast<float>(map.longer_side()));
  std::vector<float> distances;
  with_denormals_flushed([&] {
    for (const auto& ray : work.rays) distances.push_back(embree->distance(ray, work.range));
  });
  suite.expect(agree(distances, map, work), "Embree finds the same distances on " + map.name);
  suite.expect(keeps_denormals() == kept_denormals, "denormals are flushed for Embree alone");
  return [embree, work] {
    with_denormals_flushed([&] {
      for (const auto& ray : work.rays) benchmark::DoNotOptimize(embree->distance(ray, work.range));
    });
  };
}

Pass embree_many_rays(Suite& suite, const Map& map, const std::vector<sl::Ray<float>>& rays, bool in_packets) {
  const auto embree =
      std::make_shared<Embree>(levels::segments_of<float>(map.level), static_cast<float>(map.longer_side()));
  const auto distances = std::make_shared<std::vector<float>>(rays.size());
  const auto pass = [=] {
    with_denormals_flushed(
        [&] { in_packets ? embree->cast_packets(rays, *distances) : embree->cast_stream(rays, *distances); });
  };
  pass();
  suite.expect(agree(*distances, map, {.rays = rays}), "Embree finds the same distances for many rays on " + map.name);
  return pass;
}

}  // namespace bench
