#pragma once

#include <vector>

#include "holmgang/steal_tower/senses.hpp"
#include "holmgang/world/navmesh.hpp"

namespace holmgang::steal_tower {

inline constexpr float builder_radius = 0.4F;

/// Where everything stands. The warehouses come first among the sites.
struct Arrangement {
  std::vector<Site> sites;
  std::vector<Link> trampolines;
  std::vector<Vec3> towers;  ///< By warehouse.
};

/// What Steal Tower builds from a map, once for each number of builders, logs, boosters and trampolines.
struct World : Arrangement {
  World(const Map& map, const NavMesh& ground, Arrangement arrangement);

  /// Where one search stops on the way, as it may on a very large map, further ones go on from there.
  Path whole_path(Vec2 from, Vec2 to) const;

  const Terrain& terrain;
  NavMesh navmesh;
  std::vector<std::vector<float>> distances, partial_distances;  ///< As in the Briefing.
};

/// Draws one builder's share from the map's hash, and copies it around a centre for the others. Of several
/// draws it keeps the one whose copies are most alike by path length, so that uneven maps come out fair too.
/// Throws InputError if the map has too little room.
Arrangement arrange(const Map& map, const NavMesh& ground, const Rules& rules, int builders);

}  // namespace holmgang::steal_tower
