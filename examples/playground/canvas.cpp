#include "canvas.hpp"

#include "levels/generate.hpp"

#include <array>

namespace playground {

void Canvas::fill(const Box& box, Color color) { fill(levels::rectangle(box.lower, box.upper), color); }

void Canvas::disc(Point center, float radius, Color color) {
  fill(sl::circle_points<float>({center, radius}, 0.02F), color);
}

void Canvas::line(Point from, Point to, float thickness, Color color) {
  if (from == to) return;
  const Point aside = Point{from.y - to.y, to.x - from.x} * (thickness / 2 / length(to - from));
  fill(std::array{from - aside, to - aside, to + aside, from + aside}, color);
}

void Canvas::outline(std::span<const Point> ring, float thickness, Color color) {
  for (std::size_t i = 0; i < ring.size(); ++i) line(ring[i], ring[(i + 1) % ring.size()], thickness, color);
}

void Canvas::pave(float stone_size, Color color) {
  clear({static_cast<std::uint8_t>(color.r * 3 / 5), static_cast<std::uint8_t>(color.g * 3 / 5),
         static_cast<std::uint8_t>(color.b * 3 / 5)});
  levels::Random random(1);
  const Point stone{1.5F * stone_size, stone_size};
  for (int row = 0; static_cast<float>(row) * stone.y < height; ++row) {
    for (int column = -1; static_cast<float>(column) * stone.x < width; ++column) {
      const Point corner = Point{static_cast<float>(column) + 0.5F * static_cast<float>(row % 2), row} * stone;
      fill(Box{corner, corner + stone - 1.0F}, color.faded(static_cast<float>(random.real(0.6, 1))));
    }
  }
}

}  // namespace playground
