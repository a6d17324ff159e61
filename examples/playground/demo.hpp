#pragma once

#include "canvas.hpp"

#include <chrono>
#include <memory>
#include <string>
#include <utility>

namespace playground {

/// Keys are lower-case characters. The arrows count as w, a, s and d.
struct Input {
  Point mouse{Canvas::width / 2, Canvas::height / 2};  ///< On the canvas.
  bool is_button_down = false;
  bool was_clicked = false;
  std::string pressed;  ///< Since the last frame.
  std::string held;

  bool was_pressed(char key) const { return pressed.find(key) != std::string::npos; }
  bool is_held(char key) const { return held.find(key) != std::string::npos; }
};

/// One scene of the playground.
class Demo {
 public:
  Demo() = default;
  Demo(const Demo&) = delete;
  Demo& operator=(const Demo&) = delete;
  virtual ~Demo() = default;

  virtual void update(const Input& input, float seconds) = 0;
  virtual void draw(Canvas& canvas) const = 0;
  virtual std::string keys() const = 0;
  virtual std::string status() const = 0;

  /// The time spent in `timed` since the last call.
  double take_microseconds() { return std::exchange(microseconds_, 0); }

 protected:
  /// Runs work that counts as visibility.
  template <typename Work>
  void timed(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    microseconds_ += std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  }

 private:
  double microseconds_ = 0;
};

std::unique_ptr<Demo> make_rays();
std::unique_ptr<Demo> make_torch();
std::unique_ptr<Demo> make_physics();
std::unique_ptr<Demo> make_stealth();
std::unique_ptr<Demo> make_rts();
std::unique_ptr<Demo> make_village();

}  // namespace playground
