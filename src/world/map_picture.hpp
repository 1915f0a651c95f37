#pragma once

#include <string>

#include "holmgang/world/map.hpp"

namespace holmgang {

/// The bytes of a PNG file that shows the map from above, with x to the right and z downwards.
std::string map_picture(const Map& map, int most_pixels_a_side = 2400);

}  // namespace holmgang
