#pragma once

#include "demo.hpp"
#include "sdl_canvas.hpp"

#include <string>

namespace playground {

/// A player needs a display, and a script does not.
enum class Audience { player, script };

/// The canvas, with a panel of text under it.
class Window {
 public:
  explicit Window(Audience audience);

  /// Brings `input` up to date. Returns false once the user has asked to quit.
  bool poll(Input& input);

  /// Draws a frame, which `present` then shows.
  void draw(const Demo& demo, const std::string& title, const std::string& timing);
  void present();

  /// The frame last drawn, as a PNG file's bytes.
  std::string screenshot();

 private:
  static constexpr int width = SdlCanvas::pixel_width;
  static constexpr int height = SdlCanvas::pixel_height + 88;

  struct Video {
    explicit Video(Audience audience);
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  Video video_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  Owned<SDL_Texture> picture_;
  Owned<SDL_Texture> frame_;
  SdlCanvas canvas_;
};

}  // namespace playground
