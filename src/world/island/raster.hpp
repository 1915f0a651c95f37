#pragma once

#include "world/island/geography.hpp"

namespace holmgang {

/// Turns the graph into a smooth heightfield with 1 m cells, rolling ground and river beds.
Surface rasterise(const Geography& geography, const Island& island, Random& random);

}  // namespace holmgang
