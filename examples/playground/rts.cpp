// Two armies of 1,000 among rocks. One call gives an army's fog, and another the enemies that it sees.

#include "demo.hpp"
#include "levels/generate.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace playground {
namespace {

class Rts : public Demo {
 public:
  Rts() {
    for (int i = 0; i < 260; ++i) {
      const Point middle = random_.point_in(field_.bounds());
      const auto size = static_cast<float>(random_.real(2, random_.chance(0.15) ? 16 : 6));
      std::vector<Point> rock = sl::circle_points<float>({middle, size}, 0.2F);
      for (Point& corner : rock) corner += random_.point_in(Box{Point(-size / 4), Point(size / 4)});
      field_.add_polygon(rock);
      rocks_.push_back(rock);
    }
    field_.optimize();
    for (std::size_t side = 0; side < 2; ++side) muster(armies_[side], side == 0 ? 1.0F : -1.0F);
  }

  void update(const Input& input, float seconds) override {
    if (input.was_pressed('t')) own_ = 1 - own_;
    if (input.was_pressed('f')) armies_[own_].fog.forget(armies_[own_].fog.explored());
    for (Army& army : armies_) march(army, seconds, &army == &armies_[own_] && input.is_button_down, input.mouse);
    timed([&] {
      for (Army& army : armies_) {
        army.fog.begin_frame();
        army.fog.reveal(field_, army.views);
      }
      sl::seen_by_any(field_, armies_[own_].views, armies_[1 - own_].places, spotted_);
    });
  }

  void draw(Canvas& canvas) const override {
    const Army& own = armies_[own_];
    canvas.clear({168, 186, 128});
    canvas.light_with({22, 24, 34}, [&] {
      canvas.shine(own.fog.explored(), {62, 66, 84});
      canvas.shine(own.fog.visible(), {171, 165, 137});
    });
    for (const std::vector<Point>& rock : rocks_) canvas.fill(rock, {46, 44, 52});
    const std::array<Color, 2> colors{{{20, 70, 230}, {225, 30, 30}}};
    const auto draw_unit = [&](Point place, Color color) { canvas.fill(Box{place - 0.75F, place + 0.75F}, color); };
    for (const Point place : own.places) draw_unit(place, colors[own_]);
    for (std::size_t i = 0; i < spotted_.size(); ++i) {
      if (spotted_[i] != 0) draw_unit(armies_[1 - own_].places[i], colors[1 - own_]);
    }
  }

  std::string keys() const override {
    return "Hold the mouse button: rally   T: take the other army\nF: forget the map";
  }
  std::string status() const override {
    return "2000 units, " + std::to_string(std::count(spotted_.begin(), spotted_.end(), 1)) + " enemies in sight";
  }

 private:
  static constexpr float sight = 24;
  static constexpr float speed = 30;

  struct Army {
    std::vector<Point> places;
    std::vector<Point> headings;
    std::vector<sl::View<float>> views;
    sl::FogOfWar<float> fog{{.cell_size = 0.5F, .columns = 1200, .rows = 800}};
  };

  /// Twenty squads of fifty, which head `eastward` or back.
  void muster(Army& army, float eastward) {
    std::vector<sl::BodyId> underfoot;
    for (std::size_t squad = 1; squad <= 20; ++squad) {
      const Point camp =
          Point{Canvas::width / 2 - eastward * 150, 200} + random_.point_in(Box{{-125, -175}, {125, 175}});
      const Point heading = at_angle(static_cast<float>(random_.real(-0.7, 0.7))) * eastward;
      while (army.places.size() < 50 * squad) {
        const Point place =
            camp + at_angle(static_cast<float>(random_.angle())) * static_cast<float>(random_.real(0, 20));
        sl::solids_at(field_, place, underfoot);
        if (underfoot.empty()) army.places.push_back(place), army.headings.push_back(heading);
      }
    }
  }

  /// Each unit slides along a rock that is in its way, and turns back at the edge of the field.
  void march(Army& army, float seconds, bool rallies, Point flag) {
    army.views.clear();
    for (std::size_t i = 0; i < army.places.size(); ++i) {
      Point& place = army.places[i];
      if (rallies && length(flag - place) > 30) army.headings[i] = (flag - place) / length(flag - place);
      Point step = army.headings[i] * (speed * seconds);
      const auto rock_ahead = [&] { return sl::raycast(field_, {place, step}, {}, length(step) + 0.5F); };
      if (const auto hit = rock_ahead()) step -= hit->normal * (step.x * hit->normal.x + step.y * hit->normal.y);
      if (!field_.bounds().contains(place + step)) {
        army.headings[i] = -army.headings[i];
      } else if (!rock_ahead()) {
        place += step;
      }
      army.views.push_back({.origin = place, .range = sight});
    }
  }

  sl::Scene<float> field_{{{0, 0}, {Canvas::width, Canvas::height}}};
  std::vector<std::vector<Point>> rocks_;
  std::array<Army, 2> armies_;
  std::vector<std::uint8_t> spotted_;  ///< For each unit of the other army.
  std::size_t own_ = 0;
  levels::Random random_{4};
};

}  // namespace

std::unique_ptr<Demo> make_rts() { return std::make_unique<Rts>(); }

}  // namespace playground
