#include <algorithm>
#include <cmath>

#include "holmgang/world/fractal.hpp"
#include "world/fractal/bands.hpp"

namespace holmgang {
namespace {

constexpr int farthest_offset = 1'000'000;

/// Squeezes all noise into (0, 1) by one rule. Scaling by the extremes of each part would tear the parts
/// apart, and clamping would cut off the peaks.
float level_of_noise(float noise) {
  const float scaled = 0.55F * noise;
  return 0.5F + 0.5F * scaled / std::sqrt(1 + scaled * scaled);
}

/// 0 in the middle of the map, rising to 1 at its edges. `place` runs from -1 to 1 on both axes.
float nearness_to_edge(Vec2 place) {
  const Vec2 squared = place * place;
  const float outward = std::clamp((std::sqrt(glm::length(squared)) - 0.5F) / 0.5F, 0.F, 1.F);
  return outward * outward * (3 - 2 * outward);
}

std::vector<float> cell_levels(const std::vector<float>& levels, const Lattice& lattice) {
  std::vector<float> means;
  for (int row = 0; row + 1 < lattice.rows; ++row) {
    for (int column = 0; column + 1 < lattice.columns; ++column) {
      const int first = row * lattice.columns + column;
      const int below = first + lattice.columns;
      means.push_back((levels[first] + levels[first + 1] + levels[below] + levels[below + 1]) / 4);
    }
  }
  return means;
}

Terrain terrain_of_levels(const std::vector<float>& levels, const Lattice& lattice,
                          const Contours& contours) {
  Terrain terrain{.columns = lattice.columns - 1,
                  .rows = lattice.rows - 1,
                  .cell_size = static_cast<float>(lattice.step)};
  for (const float level : levels) terrain.heights.push_back(contours.height_of(level));
  for (const float level : cell_levels(levels, lattice)) {
    terrain.biomes.push_back(contours.biome_of(level));
    terrain.water.push_back(contours.rise(level) < 0 ? Water::sea : Water::none);
  }
  return terrain;
}

}  // namespace

void Contours::fields(Fields& f) {
  f("height", height).range(0, 300).unit("m").help("Height that the peaks approach");
  f("curve", curve).range(0, 1).help("0 keeps slopes even; more flattens the lowland and steepens the peaks");
  f("sea_level", sea_level).range(0, 0.9).help("Noise below this, on a scale from 0 to 1, is water");
  f("falloff", falloff).range(0, 1).help("Sinks the edges of a bounded map; 1 makes an island");
  f("offset_x", offset_x)
      .range(-farthest_offset, farthest_offset)
      .unit("m")
      .help("Moves the map over the endless terrain");
  f("offset_z", offset_z).range(-farthest_offset, farthest_offset).unit("m").help("The same along z");
}

float Contours::height_of(float level) const {
  const float share = std::max(0.F, rise(level));
  return height * share * (1 - curve + curve * share * share);
}

Biome Contours::biome_of(float level) const {
  for (const HeightBand& band : height_bands) {
    if (rise(level) < band.top) return band.biome;
  }
  return height_bands.back().biome;
}

std::vector<float> Landscape::levels(Lattice lattice) const {
  lattice.x += contours_.offset_x;
  lattice.z += contours_.offset_z;
  std::vector<float> values = noise_(lattice);
  for (float& value : values) value = level_of_noise(value);
  return values;
}

Terrain Landscape::terrain(const Lattice& lattice) const {
  return terrain_of_levels(levels(lattice), lattice, contours_);
}

std::vector<float> Landscape::bounded_levels(int size) const {
  const Lattice lattice{.columns = size + 1, .rows = size + 1};
  std::vector<float> values = levels(lattice);
  for (int row = 0; row <= size; ++row) {
    for (int column = 0; column <= size; ++column) {
      const Vec2 place = Vec2(column, row) * (2 / static_cast<float>(size)) - 1.F;
      values[row * lattice.columns + column] *= 1 - contours_.falloff * nearness_to_edge(place);
    }
  }
  return values;
}

Surface Landscape::bounded(int size) const {
  const Lattice lattice{.columns = size + 1, .rows = size + 1};
  const std::vector<float> values = bounded_levels(size);
  return {terrain_of_levels(values, lattice, contours_), {{"heightmap", cell_levels(values, lattice)}}};
}

}  // namespace holmgang
