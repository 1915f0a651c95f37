#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "holmgang/core/math.hpp"

namespace holmgang {

enum class Water : std::uint8_t { none, river, lake, sea };
constexpr auto names_of(Water /*unused*/) { return std::array{"none", "river", "lake", "sea"}; }

/// Map files store these numbers, so new biomes go at the end.
enum class Biome : std::uint8_t {
  ocean,
  lake,
  marsh,
  ice,
  beach,
  snow,
  tundra,
  bare,
  scorched,
  taiga,
  shrubland,
  temperate_desert,
  temperate_rain_forest,
  deciduous_forest,
  grassland,
  tropical_rain_forest,
  seasonal_forest,
  subtropical_desert,
};
constexpr auto names_of(Biome /*unused*/) {
  return std::array{"ocean",
                    "lake",
                    "marsh",
                    "ice",
                    "beach",
                    "snow",
                    "tundra",
                    "bare",
                    "scorched",
                    "taiga",
                    "shrubland",
                    "temperate_desert",
                    "temperate_rain_forest",
                    "deciduous_forest",
                    "grassland",
                    "tropical_rain_forest",
                    "seasonal_forest",
                    "subtropical_desert"};
}

/// 0xRRGGBB.
using Colour = std::uint32_t;
Colour ground_colour(Biome biome);

/// The land biome for an elevation and a moisture, both from 0 to 1.
Biome biome_for(float elevation, float moisture);

/// A heightfield that starts at the origin. Each cell is two triangles, split along the diagonal on which
/// x and z both grow. Where there is a lake or sea, the height is that of its surface.
struct Terrain {
  int columns = 0;  ///< Cells along x.
  int rows = 0;     ///< Cells along z.
  float cell_size = 1;
  std::vector<float> heights;  ///< Per vertex, row by row.
  std::vector<Water> water;    ///< Per cell, row by row.
  std::vector<Biome> biomes;   ///< Per cell, row by row.

  /// Dry grassland at height 0.
  static Terrain flat(int columns, int rows, float cell_size = 1);

  Vec2 size() const { return Vec2(columns, rows) * cell_size; }
  bool contains(Vec2 p) const { return p.x >= 0 && p.y >= 0 && p.x <= size().x && p.y <= size().y; }
  int vertex(int column, int row) const { return row * (columns + 1) + column; }
  int cell(int column, int row) const { return row * columns + column; }

  // A point outside the map is treated as the nearest one inside.
  int cell_at(Vec2 point) const;
  float height_at(Vec2 point) const;
  Vec3 surface_at(Vec2 point) const { return at_height(point, height_at(point)); }

  /// Neither sea nor lake, and no steeper than 45 degrees. Objects are not considered.
  bool walkable(int cell) const;
};

}  // namespace holmgang
