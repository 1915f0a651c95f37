#pragma once

#include "holmgang/world/terrain.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang {

/// A heightmap on the cells of a map, before it has a height.
struct ImportedRelief {
  Terrain terrain;        ///< With level water, heights from 0 to 1, and no biomes yet.
  float steep_slope = 0;  ///< Only a twentieth of the land is steeper, leaving out cliffs at the water.
};

ImportedRelief relief_of(const Heightmap& heightmap, int columns, int rows, float sea_level);

}  // namespace holmgang
