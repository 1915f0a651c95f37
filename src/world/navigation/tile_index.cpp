#include "world/navigation/tile_index.hpp"

#include <utility>

#include "world/navigation/tiles.hpp"
#include "world/prefetch.hpp"

namespace holmgang {
namespace {

/// On an edge, the order in which Detour meets the polygons decides between them.
bool is_well_inside(const dtMeshTile& tile, const dtPoly& polygon, Vec2 point) {
  constexpr float least_cross = 0.01F;  // A millimetre or more, since no edge of a small tile is 10 m long.
  const auto corner = [&](int i) {
    const float* vertex = &tile.verts[std::size_t{3} * polygon.verts[i]];
    return Vec2(vertex[0], vertex[2]) - point;
  };
  const int corners = polygon.vertCount;
  for (int i = 0, last = corners - 1; i < corners; last = i++) {
    if (cross(corner(i), corner(last)) < least_cross) return false;
  }
  return true;
}

}  // namespace

TileIndex::TileIndex(const dtNavMesh& mesh, Vec2 map_size)
    : mesh_(mesh), grid_(Grid::over(map_size, mesh.getParams()->tileWidth)), entries_(grid_.count()) {
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshTile* tile = mesh.getTile(i);
    if (tile->header == nullptr || tile->bvTree != nullptr) continue;
    entries_[grid_.index(tile->header->x, tile->header->y)] = {
        tile, {tile->data, reinterpret_cast<unsigned char*>(tile->detailMeshes)}};
  }
}

dtPolyRef TileIndex::polygon_around(Vec2 point) const {
  const dtMeshTile* tile = entries_[grid_.index_at(point)].tile;
  if (tile == nullptr) return 0;
  for (int i = 0; i < tile->header->polyCount; ++i) {
    if (tile->polys[i].flags == open_polygon && is_well_inside(*tile, tile->polys[i], point))
      return mesh_.getPolyRefBase(tile) | static_cast<dtPolyRef>(i);
  }
  return 0;
}

void TileIndex::prefetch_along(Vec2 from, Vec2 to) const {
  constexpr std::size_t cache_line = 64;
  const int steps = static_cast<int>(2 * glm::distance(from, to) / grid_.cell_size) + 1;
  for (int step = 0, last = -1; step <= steps; ++step) {
    const int index =
        grid_.index_at(glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps)));
    if (std::exchange(last, index) == index) continue;
    const Entry& entry = entries_[index];
    prefetch(entry.tile);
    for (std::size_t at = 0; at < entry.searched.size(); at += cache_line) prefetch(&entry.searched[at]);
  }
}

}  // namespace holmgang
