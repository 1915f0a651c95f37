#pragma once

#include "holmgang/world/generator.hpp"

namespace holmgang {

/// Shapes an island on a Voronoi diagram. Its layers are `voronoi`, `elevation` and `moisture`.
struct Island {
  int size = 300;
  int cells = 2000;
  float peak = 18;
  float roughness = 0.48F;
  float relief = 1.5F;
  int lakes = 3;
  int rivers = 14;
  float river_height = 0.3F;

  void fields(Fields& f);
  Surface generate(Seed seed) const;
};

}  // namespace holmgang
