// Soft shadows: a light with a radius gives a mesh with a coverage at each vertex, and a texture gives the falloff.

#include "demo.hpp"
#include "levels/generate.hpp"

#include <algorithm>
#include <vector>

namespace playground {
namespace {

/// Glides between random values from 0 to 1, one for each whole `time`.
float smooth_noise(float time, std::uint64_t seed) {
  const auto value_at = [&](float whole) {
    return static_cast<float>(levels::Random(seed + 1000 * static_cast<std::uint64_t>(whole)).real(0, 1));
  };
  const float share = time - std::floor(time);
  return std::lerp(value_at(time), value_at(time + 1), share * share * (3 - 2 * share));
}

class Torch : public Demo {
 public:
  Torch() { build_ruins(); }

  void update(const Input& input, float seconds) override {
    time_ += seconds;
    if (input.was_pressed('r')) build_ruins();
    radius_ = std::clamp(radius_ + 10 * seconds * static_cast<float>(int{input.is_held('w')} - int{input.is_held('s')}),
                         0.0F, 20.0F);
    const Point wander{60 + 480 * smooth_noise(time_ / 5, 1), 50 + 300 * smooth_noise(time_ / 4, 2)};
    const Point step = ((input.is_button_down ? input.mouse : wander) - position_) * std::min(2 * seconds, 1.0F);

    timed([&] {
      walk(step);
      light_.build(scene_, {.origin = position_, .range = 380 + 20 * smooth_noise(time_ * 7, 3)}, radius_);
    });
  }

  void draw(Canvas& canvas) const override {
    canvas.pave(16, {236, 226, 212});
    canvas.light_with({24, 28, 50}, [&] { canvas.shine(light_, {255, 205, 120}); });
    for (const std::vector<Point>& wall : walls_) {
      canvas.fill(wall, {52, 48, 62});
      canvas.outline(wall, 1, {118, 104, 106});
    }
    for (int ring = 0; ring < 6; ++ring)
      canvas.disc(position_, 3 + 1.6F * static_cast<float>(ring), {255, 236, 180, 60});
    canvas.disc(position_, 3, {255, 255, 240});
  }

  std::string keys() const override {
    return "Hold the mouse button: call the torch   Up Down: size of the flame\nR: new walls";
  }
  std::string status() const override {
    return "flame radius " + std::to_string(std::lround(radius_)) + ", " + std::to_string(light_.indices().size() / 3) +
           " triangles";
  }

 private:
  /// Takes a step, or slides along the wall that is in the way.
  void walk(Point step) {
    const auto wall_ahead = [&] { return sl::raycast(scene_, {position_, step}, {}, length(step) + 8); };
    if (const auto hit = wall_ahead()) step -= hit->normal * (step.x * hit->normal.x + step.y * hit->normal.y);
    if (!wall_ahead() && scene_.bounds().contains(position_ + step)) position_ += step;
  }

  /// A wall or a column somewhere in each plot of a grid.
  void build_ruins() {
    scene_ = sl::Scene<float>(scene_.bounds());
    walls_.clear();
    std::vector<sl::BodyId> underfoot;
    for (int plot = 0; plot < 24; ++plot) {
      const Point middle = Point{plot % 6, plot / 6} * 100.0F + random_.point_in(Box{{30, 30}, {70, 70}});
      const auto place = sl::Transform<float>::from_angle(middle, static_cast<float>(random_.angle()));
      const auto size = static_cast<float>(random_.real(14, 30));
      std::vector<Point> wall = random_.chance(0.4) ? sl::circle_points<float>({{0, 0}, size / 2.5F})
                                                    : levels::rectangle<float>({-size, -3}, {size, 3});
      for (Point& point : wall) point = place.apply(point);
      const sl::BodyId id = *scene_.add_polygon(wall);
      sl::solids_at(scene_, position_, underfoot);
      underfoot.empty() ? walls_.push_back(wall) : void(scene_.remove(id));
    }
    scene_.optimize();
  }

  sl::Scene<float> scene_{{{0, 0}, {Canvas::width, Canvas::height}}};
  sl::SoftLight<float> light_;
  std::vector<std::vector<Point>> walls_;
  levels::Random random_{2};
  Point position_{300, 200};
  float radius_ = 6;
  float time_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_torch() { return std::make_unique<Torch>(); }

}  // namespace playground
