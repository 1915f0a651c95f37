#pragma once

#include "holmgang/world/map.hpp"

namespace holmgang::cli {

void print_map_summary(const Map& map, bool as_json);

}  // namespace holmgang::cli
