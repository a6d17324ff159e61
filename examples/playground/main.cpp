#include "cli/command_line.hpp"
#include "window.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <thread>

namespace playground {
namespace {

constexpr const char* usage = R"(Move a light around.

usage: playground [--scene rays|torch|physics|stealth|rts|village] [--frames N [--press KEYS] [--screenshot FILE.png]]

  --scene NAME       the first scene (default rays); Tab goes to the next
  --frames N         run N frames with a fixed time step, then quit
  --press KEYS       press these in the first of those frames
  --screenshot FILE  save the last of those frames; set SDL_VIDEODRIVER=dummy to need no display
)";

struct Entry {
  const char* name;
  std::unique_ptr<Demo> (*make)();
};

constexpr std::array<Entry, 6> scenes{{{"rays", make_rays},
                                       {"torch", make_torch},
                                       {"physics", make_physics},
                                       {"stealth", make_stealth},
                                       {"rts", make_rts},
                                       {"village", make_village}}};
constexpr float frame_seconds = 1.0F / 60;

/// The same arguments always give the same picture, so the time goes to the console and not into it.
void run_fixed(const Entry& scene, int frames, const std::string& keys, const std::string& screenshot) {
  Window window(Audience::script);
  const std::unique_ptr<Demo> demo = scene.make();
  Input input;
  input.pressed = keys;
  for (int frame = 0; frame < frames; ++frame, input = {}) demo->update(input, frame_seconds);
  window.draw(*demo, scene.name, "");
  if (!screenshot.empty()) cli::save(screenshot, window.screenshot());
  window.present();
  std::cout << scene.name << ": " << demo->status() << ", visibility "
            << std::lround(demo->take_microseconds() / frames) << " us a frame\n";
}

void run_interactive(std::size_t scene) {
  using Clock = std::chrono::steady_clock;
  Window window(Audience::player);
  std::unique_ptr<Demo> demo = scenes[scene].make();
  Clock::time_point before = Clock::now();
  for (Input input; window.poll(input);) {
    if (input.was_pressed('\t')) {
      scene = (scene + 1) % scenes.size();
      demo = scenes[scene].make();
    }
    const Clock::time_point now = Clock::now();
    demo->update(input, std::clamp(std::chrono::duration<float>(now - before).count(), 0.001F, 0.05F));
    before = now;
    window.draw(*demo, scenes[scene].name,
                ", visibility " + std::to_string(std::lround(demo->take_microseconds())) + " us");
    window.present();
    std::this_thread::sleep_until(now + std::chrono::duration<double>(frame_seconds));
  }
}

int run(cli::Arguments arguments) {
  std::size_t scene = 0;
  int frames = 0;
  std::string keys;
  std::string screenshot;
  while (arguments.next()) {
    const std::string word = arguments.word();
    if (word == "--scene") {
      const std::string name = arguments.value();
      for (scene = 0; scene < scenes.size() && name != scenes[scene].name;) ++scene;
      if (scene == scenes.size()) arguments.reject("rays, torch, physics, stealth, rts or village");
    } else if (word == "--frames") {
      const char* const description = "a whole number from 1 to 1000000";
      const double count = arguments.number(1, 1e6, description);
      frames = static_cast<int>(count);
      if (frames != count) arguments.reject(description);
    } else if (word == "--press") {
      keys = arguments.value();
    } else if (word == "--screenshot") {
      screenshot = arguments.value();
    } else if (word == "--help" || word == "-h") {
      std::cout << usage;
      return 0;
    } else {
      throw std::runtime_error(word + ": unknown option (try --help)");
    }
  }
  if (frames == 0 && !screenshot.empty())
    throw std::runtime_error("--screenshot: needs --frames, to say when to take it");
  if (frames == 0 && !keys.empty()) throw std::runtime_error("--press: needs --frames");
  frames > 0 ? run_fixed(scenes[scene], frames, keys, screenshot) : run_interactive(scene);
  return 0;
}

}  // namespace
}  // namespace playground

int main(int argc, char** argv) {
  return cli::run("playground", [&] { return playground::run({argc, argv}); });
}
