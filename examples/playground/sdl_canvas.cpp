#include "sdl_canvas.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace playground {
namespace {

SDL_Vertex vertex_at(Point pixel, Color color, Point uv = {0, 0}) {
  return {{pixel.x, pixel.y}, {color.r, color.g, color.b, color.a}, {uv.x, uv.y}};
}

/// A grey texture with `brightness(x, y)` from 0 to 255.
template <typename Brightness>
Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, int columns, int rows, const Brightness& brightness) {
  std::vector<Uint32> pixels;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) pixels.push_back(0xff000000U | 0x010101U * static_cast<Uint32>(brightness(x, y)));
  }
  auto texture = own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, columns, rows),
                     SDL_DestroyTexture);
  SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), 4 * columns);
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  return texture;
}

constexpr int falloff_size = 1024;

/// Full in the middle, and fading to nothing just inside the range.
float falloff_at(int x, int y) {
  const float distance = length(Point{x, y} * (2.0F / (falloff_size - 1)) - 1.0F);
  return 255 * std::pow(std::max(1 - 1.02F * distance, 0.0F), 1.4F);
}

}  // namespace

SdlCanvas::SdlCanvas(SDL_Renderer* renderer)
    : renderer_(renderer),
      falloff_(make_texture(renderer, falloff_size, falloff_size, falloff_at)),
      lights_(make_layer()),
      scratch_(make_layer()) {}

Owned<SDL_Texture> SdlCanvas::make_layer() const {
  return own(
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, pixel_width, pixel_height),
      SDL_DestroyTexture);
}

void SdlCanvas::set_camera(Point corner, float zoom) {
  corner_ = corner;
  scale_ = zoom * pixels_per_unit;
}

void SdlCanvas::clear(Color color) {
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, 255);
  SDL_RenderClear(renderer_);
}

SDL_Rect SdlCanvas::mesh_area() const {
  SDL_Rect area{};
  for (const SDL_Vertex& vertex : vertices_) {
    const SDL_Rect round_it{static_cast<int>(vertex.position.x) - 1, static_cast<int>(vertex.position.y) - 1, 3, 3};
    SDL_UnionRect(&area, &round_it, &area);
  }
  const SDL_Rect screen{0, 0, pixel_width, pixel_height};
  return SDL_IntersectRect(&screen, &area, &area) == SDL_TRUE ? area : SDL_Rect{};
}

/// One triangle at a time. The software renderer takes some pairs for rectangles that they are not, and loses them.
void SdlCanvas::draw_mesh(SDL_Texture* texture) {
  for (std::size_t i = 0; i < indices_.size(); i += 3) {
    const std::array corners{vertices_[indices_[i]], vertices_[indices_[i + 1]], vertices_[indices_[i + 2]]};
    SDL_RenderGeometry(renderer_, texture, corners.data(), 3, nullptr, 0);
  }
  vertices_.clear();
  indices_.clear();
}

void SdlCanvas::fill(std::span<const Point> convex, Color color) {
  // The software renderer rounds down, which would turn a last bit of error into a whole pixel.
  for (const Point point : convex)
    vertices_.push_back(vertex_at({std::round(pixel(point).x), std::round(pixel(point).y)}, color));
  for (std::uint32_t i = 2; i < convex.size(); ++i) indices_.insert(indices_.end(), {0, i - 1, i});
  SDL_SetRenderDrawBlendMode(renderer_, color.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  draw_mesh(nullptr);
}

void SdlCanvas::hairline(Point from, Point to, Color color) {
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
  SDL_RenderDrawLineF(renderer_, pixel(from).x, pixel(from).y, pixel(to).x, pixel(to).y);
}

template <typename Light>
void SdlCanvas::append_light(const Light& light, Color color) {
  sl::append_triangles(light, vertices_, indices_, [&](const sl::LightVertex<float>& vertex) {
    const auto dimmed = [&](Uint8 channel) {
      return static_cast<Uint8>(std::lround(static_cast<float>(channel) * vertex.coverage));
    };
    const Point uv{std::clamp(vertex.uv.x, 0.0F, 0.999F), std::clamp(vertex.uv.y, 0.0F, 0.999F)};
    return vertex_at(pixel(vertex.position) + 0.01F, {dimmed(color.r), dimmed(color.g), dimmed(color.b), color.a}, uv);
  });
}

/// The software renderer snaps vertices to whole pixels, which folds thin triangles over their neighbours. Blended
/// directly, each fold would show as a streak, so a light is drawn opaque on its own and then blended in.
template <typename Light>
void SdlCanvas::blend_in(const Light& light, Color color, SDL_Texture* texture, SDL_BlendMode mode) {
  append_light(light, color);
  const SDL_Rect area = mesh_area();
  SDL_Texture* const target = SDL_GetRenderTarget(renderer_);
  SDL_SetRenderTarget(renderer_, scratch_.get());
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_NONE);
  SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 0);
  SDL_RenderFillRect(renderer_, &area);
  draw_mesh(texture);
  SDL_SetRenderTarget(renderer_, target);
  SDL_SetTextureBlendMode(scratch_.get(), mode);
  SDL_RenderCopy(renderer_, scratch_.get(), &area, &area);
}

void SdlCanvas::fill(const Polygon& region, Color color) { blend_in(region, color, nullptr, SDL_BLENDMODE_BLEND); }
void SdlCanvas::shine(const sl::LitFaces<float>& faces, Color color) {
  blend_in(faces, color, falloff_.get(), SDL_BLENDMODE_ADD);
}
void SdlCanvas::shine(const sl::SoftLight<float>& light, Color color) {
  blend_in(light, color, falloff_.get(), SDL_BLENDMODE_ADD);
}

void SdlCanvas::shine(const sl::CellSet<float>& cells, Color color) {
  blend_in(cells, color, nullptr, SDL_BLENDMODE_ADD);
}

void SdlCanvas::shine(const sl::VisibleRegion<float>& region, Color color) {
  blend_in(region, color, nullptr, SDL_BLENDMODE_ADD);
}

/// A sixteenth of a faint colour is lost in 8 bits. So the layers are added up in white, and then faded and tinted.
void SdlCanvas::shine_layers(const sl::SoftLight<float>& light, const sl::Circle<float>& range, Color color) {
  append_light(light, {255, 255, 255});
  const SDL_Rect area = mesh_area();
  SDL_Texture* const target = SDL_GetRenderTarget(renderer_);
  SDL_SetRenderTarget(renderer_, scratch_.get());
  clear({0, 0, 0});
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_ADD);
  draw_mesh(nullptr);
  const Point corner = pixel(range.center - range.radius) - 2.0F;
  const float side = 2 * range.radius * scale_ + 4;
  const SDL_FRect place{corner.x, corner.y, side, side};
  SDL_BlendMode usual = SDL_BLENDMODE_NONE;
  SDL_GetTextureBlendMode(falloff_.get(), &usual);
  SDL_SetTextureBlendMode(falloff_.get(), SDL_BLENDMODE_MOD);
  SDL_RenderCopyF(renderer_, falloff_.get(), nullptr, &place);
  SDL_SetTextureBlendMode(falloff_.get(), usual);
  SDL_SetRenderTarget(renderer_, target);
  SDL_SetTextureBlendMode(scratch_.get(), SDL_BLENDMODE_ADD);
  SDL_SetTextureColorMod(scratch_.get(), color.r, color.g, color.b);
  SDL_RenderCopy(renderer_, scratch_.get(), &area, &area);
  SDL_SetTextureColorMod(scratch_.get(), 255, 255, 255);
}

void SdlCanvas::light_with(Color ambient, const std::function<void()>& add_lights) {
  SDL_Texture* const target = SDL_GetRenderTarget(renderer_);
  SDL_SetRenderTarget(renderer_, lights_.get());
  clear(ambient);
  add_lights();
  SDL_SetRenderTarget(renderer_, target);
  SDL_SetTextureBlendMode(lights_.get(), SDL_BLENDMODE_MOD);
  SDL_RenderCopy(renderer_, lights_.get(), nullptr, nullptr);
}

void SdlCanvas::shroud(const sl::FogOfWar<float>& fog) {
  // The cells on the screen, and a margin so that smoothing has something to blend with at its edge.
  const float cell_pixels = fog.grid().cell_size * scale_;
  const sl::Cell first = sl::Cell((corner_ - fog.grid().origin) / fog.grid().cell_size) - 2;
  const sl::Cell count = sl::Cell(Point{pixel_width, pixel_height} / cell_pixels) + 5;
  const auto memory = make_texture(renderer_, count.x, count.y, [&](int x, int y) {
    // What is known fades out towards its edge, and what is not stays black.
    const auto is_known = [&](int i) {
      return fog.at(first + sl::Cell{x + i % 5 - 2, y + i / 5 - 2}) != sl::Fog::unseen;
    };
    int known = 0;
    for (int i = 0; i < 25; ++i) known += int{is_known(i)};
    return 255 * std::max(0, known - 12) / 13 * int{is_known(12)};
  });
  const Point corner = pixel(fog.grid().box(first).lower);
  const SDL_FRect place{std::round(corner.x), std::round(corner.y), static_cast<float>(count.x) * cell_pixels,
                        static_cast<float>(count.y) * cell_pixels};
  light_with({0, 0, 0}, [&] { SDL_RenderCopyF(renderer_, memory.get(), nullptr, &place); });
}

void SdlCanvas::print(Point corner, std::string words, Color color) {
  struct FontVertex {
    float x;
    float y;
    float z;
    std::array<unsigned char, 4> color;
  };
  // The font's header allows about 270 bytes for a character.
  std::vector<FontVertex> quads(words.size() * 32);
  const int count = stb_easy_font_print(0, 0, words.data(), nullptr, quads.data(),
                                        static_cast<int>(quads.size() * sizeof(FontVertex)));
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, 255);
  for (std::size_t i = 0; i < 4 * static_cast<std::size_t>(count); i += 4) {
    const SDL_FRect stroke{corner.x + 2 * quads[i].x, corner.y + 2 * quads[i].y, 2 * (quads[i + 2].x - quads[i].x),
                           2 * (quads[i + 2].y - quads[i].y)};
    SDL_RenderFillRectF(renderer_, &stroke);
  }
}

void SdlCanvas::text(Point center, const std::string& words, Color color) {
  std::string copy = words;
  print(pixel(center) - Point{stb_easy_font_width(copy.data()), 8}, words, color);
}

}  // namespace playground
