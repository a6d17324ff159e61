// A small game: a tile map with layers, guards with cones, soft lamps that light the walls too, noise, and fog of war.

#include "demo.hpp"
#include "mansion.hpp"

#include <sightline/render/soft_light_batch.hpp>
#include <sightline/visibility/thread_pool.hpp>

#include <algorithm>
#include <utility>

namespace playground {
namespace {

/// Sight passes through glass. Shots use the default filter, which everything stops.
constexpr sl::Filter sight{.mask = Mansion::opaque};
constexpr float body_radius = 0.4F;
constexpr float zoom = 16;
constexpr float lamp_range = 11;
constexpr float lamp_radius = 0.35F;
constexpr Color lamp_color{206, 150, 62};
constexpr float face_depth = 0.25F;
constexpr float guard_range = 5;
constexpr float noise_range = 14;
constexpr int fog_cells_per_tile = 4;

struct Guard {
  Mansion::Patrol patrol;
  sl::View<float> view;
  Polygon cone{};
  std::vector<Point> route{};  ///< Where it is to go before it patrols again, with the next place last.
  bool is_searching = false;
  float heading = 0;
  float alarm = 0;   ///< It shoots at 1.
  float asleep = 0;  ///< Seconds left.
};

class Stealth : public Demo {
 public:
  Stealth() : tiles_(*scene_.add_tiles(mansion_.grid, mansion_.layers())) {
    scene_.optimize();
    for (const Point lamp : mansion_.lamps) lamps_.push_back({.origin = lamp, .range = lamp_range, .filter = sight});
    for (const auto& patrol : mansion_.patrols)
      guards_.push_back({patrol, {.origin = patrol.from, .range = guard_range, .fov = 0.9F, .filter = sight}});
    for (sl::Cell cell{0, 0}; cell.y < fog_.grid().rows; ++cell.y) {
      for (cell.x = 0; cell.x < fog_.grid().columns; ++cell.x) {
        if (Mansion::is_mapped(cell / fog_cells_per_tile)) fog_.explore(cell);
      }
    }
  }

  void update(const Input& input, float seconds) override {
    const Point way{int{input.is_held('d')} - int{input.is_held('a')},
                    int{input.is_held('s')} - int{input.is_held('w')}};
    walk(player_, way * (6 * seconds));
    std::erase_if(mansion_.gems, [&](Point gem) { return length(gem - player_) < 0.8F; });
    shot_fade_ = std::max(shot_fade_ - 4 * seconds, 0.0F);
    noise_fade_ = std::max(noise_fade_ - 0.4F * seconds, 0.0F);
    timed([&] {
      if (input.was_pressed('n')) make_noise();
      if (input.was_pressed('e')) use_doors();
      if (input.was_clicked) stun({player_, camera().lower + input.mouse / zoom - player_});
      light_lamps();
      for (Guard& guard : guards_) watch(guard, seconds);
      explore();
    });
  }

  void draw(Canvas& canvas) const override {
    canvas.set_camera(camera().lower, zoom);
    const auto is_open = [&](sl::Cell door) { return *scene_.tile(tiles_, door) == 0; };
    mansion_.draw_ground(canvas, camera(), is_open);
    canvas.light_with({42, 48, 78}, [&] {
      for (const sl::SoftLight<float>& light : lamp_light_) canvas.shine(light, lamp_color);
      // Twice, since a wall faces the lamp and the floor does not.
      for (const sl::LitFaces<float>& faces : lamp_faces_) {
        canvas.shine(faces, lamp_color);
        canvas.shine(faces, lamp_color);
      }
      canvas.shine(noisy_cells_, Color{0, 150, 255}.faded(noise_fade_));
    });
    mansion_.draw_tops(canvas, camera(), face_depth, is_open);
    for (const Point lamp : mansion_.lamps) canvas.disc(lamp, lamp_radius, {255, 252, 225});
    for (const Point gem : mansion_.gems) canvas.fill(sl::circle_points<float>({gem, 0.3F}, 1), {90, 255, 240});
    for (const Guard& guard : guards_) {
      canvas.fill(guard.cone, Color{255, 40, 50}.faded(0.35F + 0.4F * guard.alarm));
      canvas.line(guard.view.origin, guard.view.origin + 0.7F * guard.view.facing, 0.2F, {12, 12, 20});
      draw_figure(canvas, guard.view.origin, guard.asleep > 0 ? Color{120, 120, 140} : Color{240, 50, 56});
    }
    canvas.shroud(fog_);
    canvas.line(shot_.a, shot_.b, 0.1F, Color{255, 255, 255}.faded(shot_fade_));
    draw_figure(canvas, player_, {90, 255, 130});
    if (mansion_.gems.empty()) canvas.text(player_ - Point{0, 1.5F}, "All the gems are yours!", {255, 255, 255});
  }

  std::string keys() const override {
    return "WASD or arrows: sneak to the gems   Click: stun a guard (glass stops shots, but not sight)\nE: open or "
           "shut a door   N: knock, and the guards who hear it will come";
  }
  std::string status() const override {
    const auto searching = std::count_if(guards_.begin(), guards_.end(), [](const Guard& g) { return g.is_searching; });
    return std::to_string(mansion_.gems.size()) + " gems left, " + std::to_string(searching) + " searching, caught " +
           std::to_string(times_caught_) + " times, " + std::to_string(std::lround(100 * light_on_player_)) +
           "% lit, " + std::to_string(batch_.built_count()) + " of " + std::to_string(lamps_.size()) + " lamps rebuilt";
  }

 private:
  Box camera() const {
    // On whole pixels, so that tiles do not shimmer.
    const Point middle = Point{std::round(player_.x * zoom), std::round(player_.y * zoom)} / zoom;
    const Point half = Point{Canvas::width, Canvas::height} / (2 * zoom);
    return {middle - half, middle + half};
  }

  static void draw_figure(Canvas& canvas, Point place, Color color) {
    canvas.disc(place, body_radius + 0.08F, {12, 12, 20});
    canvas.disc(place, body_radius, color);
  }

  /// Only a door that opens or shuts makes a lamp stale.
  void light_lamps() {
    batch_.refresh(scene_, lamps_, lamp_radii_, lamp_light_, pool_);
    light_on_player_ = 0;
    for (std::size_t i = 0; i < lamps_.size(); ++i) {
      if (batch_.built_count() > 0) lamp_faces_[i].build(scene_, lamp_light_[i], face_depth);
      const float falloff = 1 - length(player_ - lamps_[i].origin) / lamp_range;
      if (falloff > 0) light_on_player_ = std::max(light_on_player_, falloff * lamp_light_[i].coverage_at(player_));
    }
  }

  /// Lifts the fog from the floor that the player sees, and from the whole depth of the walls round it.
  void explore() {
    builder_.exact(scene_, {.origin = player_, .filter = sight, .clip = camera()}, seen_);
    seen_faces_.build(scene_, seen_, mansion_.grid.cell_size);
    fog_.begin_frame();
    fog_.reveal(seen_);
    fog_.reveal(seen_faces_);
  }

  /// Moves a figure, and slides it along the walls that it meets.
  void walk(Point& place, Point step) const {
    for (int turn = 0; turn < 3; ++turn) {
      const auto hit = sl::cast_circle(scene_, {place, body_radius}, step, {}, length(step));
      if (!hit) return void(place += step);
      const float share = hit->distance / length(step);
      place += step * share;
      step *= 1 - share;
      step -= hit->normal * (step.x * hit->normal.x + step.y * hit->normal.y);
    }
  }

  /// Glass and shut doors stop a noise. A guard who hears it walks back along the way that it came by.
  void make_noise() {
    ways_.build(scene_, {.origin = player_, .range = noise_range});
    noisy_cells_.clear();
    noisy_cells_.add(ways_);
    noise_fade_ = 1;
    for (Guard& guard : guards_) {
      if (guard.asleep > 0 || !ways_.distance_to(guard.view.origin)) continue;
      find_route(guard);
      guard.is_searching = true;
    }
  }

  /// A way touches its corners, so the guard aims wide of each.
  void find_route(Guard& guard) {
    ways_.path_to(guard.view.origin, path_);
    guard.route = path_;
    const auto unit = [](Point way) { return way / length(way); };
    for (std::size_t i = 1; i + 1 < path_.size(); ++i)
      guard.route[i] += unit(unit(path_[i] - path_[i - 1]) + unit(path_[i] - path_[i + 1])) * (1.5F * body_radius);
  }

  /// Where a guard is going: along its route, then back to its patrol, and then to and fro.
  Point goal_of(Guard& guard) {
    const auto is_at = [&](Point place) { return length(place - guard.view.origin) < 0.2F; };
    while (!guard.route.empty() && is_at(guard.route.back())) guard.route.pop_back();
    if (guard.route.empty() && std::exchange(guard.is_searching, false)) {
      ways_.build(scene_, {.origin = guard.patrol.to, .range = 4 * noise_range});
      find_route(guard);
      return goal_of(guard);
    }
    if (guard.route.empty() && is_at(guard.patrol.to)) std::swap(guard.patrol.from, guard.patrol.to);
    return guard.route.empty() ? guard.patrol.to : guard.route.back();
  }

  void use_doors() {
    const Box player{player_ - body_radius, player_ + body_radius};
    for (const sl::Cell door : mansion_.doors) {
      if (length(Point(door) + 0.5F - player_) > 2.5F || mansion_.grid.box(door).overlaps(player)) continue;
      scene_.set_tile(tiles_, door, *scene_.tile(tiles_, door) ^ Mansion::opaque);
    }
  }

  void stun(const sl::Ray<float>& ray) {
    const auto wall = sl::raycast(scene_, ray);
    if (!wall) return;
    shot_ = {ray.origin, wall->point};
    shot_fade_ = 1;
    for (Guard& guard : guards_) {
      const auto through = sl::intersect(ray, sl::Circle<float>{guard.view.origin, 1.5F * body_radius});
      if (through && through->enter < wall->distance) guard.asleep = 8;
    }
  }

  /// A guard grows alarmed by how much of the player its cone holds, so a shoulder round a corner counts a little.
  /// It is slower in the dark.
  void watch(Guard& guard, float seconds) {
    guard.asleep = std::max(guard.asleep - seconds, 0.0F);
    const Point way = (guard.alarm > 0 ? player_ : goal_of(guard)) - guard.view.origin;
    const float speed = guard.is_searching ? 3 : 1.5F;
    if (guard.alarm == 0 && guard.asleep == 0) walk(guard.view.origin, way * (speed * seconds / length(way)));
    guard.heading += 4 * seconds * std::remainder(std::atan2(way.y, way.x) - guard.heading, sl::full_turn<float>);
    guard.view.facing = at_angle(guard.heading);
    guard.view.range = guard.asleep > 0 ? 0 : guard_range;
    builder_.exact(scene_, guard.view, guard.cone);

    const float share = *sl::seen_fraction(guard.cone, sl::Circle<float>{player_, body_radius});
    guard.alarm =
        std::clamp(guard.alarm + seconds * (share > 0 ? share * (0.3F + 2 * light_on_player_) : -1), 0.0F, 1.0F);
    if (guard.alarm == 1 && sl::line_of_sight(scene_, guard.view.origin, player_)) {
      shot_ = {guard.view.origin, player_};
      shot_fade_ = 1;
      guard.alarm = 0;
      player_ = mansion_.start;
      ++times_caught_;
    }
  }

  Mansion mansion_;
  sl::Scene<float> scene_{{{0, 0}, Point{mansion_.grid.columns, mansion_.grid.rows}}};
  sl::BodyId tiles_;
  sl::VisibilityBuilder<float> builder_;

  std::vector<sl::View<float>> lamps_;
  std::vector<float> lamp_radii_ = std::vector<float>(mansion_.lamps.size(), lamp_radius);
  std::vector<sl::SoftLight<float>> lamp_light_{mansion_.lamps.size()};
  std::vector<sl::LitFaces<float>> lamp_faces_{mansion_.lamps.size()};
  sl::ThreadPool pool_;
  sl::SoftLightBatch<float> batch_{pool_.thread_count()};

  Point player_ = mansion_.start;
  float light_on_player_ = 0;
  Polygon seen_;
  sl::LitFaces<float> seen_faces_;
  sl::FogOfWar<float> fog_{{{0, 0},
                            1.0F / fog_cells_per_tile,
                            fog_cells_per_tile* mansion_.grid.columns,
                            fog_cells_per_tile* mansion_.grid.rows},
                           sl::CellRule::any_overlap};
  std::vector<Guard> guards_;
  sl::Spread<float> ways_;
  std::vector<Point> path_;
  sl::CellSet<float> noisy_cells_{{{0, 0}, 1.0F / 32, 32 * mansion_.grid.columns, 32 * mansion_.grid.rows}};
  float noise_fade_ = 0;
  sl::Segment<float> shot_;
  float shot_fade_ = 0;
  int times_caught_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_stealth() { return std::make_unique<Stealth>(); }

}  // namespace playground
