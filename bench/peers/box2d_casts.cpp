#include "peers.hpp"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <array>
#include <cmath>
#include <cstdint>

namespace bench {
namespace {

/// Box2D 2.4 has no shape cast against a world, so this puts `b2ShapeCast` on its tree. The walls' boxes are grown by
/// the radius, so that a ray through the tree finds them and is cut short by each hit.
class Box2dCasts {
 public:
  /// The map is scaled until the disc is a metre across, which Box2D is tuned for.
  Box2dCasts(const Map& map, float length, float radius) : scale_(0.5F / radius), length_(length) {
    for (const auto& wall : levels::segments_of<float>(map.level)) walls_.push_back({scaled(wall.a), scaled(wall.b)});
    for (auto& wall : walls_) {
      const b2Vec2 grown{0.5F, 0.5F};
      tree_.CreateProxy({b2Min(wall[0], wall[1]) - grown, b2Max(wall[0], wall[1]) + grown}, wall.data());
    }
    input_.transformA.SetIdentity();
    input_.transformB.SetIdentity();
    input_.proxyB.Set(&center_, 1, 0.5F);
  }

  float distance(const sl::Ray<float>& ray) {
    center_ = scaled(ray.origin);
    input_.translationB = scaled(ray.direction * (length_ / std::hypot(ray.direction.x, ray.direction.y)));
    fraction_ = 1;
    tree_.RayCast(this, {center_, center_ + input_.translationB, 1});
    return fraction_ * length_;
  }

  float RayCastCallback(const b2RayCastInput& /*ray*/, std::int32_t proxy) {
    input_.proxyA.Set(static_cast<const b2Vec2*>(tree_.GetUserData(proxy)), 2, b2_polygonRadius);
    b2ShapeCastOutput output;
    if (b2ShapeCast(&output, &input_)) fraction_ = b2Min(fraction_, output.lambda);
    return fraction_;
  }

 private:
  b2Vec2 scaled(Point point) const { return {point.x * scale_, point.y * scale_}; }

  float scale_;
  float length_;
  std::vector<std::array<b2Vec2, 2>> walls_;
  b2DynamicTree tree_;
  b2ShapeCastInput input_{};
  b2Vec2 center_{0, 0};
  float fraction_ = 1;
};

}  // namespace

Pass box2d_casts(Suite& suite, const Map& map, const std::vector<sl::Ray<float>>& rays, float length, float radius) {
  const auto theirs = std::make_shared<Box2dCasts>(map, length, radius);
  const sl::Scene<float> scene = scene_of(map.level);
  std::size_t differences = 0;
  for (const sl::Ray<float>& ray : rays) {
    // Box2D does not see a wall that the disc starts on.
    if (sl::nearest_wall(scene, ray.origin, {}, 1.1F * radius)) continue;
    const auto hit = sl::cast_circle(scene, {ray.origin, radius}, ray.direction, {}, length);
    differences += std::size_t{std::abs(theirs->distance(ray) - (hit ? hit->distance : length)) > radius / 2};
  }
  suite.expect(100 * differences <= rays.size(), "Box2D's discs stop where Sightline's do on " + map.name);
  return [theirs, rays] {
    for (const sl::Ray<float>& ray : rays) benchmark::DoNotOptimize(theirs->distance(ray));
  };
}

}  // namespace bench
