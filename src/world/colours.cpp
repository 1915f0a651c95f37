#include "world/colours.hpp"

#include <glm/common.hpp>

#include "world/chamfer.hpp"

namespace holmgang {
namespace {

/// Metres from each cell to the nearest dry one, roughly.
std::vector<float> distances_to_shore(const Terrain& terrain) {
  std::vector<float> distances;
  distances.reserve(terrain.water.size());
  for (const Water water : terrain.water) distances.push_back(water >= Water::lake ? 1e6F : 0);
  chamfer(distances, terrain.columns, terrain.cell_size);
  return distances;
}

}  // namespace

std::vector<Vec3> cell_colours(const Terrain& terrain) {
  const std::vector<float> to_shore = distances_to_shore(terrain);
  std::vector<Vec3> colours(terrain.water.size());
  for (std::size_t cell = 0; cell < colours.size(); ++cell) {
    const Water water = terrain.water[cell];
    colours[cell] = rgb(water == Water::river ? 0x4a9bc9 : ground_colour(terrain.biomes[cell]));
    if (water < Water::lake) continue;
    const float shallows = water == Water::sea ? 5 : 1.5F;
    colours[cell] = glm::mix(colours[cell], rgb(shallows_colour), shallows / (shallows + to_shore[cell]));
  }
  return colours;
}

}  // namespace holmgang
