// Usage: check_pixels FILE.png [lit|dark X Y]...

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
    while (arguments.next()) {
      const std::string expected = arguments.word();
      const auto x = static_cast<std::ptrdiff_t>(arguments.number(0, width - 1, "a column"));
      const auto y = static_cast<std::ptrdiff_t>(arguments.number(0, height - 1, "a row"));
      const unsigned char* pixel = pixels.get() + 3 * (y * width + x);
      const int brightness = std::max({pixel[0], pixel[1], pixel[2]});
      if (expected == "lit" ? brightness >= 100 : brightness <= 80) continue;
      std::cerr << "pixel " << x << ',' << y << " should be " << expected << ", but has brightness " << brightness
                << '\n';
      return 1;
    }
    return 0;
  });
}
