#pragma once

#include <ostream>

#include "holmgang/world/island.hpp"
#include "holmgang/world/woods.hpp"

namespace glm {

inline std::ostream& operator<<(std::ostream& out, vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }
inline std::ostream& operator<<(std::ostream& out, vec3 v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace glm

namespace holmgang::test {

inline MapGenerator island_generator() { return MapGenerator::of<Island, Woods>("island", ""); }

inline SharedMap island_map(int size, Seed seed) {
  return island_generator().generate({{"size", std::to_string(size), ""}}, seed);
}

/// Its crown is 1.5 m in radius, and reaches from 2.6 to 6.6 m above the position.
inline Object tree_at(Vec3 position) {
  return {.position = position, .trunk = {3, 0.3F, 0.2F}, .crown = {4, 2, 2}, .colour = 0x208020};
}

/// It is 1.5 m in radius.
inline Object bush_at(Vec3 position) {
  return {.kind = ObjectKind::bush, .position = position, .crown = {2, 2, 2}, .colour = 0x608020};
}

inline Object log_at(Vec3 position, float bearing) {
  return {.kind = ObjectKind::log,
          .position = position,
          .bearing = bearing,
          .trunk = {4, 0.5F, 0.4F},
          .colour = 0x705030};
}

/// Takes each vertex's height from `height(x, z)`.
inline Terrain shaped(Terrain terrain, const auto& height) {
  for (int row = 0; row <= terrain.rows; ++row) {
    for (int column = 0; column <= terrain.columns; ++column) {
      const Vec2 point = Vec2(column, row) * terrain.cell_size;
      terrain.heights[terrain.vertex(column, row)] = height(point.x, point.y);
    }
  }
  return terrain;
}

/// Fills the cells from `first` up to, but not including, `end`.
inline void flood(Terrain& terrain, glm::ivec2 first, glm::ivec2 end, Water water) {
  for (int row = first.y; row < end.y; ++row) {
    for (int column = first.x; column < end.x; ++column) terrain.water[terrain.cell(column, row)] = water;
  }
}

inline Vec2 point_within(Vec2 size, Random& random) {
  return Vec2{random.uniform(), random.uniform()} * size;
}

}  // namespace holmgang::test
