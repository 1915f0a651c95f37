#pragma once

#include <DetourNavMesh.h>

#include <span>
#include <vector>

#include "holmgang/world/grid.hpp"

namespace holmgang {

/// The small tiles of a mesh by their place, which are those without a bounding tree. Detour reaches each
/// tile and polygon through the last, so where matches on many maps take turns, it mostly waits for memory.
class TileIndex {
 public:
  TileIndex(const dtNavMesh& mesh, Vec2 map_size);

  /// The open polygon that a point is well inside, as Detour would find it. Otherwise 0.
  dtPolyRef polygon_around(Vec2 point) const;
  /// Has the processor fetch the tiles under a straight line on the map.
  void prefetch_along(Vec2 from, Vec2 to) const;

 private:
  struct Entry {
    const dtMeshTile* tile = nullptr;
    std::span<const unsigned char> searched;  ///< Its header, vertices, polygons and links.
  };

  const dtNavMesh& mesh_;
  Grid grid_;
  std::vector<Entry> entries_;
};

}  // namespace holmgang
