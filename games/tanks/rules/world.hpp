#pragma once

#include <array>
#include <vector>

#include "holmgang/world/grid_path.hpp"
#include "holmgang/world/rays.hpp"
#include "rules/barriers.hpp"

namespace holmgang::tanks {

struct Base {
  std::vector<Vec3> berths;  ///< Room for one tank each. The first is the base itself.
  float facing = 0;          ///< Along the way to the other base.

  Vec3 position() const { return berths.front(); }
};

/// What the game builds from a map, which must outlive it. Tanks keep to the grid's largest region.
struct World {
  /// Throws InputError if the map has no room for two bases.
  explicit World(const Map& map);

  Vec2 inside(Vec2 point) const { return glm::clamp(point, Vec2(0), terrain.size()); }
  /// The nearest cell that tanks can reach.
  int cell_near(Vec2 point) const;
  /// The point itself if tanks can reach its cell, else the centre of the nearest such cell.
  Vec2 reachable_near(Vec2 point) const;
  /// Whether a tank can drive straight from one point to the other.
  bool drivable(Vec2 from, Vec2 to) const;
  /// The corners of a shortest way, without the start, searched at once.
  std::vector<Vec2> route(Vec2 from, Vec2 to) const;

  const Terrain& terrain;
  RayCaster rays;
  Barriers barriers;
  PathGrid grid;
  std::array<Base, 2> bases;
};

}  // namespace holmgang::tanks
