#pragma once

#include <string>

#include "holmgang/world/map.hpp"

namespace holmgang {

/// Ends the refusal of a map with too little walkable ground: which of its own parameters to change, and why.
std::string how_to_gain_ground(const Map& map);

}  // namespace holmgang
