#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "holmgang/world/navmesh.hpp"
#include "world/navigation/polygons.hpp"

namespace holmgang {

using DetourMesh = std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)>;

/// Detour's flag. A polygon without it is closed.
inline constexpr unsigned short open_polygon = 1;

/// Recast's polygons for all walkable ground, in tiles. A heightfield has no overhangs, so the mesh is flat
/// at y = 0: that is quicker to build, and heights come exactly from the terrain instead.
DetourMesh build_tiles(const Map& map, float body_radius, MeshDetail detail);

}  // namespace holmgang
