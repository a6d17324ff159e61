// Usage: check_pixels FILE.png [lit|dark|streaked X Y]...
// "streaked" is for thin lines: from a quarter to nine tenths of a small square at X, Y must be lit.

#include "cli/command_line.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <memory>

int main(int argc, char** argv) {
  return cli::run("check_pixels", [&] {
    cli::Arguments arguments(argc, argv);
    int width = 0;
    int height = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> pixels(
        arguments.next() ? stbi_load(arguments.word().c_str(), &width, &height, nullptr, 3) : nullptr, stbi_image_free);
    if (!pixels) throw std::runtime_error("cannot read the picture");
    const auto brightness = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
      const unsigned char* pixel = pixels.get() + 3 * (y * width + x);
      return int{std::max({pixel[0], pixel[1], pixel[2]})};
    };
    const auto is_lit = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
      return x < width && y < height && brightness(x, y) >= 100;
    };
    const auto is_streaked = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
      int percent = 0;
      for (int i = 0; i < 100; ++i) percent += int{is_lit(x + i % 10, y + i / 10)};
      return percent >= 25 && percent <= 90;
    };
    while (arguments.next()) {
      const std::string expected = arguments.word();
      const auto x = static_cast<std::ptrdiff_t>(arguments.number(0, width - 1, "a column"));
      const auto y = static_cast<std::ptrdiff_t>(arguments.number(0, height - 1, "a row"));
      if (expected == "lit" && is_lit(x, y)) continue;
      if (expected == "dark" && brightness(x, y) <= 80) continue;
      if (expected == "streaked" && is_streaked(x, y)) continue;
      std::cerr << "pixel " << x << ',' << y << " should be " << expected << ", but has brightness " << brightness(x, y)
                << '\n';
      return 1;
    }
    return 0;
  });
}
