#include "world/navigation/tiles.hpp"

#include <DetourNavMeshBuilder.h>
#include <RecastAlloc.h>

#include <atomic>
#include <bit>
#include <cstdlib>
#include <future>
#include <mutex>
#include <new>
#include <tuple>

#include "core/cores.hpp"
#include "holmgang/core/error.hpp"
#include "world/navigation/clearance.hpp"

namespace holmgang {
namespace {

/// Cells and simplified outlines cut corners. This much extra keeps a body's centre out of every obstacle.
constexpr float safety_margin = 0.2F;
/// A polygon reference has 22 bits for the tile and the polygon together.
constexpr int reference_bits = 22;
/// With more, too few bits would be left for the polygons of a dense wood.
constexpr std::size_t most_quick_tiles = 1U << 15U;

Tiling tiling_for(Vec2 map_size, MeshDetail detail) {
  constexpr Tiling quick{
      .metres = 6, .partition = Partition::monotone, .border_cells = 1, .bounding_tree = false};
  if (detail == MeshDetail::quick && Grid::over(map_size, quick.metres).count() <= most_quick_tiles)
    return quick;
  // Fine tiles grow with the map, so that a side has at most 32 of them until they are coarse.
  constexpr int finest = 4;
  constexpr int coarsest = 32;
  int metres = detail == MeshDetail::fine ? finest : coarsest;
  while (metres < coarsest && std::max(map_size.x, map_size.y) > static_cast<float>(32 * metres)) metres *= 2;
  return {.metres = metres};
}

/// What outlives a call is zeroed, so that a half-built structure can be freed.
template <auto temporary>
void* allocate_or_throw(std::size_t size, decltype(temporary) hint) {
  void* memory = hint == temporary ? std::malloc(size) : std::calloc(1, size);
  if (memory == nullptr && size > 0) throw std::bad_alloc();
  return memory;
}

/// The containers of Recast and Detour would write through the null that their own allocators return.
void throw_when_out_of_memory() {
  static std::once_flag once;
  std::call_once(once, [] {
    rcAllocSetCustom(allocate_or_throw<RC_ALLOC_TEMP>, std::free);
    dtAllocSetCustom(allocate_or_throw<DT_ALLOC_TEMP>, std::free);
  });
}

/// A tile in Detour's format.
struct TileData {
  std::unique_ptr<unsigned char, decltype(&dtFree)> bytes{nullptr, dtFree};
  int size = 0;
};

TileData data_of(const rcPolyMesh& polygons, int column, int row, const Tiling& tiling, int most_polygons) {
  if (polygons.npolys == 0) return {};
  if (polygons.npolys > most_polygons)
    throw InputError("the map is too cluttered for a navmesh of its size; lower its density or its size");
  const std::vector<unsigned short> flags(polygons.npolys, open_polygon);
  const auto tile_size = static_cast<float>(tiling.metres);
  const Vec2 low = Vec2(column, row) * tile_size;
  dtNavMeshCreateParams parameters{.verts = polygons.verts,
                                   .vertCount = polygons.nverts,
                                   .polys = polygons.polys,
                                   .polyFlags = flags.data(),
                                   .polyAreas = polygons.areas,
                                   .polyCount = polygons.npolys,
                                   .nvp = polygons.nvp,
                                   .tileX = column,
                                   .tileY = row,
                                   .bmin = {low.x, -1, low.y},
                                   .bmax = {low.x + tile_size, 1, low.y + tile_size},
                                   .walkableHeight = body_height_cells,
                                   .walkableClimb = 1,
                                   .cs = nav_cell,
                                   .ch = 1,
                                   .buildBvTree = tiling.bounding_tree};
  TileData data;
  unsigned char* bytes = nullptr;
  require_built(dtCreateNavMeshData(&parameters, &bytes, &data.size));
  data.bytes.reset(bytes);
  return data;
}

/// Calls `work(tile)` for each. Recast takes most of a map's time, and its tiles are independent.
void on_several_cores(int tiles, const auto& work) {
  constexpr int most_threads = 8;
  constexpr int least_tiles_for_a_thread = 16;
  const int threads = std::min({usable_cores(), most_threads, tiles / least_tiles_for_a_thread});
  std::atomic<int> next = 0;
  const auto take_tiles = [&] {
    for (int tile = next++; tile < tiles; tile = next++) work(tile);
  };
  std::vector<std::future<void>> helpers;
  // Where no thread can be had, a deferred helper finds nothing left to do.
  for (int thread = 1; thread < threads; ++thread)
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_tiles));
  take_tiles();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

DetourMesh build_tiles(const Map& map, float body_radius, MeshDetail detail) {
  const Tiling tiling = tiling_for(map.terrain().size(), detail);
  const Grid tiles = Grid::over(map.terrain().size(), static_cast<float>(tiling.metres));
  const int tile_bits = std::max(6, static_cast<int>(std::bit_width(tiles.count() - 1)));
  const dtNavMeshParams layout{.orig = {0, 0, 0},
                               .tileWidth = tiles.cell_size,
                               .tileHeight = tiles.cell_size,
                               .maxTiles = 1 << tile_bits,
                               .maxPolys = 1 << (reference_bits - tile_bits)};
  throw_when_out_of_memory();
  dtNavMesh* const empty = dtAllocNavMesh();
  require_built(dtStatusSucceed(empty->init(&layout)));
  DetourMesh mesh(empty, dtFreeNavMesh);  // Only now, since Detour cannot free one whose init failed.

  const int side = tiling.cells_a_side();
  const float border = static_cast<float>(tiling.border_cells) * nav_cell;
  const Clearance clearance(map, body_radius + safety_margin, tiles, border);
  const std::vector<std::uint8_t> none_open(static_cast<std::size_t>(side) * side, 0);
  const std::vector<std::uint8_t> all_open(none_open.size(), 1);
  const Polygons whole_tile = polygons_of(all_open, tiling);
  std::vector<TileData> built(tiles.count());
  on_several_cores(static_cast<int>(tiles.count()), [&](int tile) {
    const int column = tile % tiles.columns;
    const int row = tile / tiles.columns;
    const Grid cells{Vec2(column, row) * tiles.cell_size - border, nav_cell, side, side};
    const std::vector<std::uint8_t> open = clearance.open_cells(cells, tile);
    if (open == none_open) return;
    const auto pack = [&](const Polygons& polygons) {
      return data_of(*polygons, column, row, tiling, layout.maxPolys);
    };
    built[tile] = open == all_open ? pack(whole_tile) : pack(polygons_of(open, tiling));
  });
  // In order, since that decides the polygons' references and links, and so the paths.
  for (TileData& data : built) {
    if (!data.bytes) continue;
    require_built(dtStatusSucceed(mesh->addTile(data.bytes.get(), data.size, DT_TILE_FREE_DATA, 0, nullptr)));
    std::ignore = data.bytes.release();  // The mesh frees them.
  }
  return mesh;
}

}  // namespace holmgang
