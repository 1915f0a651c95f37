#pragma once

#include <string>
#include <vector>

#include "holmgang/world/map.hpp"

namespace holmgang {

/// A map from above, with x to the right and z downwards.
struct MapPixels {
  using Pixel = glm::vec<3, std::uint8_t>;

  int columns = 0, rows = 0;
  std::vector<Pixel> pixels;  ///< Red, green and blue, row by row.
};

MapPixels map_pixels(const Map& map, float metres_per_pixel);

/// The same as the bytes of a PNG file.
std::string map_picture(const Map& map, int most_pixels_a_side = 2400);

}  // namespace holmgang
