#include "holmgang/world/terrain.hpp"

#include <algorithm>

namespace holmgang {

Colour ground_colour(Biome biome) {
  constexpr std::array<Colour, names_of(Biome{}).size()> colours{
      0x2a6496, 0x3f88b5, 0x4c8479, 0xbfe3ee, 0xe3d3a0, 0xf1f4f6, 0xb9bd9f, 0x9b968c, 0x756d66,
      0x7f9f78, 0x9aa576, 0xc4c088, 0x54945a, 0x72a35a, 0x9aba62, 0x47905c, 0x6cab54, 0xd5bd84};
  return colours.at(static_cast<std::size_t>(biome));
}

Biome biome_for(float elevation, float moisture) {
  if (elevation > 0.8F) {
    if (moisture > 0.50F) return Biome::snow;
    if (moisture > 0.33F) return Biome::tundra;
    return moisture > 0.16F ? Biome::bare : Biome::scorched;
  }
  if (elevation > 0.6F) {
    if (moisture > 0.66F) return Biome::taiga;
    return moisture > 0.33F ? Biome::shrubland : Biome::temperate_desert;
  }
  if (elevation > 0.3F) {
    if (moisture > 0.83F) return Biome::temperate_rain_forest;
    if (moisture > 0.50F) return Biome::deciduous_forest;
    return moisture > 0.16F ? Biome::grassland : Biome::temperate_desert;
  }
  if (moisture > 0.66F) return Biome::tropical_rain_forest;
  if (moisture > 0.33F) return Biome::seasonal_forest;
  return moisture > 0.16F ? Biome::grassland : Biome::subtropical_desert;
}

Terrain Terrain::flat(int columns, int rows, float cell_size) {
  const auto cells = static_cast<std::size_t>(columns) * rows;
  return {.columns = columns,
          .rows = rows,
          .cell_size = cell_size,
          .heights = std::vector<float>(cells + columns + rows + 1),
          .water = std::vector(cells, Water::none),
          .biomes = std::vector(cells, Biome::grassland)};
}

int Terrain::cell_at(Vec2 point) const {
  return cell(static_cast<int>(std::clamp(point.x / cell_size, 0.F, static_cast<float>(columns - 1))),
              static_cast<int>(std::clamp(point.y / cell_size, 0.F, static_cast<float>(rows - 1))));
}

float Terrain::height_at(Vec2 point) const {
  const float x = std::clamp(point.x / cell_size, 0.F, static_cast<float>(columns));
  const float z = std::clamp(point.y / cell_size, 0.F, static_cast<float>(rows));
  const int column = std::min(static_cast<int>(x), columns - 1);
  const int row = std::min(static_cast<int>(z), rows - 1);
  const float u = x - static_cast<float>(column);
  const float v = z - static_cast<float>(row);
  const float first = heights[vertex(column, row)];
  const float side = heights[u > v ? vertex(column + 1, row) : vertex(column, row + 1)];
  const float last = heights[vertex(column + 1, row + 1)];
  return first + (side - first) * std::max(u, v) + (last - side) * std::min(u, v);
}

bool Terrain::walkable(int cell) const {
  if (water[cell] == Water::sea || water[cell] == Water::lake) return false;
  const int corner = cell + cell / columns;
  const float first = heights[corner];
  const float last = heights[corner + columns + 2];
  const auto gentle = [&](float side) {
    // The tolerance keeps a slope of exactly 45 degrees walkable after rounding.
    return length_squared(Vec2(side - first, last - side)) <= cell_size * cell_size * 1.001F;
  };
  return gentle(heights[corner + 1]) && gentle(heights[corner + columns + 1]);
}

}  // namespace holmgang
