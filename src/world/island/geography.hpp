#pragma once

#include <vector>

#include "holmgang/world/island.hpp"
#include "world/island/voronoi.hpp"

namespace holmgang {

/// An island on its Voronoi graph, before it becomes a heightfield. Elevation and moisture run from 0 to 1.
struct Geography {
  struct Cell {
    Water water = Water::none;  ///< Never a river: those run along edges.
    float elevation = 0;
    float moisture = 0;
    Biome biome = Biome::ocean;
  };
  struct Corner {
    Water touches = Water::none;  ///< The sea or lake of any cell around it.
    float elevation = 0;
    float moisture = 0;
    int river = 0;  ///< How many rivers flow from here to `downstream`.
    int downstream = -1;
  };

  Voronoi graph;
  std::vector<Cell> cells;
  std::vector<Corner> corners;

  static Geography of(const Island& island, Random& random);
};

}  // namespace holmgang
