#pragma once

#include "holmgang/world/generator.hpp"

namespace holmgang {

/// Scatters logs and plants by biome, and lets the plants seed woods around themselves.
struct Woods {
  float density = 1;
  int generations = 5;
  float seed_reach = 8;

  void fields(Fields& f);
  std::vector<Object> generate(const Terrain& terrain, Seed seed) const;
};

}  // namespace holmgang
