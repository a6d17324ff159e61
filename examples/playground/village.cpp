// A day in a village. The sun lights one region on the ground and another on the crates, and lamps take over at dusk.

#include "levels/village.hpp"
#include "demo.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace playground {
namespace {

class Village : public Demo {
 public:
  void update(const Input& input, float seconds) override {
    if (input.was_pressed('p')) is_paused_ = !is_paused_;
    if (!is_paused_) hour_ += seconds;
    if (input.is_button_down) hour_ = dawn + input.mouse.x / Canvas::width * (night - dawn);
    if (hour_ > night) hour_ = dawn;

    // The sun goes from east to west by way of the south, which is down.
    const float day = std::clamp((hour_ - dawn) / (sunset - dawn), 0.0F, 1.0F) * sl::full_turn<float> / 2;
    sun_ = {.toward = at_angle(day), .slope = 0.1F + 1.2F * std::max(at_angle(day).y, 0.0F)};
    sl::Sun<float> on_crates = sun_;
    on_crates.height = levels::crate_top;
    timed([&] {
      builder_.exact(scene_, sun_, scene_.bounds(), ground_);
      builder_.exact(scene_, on_crates, scene_.bounds(), tops_);
      for (std::size_t i = 0; i < lamps_.size() && dusk() > 0; ++i) {
        if (!lamps_[i].is_current(scene_, lamp(i))) lamp_builder_.build(scene_, lamp(i), 0.35F, lamps_[i]);
      }
    });
  }

  void draw(Canvas& canvas) const override {
    canvas.set_camera({0, 0}, Canvas::width / scene_.bounds().upper.x);
    canvas.clear({176, 190, 140});
    for (const levels::Outline& outline : level_.outlines) {
      if (is_roof(outline)) canvas.fill(levels::converted<float>(outline.points), {214, 184, 146});
    }
    const Color sky = mixed({92, 100, 132}, {30, 34, 60}, dusk());
    const Color sunlight = mixed({162, 150, 114}, {0, 0, 0}, std::clamp(hour_ - sunset + 1, 0.0F, 1.0F));
    canvas.light_with(sky, [&] {
      canvas.shine(ground_, sunlight);
      for (std::size_t i = 0; i < lamps_.size() && dusk() > 0; ++i)
        canvas.shine_layers(lamps_[i], {lamp(i).origin, lamp(i).range}, mixed({0, 0, 0}, {255, 196, 110}, dusk()));
    });
    for (const levels::Outline& outline : level_.outlines) draw_outline(canvas, outline, sky, sunlight);
    for (std::size_t i = 0; i < lamps_.size(); ++i)
      canvas.disc(lamp(i).origin, 0.25F, mixed({60, 56, 52}, {255, 240, 190}, dusk()));
  }

  std::string keys() const override { return "Hold the mouse button: set the time   P: pause"; }
  std::string status() const override {
    return std::to_string(static_cast<int>(hour_)) + " o'clock, " + std::to_string(scene_.wall_count()) + " walls";
  }

 private:
  static constexpr float dawn = 6;
  static constexpr float sunset = 20;
  static constexpr float night = 23;

  static Color mixed(Color from, Color to, float share) {
    const auto mix = [&](int a, int b) {
      return static_cast<std::uint8_t>(static_cast<float>(a) + static_cast<float>(b - a) * share);
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
  }

  static bool is_roof(const levels::Outline& outline) { return outline.heights.bottom == 3; }

  float dusk() const { return std::clamp((hour_ - sunset + 2) / 2, 0.0F, 1.0F); }

  sl::View<float> lamp(std::size_t i) const {
    return {.origin = Point(level_.viewpoints[i]), .range = 14, .filter = {.elevation = sl::Elevation{2.6, 0}}};
  }

  /// Roofs and the crowns of trees are left off, so that the light under them shows.
  void draw_outline(Canvas& canvas, const levels::Outline& outline, Color sky, Color sunlight) const {
    const std::vector<Point> points = levels::converted<float>(outline.points);
    if (outline.heights.bottom > 0) return;
    if (outline.shape == sl::Shape::polyline) {
      const Color color = outline.heights.top < 1 ? Color{120, 170, 210} : Color{58, 44, 38};
      for (std::size_t i = 1; i < points.size(); ++i)
        canvas.line(points[i - 1], points[i], outline.heights.top < 2 ? 0.12F : 0.25F, color);
      return;
    }
    const float lit = outline.heights.top == levels::crate_top
                          ? *sl::seen_fraction(tops_, sl::Segment<float>{points[0], points[2]})
                          : 0;
    const auto shade = [&](float paint, float ambient, float direct) {
      return static_cast<std::uint8_t>(paint * (ambient + lit * direct));
    };
    canvas.fill(points,
                {shade(0.8F, sky.r, sunlight.r), shade(0.55F, sky.g, sunlight.g), shade(0.3F, sky.b, sunlight.b)});
  }

  levels::Level level_ = levels::village(3, 2, 5);
  sl::Scene<float> scene_ = levels::optimized_scene<float>(level_);
  float hour_ = 8;
  bool is_paused_ = false;
  sl::Sun<float> sun_;
  sl::VisibilityBuilder<float> builder_;
  sl::VisibleRegion<float> ground_;
  sl::VisibleRegion<float> tops_;
  sl::SoftLightBuilder<float> lamp_builder_;
  std::vector<sl::SoftLight<float>> lamps_{level_.viewpoints.size()};
};

}  // namespace

std::unique_ptr<Demo> make_village() { return std::make_unique<Village>(); }

}  // namespace playground
