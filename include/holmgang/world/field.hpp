#pragma once

#include "holmgang/world/generator.hpp"

namespace holmgang {

/// Level grassland.
struct Flat {
  int size = 80;

  void fields(Fields& f);
  Surface generate(Seed seed) const;
};

/// Straight and bent walls that never close off any ground. They are copied `symmetry` times around the
/// centre, so that as many players can have the same way to go.
struct Walls {
  float density = 1;
  int symmetry = 6;
  float wall_height = 2.5F;

  void fields(Fields& f);
  std::vector<Object> generate(const Terrain& terrain, Seed seed) const;
};

}  // namespace holmgang
