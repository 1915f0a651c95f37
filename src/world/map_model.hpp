#pragma once

#include <string>

#include "holmgang/world/map.hpp"

namespace holmgang {

/// The bytes of a binary glTF file, with vertex colours: one mesh for the terrain, and one for each kind of
/// object.
std::string map_model(const Map& map);

}  // namespace holmgang
