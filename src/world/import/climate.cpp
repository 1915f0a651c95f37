#include "world/import/climate.hpp"

#include <algorithm>
#include <cmath>

#include "holmgang/world/grid.hpp"
#include "world/chamfer.hpp"
#include "world/island/noise.hpp"

namespace holmgang {
namespace {

constexpr float beach_width = 2.5F;
constexpr float beach_height = 1;
/// How far around a point the ground is compared, to tell a valley from a ridge.
constexpr float valley_reach = 10;

/// For each cell, the share of the land that has a lower value.
std::vector<float> ranks_on_land(const Terrain& terrain, std::vector<float> values) {
  std::vector<float> sorted;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    if (terrain.water[cell] == Water::none) sorted.push_back(values[cell]);
  }
  std::ranges::sort(sorted);
  const auto count = static_cast<float>(std::max<std::size_t>(1, sorted.size()));
  for (float& value : values)
    value = static_cast<float>(std::ranges::lower_bound(sorted, value) - sorted.begin()) / count;
  return values;
}

std::vector<float> distances_to_water(const Terrain& terrain, Water kind) {
  std::vector<float> distances;
  distances.reserve(terrain.water.size());
  for (const Water water : terrain.water) distances.push_back(water == kind ? 0 : 1e6F);
  chamfer(distances, terrain.columns, terrain.cell_size);
  return distances;
}

/// How far a point lies below the ground around it.
float depth_of_valley(const Terrain& terrain, Vec2 point) {
  float depth = 0;
  for (const Vec2 way : {Vec2(1, 0), Vec2(0.7F, 0.7F), Vec2(0, 1), Vec2(-0.7F, 0.7F)}) {
    const Vec2 left = point - way * valley_reach;
    const Vec2 right = point + way * valley_reach;
    // A cliff or a shore on one side would make a ridge of all that lies beside it.
    if (terrain.walkable(terrain.cell_at(left)) && terrain.walkable(terrain.cell_at(right)))
      depth += ((terrain.height_at(left) + terrain.height_at(right)) / 2 - terrain.height_at(point)) / 4;
  }
  return depth;
}

}  // namespace

Surface with_biomes(Terrain terrain, Seed seed) {
  const Grid grid = Grid::of(terrain);
  const float peak = std::max(1.F, std::ranges::max(terrain.heights));
  const std::vector<float> to_lake = distances_to_water(terrain, Water::lake);
  const std::vector<float> to_sea = distances_to_water(terrain, Water::sea);
  Random random(seed);
  const SmoothNoise rain(40, random);
  const SmoothNoise showers(14, random);

  std::vector<float> heights(grid.count());
  grid.for_cells({0, 0}, terrain.size(), [&](int column, int row) {
    heights[grid.index(column, row)] = terrain.height_at(grid.centre(column, row));
  });
  const std::vector<float> height_ranks = ranks_on_land(terrain, heights);
  std::vector<float> wetness(grid.count());
  grid.for_cells({0, 0}, terrain.size(), [&](int column, int row) {
    const int cell = grid.index(column, row);
    const Vec2 point = grid.centre(column, row);
    const float summit = std::max(0.F, height_ranks[cell] - 0.85F) / 0.15F;
    // Lakes and valleys hold water, and summits catch it.
    wetness[cell] = 0.6F * rain.at(point) + 0.2F * showers.at(point) + 4 / (8 + to_lake[cell]) +
                    0.3F * std::clamp(depth_of_valley(terrain, point), -1.F, 1.F) + summit;
  });
  std::vector<float> moisture = ranks_on_land(terrain, std::move(wetness));

  const auto biome_at = [&](int cell) {
    if (terrain.water[cell] != Water::none)
      return terrain.water[cell] == Water::sea ? Biome::ocean : Biome::lake;
    if (!terrain.walkable(cell)) return Biome::bare;
    if (to_sea[cell] <= beach_width && heights[cell] < beach_height) return Biome::beach;
    // As on an island, few cells count as high, so that a plateau is not all snow.
    const float elevation = std::min(heights[cell] / peak * 1.2F, 1 - std::sqrt(1 - height_ranks[cell]));
    return biome_for(elevation, moisture[cell]);
  };
  for (int cell = 0; cell < std::ssize(heights); ++cell) terrain.biomes[cell] = biome_at(cell);
  return {std::move(terrain), {{"moisture", std::move(moisture)}}};
}

}  // namespace holmgang
