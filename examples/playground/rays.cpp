// The three builders side by side: a fan cuts corners, vertex rays aim at them, and exact needs no rays at all.

#include "demo.hpp"
#include "levels/generate.hpp"

#include <algorithm>
#include <array>

namespace playground {
namespace {

class Rays : public Demo {
 public:
  Rays() { shuffle_walls(); }

  void update(const Input& input, float seconds) override {
    for (const char key : input.pressed) {
      if (key == 'w') ray_count_ = std::min(ray_count_ * 2, 2880);
      if (key == 's') ray_count_ = std::max(ray_count_ / 2, 45);
      if (key == 'f') degrees_ = degrees_ == 45 ? 360 : degrees_ / 2;
      if (key == 'r') shuffle_walls();
      if (key >= '1' && key <= '3') method_ = static_cast<Method>(key - '1');
    }
    heading_ += 2 * seconds * static_cast<float>(int{input.is_held('d')} - int{input.is_held('a')});

    const sl::View<float> view{.origin = input.mouse,
                               .facing = at_angle(heading_),
                               .fov = sl::full_turn<float> * (static_cast<float>(degrees_) / 360)};
    timed([&] {
      switch (method_) {
        case Method::fan: builder_.ray_fan(scene_, view, seen_, ray_count_); break;
        case Method::vertex_rays: builder_.vertex_rays(scene_, view, seen_); break;
        case Method::exact: builder_.exact(scene_, view, seen_); break;
      }
    });
  }

  void draw(Canvas& canvas) const override {
    canvas.clear({13, 15, 23});
    canvas.fill(seen_, method_ == Method::fan ? Color{58, 48, 30} : Color{112, 90, 40});
    for (const sl::RaySample<float>& ray : seen_.rays())
      canvas.hairline(seen_.origin(), ray.point, {255, 214, 102, 150});
    for (const sl::Segment<float>& wall : walls_) canvas.line(wall.a, wall.b, 2.5F, {205, 216, 240});
    canvas.outline(levels::rectangle(scene_.bounds().lower, scene_.bounds().upper), 4, {205, 216, 240});
    for (const Point vertex : seen_.vertices())
      canvas.disc(vertex, method_ == Method::fan ? 1.2F : 2.5F, {255, 140, 70});
    canvas.disc(seen_.origin(), 5, {255, 250, 230});
  }

  std::string keys() const override {
    return "Mouse: light   1 2 3: fan, vertex rays, exact   Up Down: more or fewer rays\nF: field of view   Left "
           "Right: turn   R: new walls";
  }

  std::string status() const override {
    constexpr std::array names{"fan", "vertex rays", "exact"};
    return names[static_cast<std::size_t>(method_)] + (", " + std::to_string(seen_.rays().size())) + " rays, " +
           std::to_string(degrees_) + " degrees, area " + std::to_string(std::lround(seen_.area()));
  }

 private:
  enum class Method : std::uint8_t { fan, vertex_rays, exact };

  void shuffle_walls() {
    scene_ = sl::Scene<float>(scene_.bounds());
    for (sl::Segment<float>& wall : walls_) {
      wall = {random_.point_in(scene_.bounds()), random_.point_in(scene_.bounds())};
      scene_.add_segment(wall.a, wall.b);
    }
    scene_.optimize();
  }

  sl::Scene<float> scene_{{{0, 0}, {Canvas::width, Canvas::height}}};
  sl::VisibilityBuilder<float> builder_;
  Polygon seen_;
  std::array<sl::Segment<float>, 5> walls_;
  levels::Random random_{3};
  Method method_ = Method::fan;
  int ray_count_ = 360;
  int degrees_ = 360;
  float heading_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_rays() { return std::make_unique<Rays>(); }

}  // namespace playground
