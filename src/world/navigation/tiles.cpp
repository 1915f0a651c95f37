#include "world/navigation/tiles.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <RecastAlloc.h>

#include <atomic>
#include <bit>
#include <cstdlib>
#include <future>
#include <mutex>
#include <new>
#include <stdexcept>

#include "core/cores.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/world/grid.hpp"

namespace holmgang {
namespace {

constexpr int cells_per_metre = 3;
constexpr int border_cells = 3;
constexpr float nav_cell = 1.F / cells_per_metre;
constexpr float outline_error_cells = 0.9F;
constexpr int body_height_cells = 2;
constexpr int most_polygon_corners = DT_VERTS_PER_POLYGON;
/// Cells and simplified outlines cut corners. This much extra keeps a body's centre out of every obstacle.
constexpr float safety_margin = 0.2F;
/// A polygon reference has 22 bits for the tile and the polygon together.
constexpr int reference_bits = 22;

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast could not build the navmesh");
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

template <class T>
auto owned(T* pointer, void (*release)(T*)) {
  require(pointer != nullptr);
  return std::unique_ptr<T, void (*)(T*)>(pointer, release);
}

/// Where the centre of a body may be.
class Clearance {
 public:
  Clearance(const Map& map, const Grid& tiles, float margin)
      : terrain_(Grid::of(map.terrain())),
        size_(map.terrain().size()),
        margin_(margin),
        walkable_(terrain_.count()),
        footprints_(tiles.count()) {
    for (int cell = 0; cell < std::ssize(walkable_); ++cell)
      walkable_[cell] = map.terrain().walkable(cell) ? 1 : 0;
    for (const Object& object : map.objects()) {
      const Footprint footprint = object.footprint();
      tiles.for_cells_near(footprint, margin + border_cells * nav_cell, [&](int column, int row) {
        footprints_[tiles.index(column, row)].push_back(footprint);
      });
    }
  }

  std::vector<std::uint8_t> open_cells(const Grid& cells, int tile) const {
    std::vector<Span> columns;
    columns.reserve(cells.columns);
    for (int column = 0; column < cells.columns; ++column)
      columns.push_back(span_at(cells.centre(column, 0).x, 0));
    std::vector<std::uint8_t> open(cells.count());
    for (int row = 0; row < cells.rows; ++row) {
      const Span rows = span_at(cells.centre(0, row).y, 1);
      for (int column = 0; column < cells.columns; ++column) {
        open[cells.index(column, row)] = all_walkable(columns[column], rows) ? 1 : 0;
      }
    }
    for (const Footprint& footprint : footprints_[tile]) {
      cells.for_cells_under(footprint, margin_, [&](int cell) { open[cell] = 0; });
    }
    return open;
  }

 private:
  /// The terrain cells within the margin, along one axis.
  struct Span {
    int first, last;
    bool on_map;
  };

  Span span_at(float position, int axis) const {
    const auto cell_at = [&](float at) { return axis == 0 ? terrain_.column_at(at) : terrain_.row_at(at); };
    return {cell_at(position - margin_), cell_at(position + margin_),
            position >= margin_ && position <= size_[axis] - margin_};
  }

  bool all_walkable(Span columns, Span rows) const {
    if (!columns.on_map || !rows.on_map) return false;
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int column = columns.first; column <= columns.last; ++column) {
        if (walkable_[terrain_.index(column, row)] == 0) return false;
      }
    }
    return true;
  }

  Grid terrain_;
  Vec2 size_;
  float margin_;
  std::vector<std::uint8_t> walkable_;
  std::vector<std::vector<Footprint>> footprints_;
};

using Polygons = std::shared_ptr<const rcPolyMesh>;

Polygons polygons_of(const Grid& cells, const std::vector<std::uint8_t>& open) {
  rcContext context(false);
  const Vec3 low = at_height(cells.origin, -1);
  const Vec3 high = at_height(cells.origin + Vec2(cells.columns, cells.rows) * nav_cell, 1);
  const auto spans = owned(rcAllocHeightfield(), rcFreeHeightField);
  require(rcCreateHeightfield(&context, *spans, cells.columns, cells.rows, &low.x, &high.x, nav_cell, 1));
  for (int cell = 0; cell < std::ssize(open); ++cell) {
    if (open[cell] == 0) continue;
    require(rcAddSpan(&context, *spans, cell % cells.columns, cell / cells.columns, 0, 1, open_ground, 1));
  }
  const auto field = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require(rcBuildCompactHeightfield(&context, body_height_cells, 1, *spans, *field));
  require(rcBuildDistanceField(&context, *field));
  require(rcBuildRegions(&context, *field, border_cells, /*minRegionArea=*/8, /*mergeRegionArea=*/400));
  const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
  require(rcBuildContours(&context, *field, outline_error_cells, /*maxEdgeLen=*/0, *outlines));
  auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  if (outlines->nconts > 0) require(rcBuildPolyMesh(&context, *outlines, most_polygon_corners, *polygons));
  return polygons;
}

void add_tile(dtNavMesh& mesh, int column, int row, const rcPolyMesh& polygons) {
  if (polygons.npolys > mesh.getParams()->maxPolys) {
    throw InputError("the map is too cluttered for a navmesh of its size; lower its density or its size");
  }
  const std::vector<unsigned short> flags(polygons.npolys, open_polygon);
  const float tile_size = mesh.getParams()->tileWidth;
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
                                   .buildBvTree = true};
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&parameters, &data, &size));
  const bool added = dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
  if (!added) dtFree(data);
  require(added);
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

DetourMesh build_tiles(const Map& map, float body_radius, int tile_metres) {
  const auto tile_size = static_cast<float>(tile_metres);
  const Grid tiles = Grid::over(map.terrain().size(), tile_size);
  const int tile_bits = std::max(6, static_cast<int>(std::bit_width(tiles.count() - 1)));
  const dtNavMeshParams layout{.orig = {0, 0, 0},
                               .tileWidth = tile_size,
                               .tileHeight = tile_size,
                               .maxTiles = 1 << tile_bits,
                               .maxPolys = 1 << (reference_bits - tile_bits)};
  throw_when_out_of_memory();
  dtNavMesh* const empty = dtAllocNavMesh();
  require(dtStatusSucceed(empty->init(&layout)));
  DetourMesh mesh(empty, dtFreeNavMesh);  // Only now, since Detour cannot free one whose init failed.

  const Clearance clearance(map, tiles, body_radius + safety_margin);
  std::vector<Polygons> polygons(tiles.count());
  on_several_cores(static_cast<int>(tiles.count()), [&](int tile) {
    const int side = tile_metres * cells_per_metre + 2 * border_cells;
    const Vec2 corner = Vec2(tile % tiles.columns, tile / tiles.columns) * tile_size;
    const Grid cells{corner - border_cells * nav_cell, nav_cell, side, side};
    const std::vector<std::uint8_t> open = clearance.open_cells(cells, tile);
    if (std::ranges::find(open, 1) != open.end()) polygons[tile] = polygons_of(cells, open);
  });
  // In order, since that decides the polygons' references and links, and so the paths.
  for (int tile = 0; tile < std::ssize(polygons); ++tile) {
    const Polygons built = std::move(polygons[tile]);
    if (built && built->npolys > 0) add_tile(*mesh, tile % tiles.columns, tile / tiles.columns, *built);
  }
  return mesh;
}

}  // namespace holmgang
