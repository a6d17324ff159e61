#pragma once

#include "canvas.hpp"

#include <SDL.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

namespace playground {

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

/// Takes charge of what SDL made, or throws SDL's reason for not making it.
template <typename Object>
Owned<Object> own(Object* object, void (*destroy)(Object*)) {
  if (object == nullptr) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
  return {object, destroy};
}

/// A canvas drawn with `SDL_RenderGeometry`, on any renderer.
class SdlCanvas : public Canvas {
 public:
  static constexpr int pixels_per_unit = 2;
  static constexpr int pixel_width = static_cast<int>(width) * pixels_per_unit;
  static constexpr int pixel_height = static_cast<int>(height) * pixels_per_unit;

  explicit SdlCanvas(SDL_Renderer* renderer);

  using Canvas::fill;
  void set_camera(Point corner, float zoom) override;
  void clear(Color color) override;
  void fill(std::span<const Point> convex, Color color) override;
  void fill(const Polygon& region, Color color) override;
  void hairline(Point from, Point to, Color color) override;
  void text(Point center, const std::string& words, Color color) override;
  void light_with(Color ambient, const std::function<void()>& add_lights) override;
  void shine(const sl::SoftLight<float>& light, Color color) override;
  void shine(const sl::LitFaces<float>& faces, Color color) override;
  void shine(const sl::CellSet<float>& cells, Color color) override;
  void shine(const sl::VisibleRegion<float>& region, Color color) override;
  void shine_layers(const sl::SoftLight<float>& light, const sl::Circle<float>& range, Color color) override;
  void shroud(const sl::FogOfWar<float>& fog) override;

  /// Text by its top left corner, in pixels.
  void print(Point corner, std::string words, Color color);

 private:
  Point pixel(Point world) const { return (world - corner_) * scale_; }
  Owned<SDL_Texture> make_layer() const;
  /// The pixels of the canvas that the waiting mesh may touch.
  SDL_Rect mesh_area() const;
  void draw_mesh(SDL_Texture* texture);

  template <typename Light>
  void append_light(const Light& light, Color color);

  template <typename Light>
  void blend_in(const Light& light, Color color, SDL_Texture* texture, SDL_BlendMode mode);

  SDL_Renderer* renderer_;
  Owned<SDL_Texture> falloff_;
  Owned<SDL_Texture> lights_;
  Owned<SDL_Texture> scratch_;
  Point corner_{0, 0};
  float scale_ = pixels_per_unit;
  std::vector<SDL_Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace playground
