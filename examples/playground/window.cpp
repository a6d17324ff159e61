#include "window.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <algorithm>
#include <vector>

namespace playground {
namespace {

Owned<SDL_Texture> make_target(SDL_Renderer* renderer, int width, int height) {
  auto texture = own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, width, height),
                     SDL_DestroyTexture);
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  return texture;
}

/// Zero for a key that no scene uses.
char character_of(SDL_Keycode key) {
  switch (key) {
    case SDLK_UP: return 'w';
    case SDLK_LEFT: return 'a';
    case SDLK_DOWN: return 's';
    case SDLK_RIGHT: return 'd';
    default: return key < 128 ? static_cast<char>(key) : '\0';
  }
}

std::runtime_error no_display(const std::string& cause) {
  return std::runtime_error("there is no display (" + cause +
                            "): run it on a desktop, or take a picture with SDL_VIDEODRIVER=dummy and "
                            "--frames N --screenshot FILE.png");
}

}  // namespace

Window::Video::Video(Audience audience) {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw no_display(std::string("SDL: ") + SDL_GetError());
  // With no display, SDL falls back on a driver that shows nothing and never asks to quit.
  const std::string driver = SDL_GetCurrentVideoDriver();
  if (audience == Audience::player && (driver == "offscreen" || driver == "dummy" || driver == "evdev")) {
    SDL_Quit();
    throw no_display("SDL's video driver is '" + driver + "'");
  }
}

Window::Window(Audience audience)
    : video_(audience),
      window_(own(SDL_CreateWindow("Sightline playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                   height, SDL_WINDOW_RESIZABLE),
                  SDL_DestroyWindow)),
      renderer_(own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_TARGETTEXTURE), SDL_DestroyRenderer)),
      picture_(make_target(renderer_.get(), width, SdlCanvas::pixel_height)),
      frame_(make_target(renderer_.get(), width, height)),
      canvas_(renderer_.get()) {
  SDL_RenderSetLogicalSize(renderer_.get(), width, height);
}

bool Window::poll(Input& input) {
  input.pressed.clear();
  input.was_clicked = false;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return false;
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
      input.pressed += character_of(event.key.keysym.sym);
      input.held += input.pressed.back();
    } else if (event.type == SDL_KEYUP) {
      std::erase(input.held, character_of(event.key.keysym.sym));
    } else if (event.type == SDL_MOUSEMOTION) {
      const Point mouse = Point{event.motion.x, event.motion.y} / static_cast<float>(SdlCanvas::pixels_per_unit);
      input.mouse = {std::clamp(mouse.x, 1.0F, Canvas::width - 1), std::clamp(mouse.y, 1.0F, Canvas::height - 1)};
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
      input.is_button_down = event.type == SDL_MOUSEBUTTONDOWN;
      input.was_clicked = input.was_clicked || input.is_button_down;
    }
  }
  return true;
}

void Window::draw(const Demo& demo, const std::string& title, const std::string& timing) {
  SDL_SetRenderTarget(renderer_.get(), picture_.get());
  canvas_.set_camera({0, 0}, 1);
  demo.draw(canvas_);

  SDL_SetRenderTarget(renderer_.get(), frame_.get());
  canvas_.clear({22, 24, 34});
  const SDL_Rect top{0, 0, width, SdlCanvas::pixel_height};
  SDL_RenderCopy(renderer_.get(), picture_.get(), nullptr, &top);
  canvas_.print({14, height - 78}, title + ":  " + demo.status() + timing, {255, 214, 102});
  canvas_.print({14, height - 52}, demo.keys() + "   Tab: next scene   Esc: quit", {170, 180, 205});
  SDL_SetRenderTarget(renderer_.get(), nullptr);
}

void Window::present() {
  canvas_.clear({0, 0, 0});
  SDL_RenderCopy(renderer_.get(), frame_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer_.get());
}

std::string Window::screenshot() {
  std::vector<unsigned char> pixels(std::size_t{3} * width * height);
  SDL_SetRenderTarget(renderer_.get(), frame_.get());
  const int failure = SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, pixels.data(), 3 * width);
  SDL_SetRenderTarget(renderer_.get(), nullptr);
  if (failure != 0) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());

  std::string png;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, width, height, 3, pixels.data(), 3 * width) == 0)
    throw std::runtime_error("cannot encode the screenshot");
  return png;
}

}  // namespace playground
