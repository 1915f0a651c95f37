#include "world/map_picture.hpp"

#include <png.h>

#include <stdexcept>

#include "holmgang/world/grid.hpp"
#include "world/colours.hpp"

namespace holmgang {
namespace {

constexpr float most_pixels_per_metre = 4;
constexpr Vec3 to_sun{-0.5F, 0.7071F, -0.5F};

/// 1 on level ground.
float lighting(Vec3 normal) {
  return 0.4F + 0.6F * std::max(0.F, glm::dot(glm::normalize(normal), to_sun)) / to_sun.y;
}

std::vector<Vec3> lit_colours(const Terrain& terrain) {
  const Grid grid = Grid::of(terrain);
  std::vector<Vec3> colours = cell_colours(terrain);
  grid.for_cells({0, 0}, terrain.size(), [&](int column, int row) {
    const int cell = grid.index(column, row);
    if (terrain.water[cell] >= Water::lake) return;
    const auto rise = [&](Vec2 step) {
      return terrain.height_at(grid.centre(column, row) + step) -
             terrain.height_at(grid.centre(column, row) - step);
    };
    // Slopes are drawn steeper than they are, so that gentle hills show.
    colours[cell] *= lighting({-rise({1, 0}), 1.3F, -rise({0, 1})});
  });
  return colours;
}

class Canvas {
 public:
  Canvas(const Terrain& terrain, float metres_per_pixel)
      : grid_(Grid::over(terrain.size(), metres_per_pixel)), pixels_(grid_.count()) {
    const std::vector<Vec3> colours = lit_colours(terrain);
    grid_.for_cells({0, 0}, terrain.size(), [&](int column, int row) {
      const Vec2 point = grid_.centre(column, row);
      const Vec2 weight = glm::fract(point / terrain.cell_size - 0.5F);
      const auto at = [&](float x, float z) {
        return colours[terrain.cell_at(point + Vec2(x, z) * (terrain.cell_size / 2))];
      };
      set(grid_.index(column, row), glm::mix(glm::mix(at(-1, -1), at(1, -1), weight.x),
                                             glm::mix(at(-1, 1), at(1, 1), weight.x), weight.y));
    });
  }

  /// Blends in `colour_at(offset from the shape's spine, in radii)`, with a soft edge.
  void paint(const Footprint& shape, float opacity, const auto& colour_at) {
    grid_.for_cells_near(shape, grid_.cell_size, [&](int column, int row) {
      const Vec2 point = grid_.centre(column, row);
      const Vec2 offset = point - nearest_on_segment(point, shape.from, shape.to);
      const float cover = std::clamp((shape.radius - glm::length(offset)) / grid_.cell_size + 0.5F, 0.F, 1.F);
      const int index = grid_.index(column, row);
      set(index, glm::mix(Vec3(pixels_[index]), colour_at(offset / shape.radius), cover * opacity));
    });
  }

  MapPixels finished() && { return {grid_.columns, grid_.rows, std::move(pixels_)}; }

 private:
  using Pixel = MapPixels::Pixel;

  void set(int index, Vec3 colour) { pixels_[index] = Pixel(glm::clamp(colour + 0.5F, 0.F, 255.F)); }

  Grid grid_;
  std::vector<Pixel> pixels_;
};

Footprint seen_from_above(const Object& object) {
  Footprint shape = object.footprint();
  if (object.has_crown()) shape.radius = object.bounds().high.x - object.position.x;
  return shape;
}

}  // namespace

MapPixels map_pixels(const Map& map, float metres_per_pixel) {
  Canvas canvas(map.terrain(), metres_per_pixel);
  std::vector<std::pair<float, const Object*>> by_height;
  for (const Object& object : map.objects())
    by_height.emplace_back(object.bounds().high.y - object.position.y, &object);
  std::ranges::sort(by_height);

  for (const auto& [height, object] : by_height) {
    const Footprint shape = seen_from_above(*object);
    const Vec2 shift = on_ground(to_sun) * (-0.35F * height);
    canvas.paint({shape.from + shift, shape.to + shift, shape.radius}, 0.28F,
                 [](Vec2 /*offset*/) { return rgb(0x0c1a22); });
  }
  for (const auto& [height, object] : by_height) {
    const Vec3 colour = rgb(object->colour);
    canvas.paint(seen_from_above(*object), 1, [&](Vec2 offset) {
      return colour * lighting(at_height(offset, std::sqrt(std::max(0.2F, 1 - length_squared(offset)))));
    });
  }
  return std::move(canvas).finished();
}

std::string map_picture(const Map& map, int most_pixels_a_side) {
  const Vec2 extent = map.terrain().size();
  const MapPixels picture =
      map_pixels(map, std::max(1 / most_pixels_per_metre,
                               std::max(extent.x, extent.y) / static_cast<float>(most_pixels_a_side)));
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.columns),
                  .height = static_cast<png_uint_32>(picture.rows),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot encode the picture: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace holmgang
