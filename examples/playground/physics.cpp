// A Box2D world, mirrored into a scene with one call per frame.

#include "demo.hpp"
#include "toy_box.hpp"

#include <sightline/adapters/box2d.hpp>

#include <algorithm>

namespace playground {
namespace {

class Physics : public Demo {
 public:
  void update(const Input& input, float seconds) override {
    const Point mouse = input.mouse / zoom;
    if (input.was_pressed(' ')) toys_.drop(mouse);
    toys_.drag(mouse, input.is_button_down);
    toys_.step(seconds);

    timed([&] {
      mirror_.sync(toys_.world());
      // The light is at the mouse, so it has to see out of the body that the mouse is holding.
      const sl::BodyId held = mirror_.id_of(toys_.held());
      builder_.exact(scene_, {.origin = mouse, .filter = {.ignore = {&held, 1}}}, seen_);
    });
  }

  void draw(Canvas& canvas) const override {
    canvas.pave(20, {48, 54, 78});
    canvas.set_camera({0, 0}, zoom);
    canvas.fill(seen_, {255, 222, 70, 165});
    for (const b2Body* body = toys_.world().GetBodyList(); body != nullptr; body = body->GetNext()) {
      const Color color = color_of(*body);
      for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        const std::vector<Point> outline = ToyBox::outline_of(*fixture);
        canvas.fill(outline, fixture->IsSensor() ? Color{20, 170, 130, 90} : color);
        canvas.outline(outline, 0.05F, fixture->IsSensor() ? Color{80, 230, 160} : Color{16, 18, 28});
      }
    }
    canvas.text({23, 5}, "sensor", {220, 255, 235});
    canvas.disc(seen_.origin(), 0.25F, {255, 252, 235});
  }

  std::string keys() const override { return "Mouse: light   Drag: move a body\nSpace: drop a body"; }
  std::string status() const override {
    return std::to_string(scene_.body_count()) + " bodies, " + std::to_string(scene_.wall_count()) + " walls";
  }

 private:
  static constexpr float zoom = Canvas::width / ToyBox::width;

  /// Each edge of the polygon names the body that made it, so the bodies that the light touches can be picked out.
  Color color_of(const b2Body& body) const {
    if (body.GetType() != b2_dynamicBody) return {150, 162, 190};
    const sl::Edge its_wall{sl::EdgeKind::wall, mirror_.id_of(&body)};
    const bool is_lit = std::find(seen_.edges().begin(), seen_.edges().end(), its_wall) != seen_.edges().end();
    return is_lit ? Color{240, 125, 90} : Color{84, 98, 146};
  }

  ToyBox toys_;
  sl::Scene<float> scene_{{{0, 0}, {ToyBox::width, ToyBox::height}}};
  sl::Box2dMirror<float> mirror_{scene_};
  sl::VisibilityBuilder<float> builder_;
  Polygon seen_;
};

}  // namespace

std::unique_ptr<Demo> make_physics() { return std::make_unique<Physics>(); }

}  // namespace playground
