#include "world/navigation/polygons.hpp"

#include <DetourNavMesh.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "world/navigation/convex_merge.hpp"

namespace holmgang {
namespace {

constexpr float outline_error_cells = 0.9F;
constexpr int least_island_cells = 8;
constexpr int merged_region_cells = 400;

template <class T>
auto owned(T* pointer, void (*release)(T*)) {
  require_built(pointer != nullptr);
  return std::unique_ptr<T, void (*)(T*)>(pointer, release);
}

template <class T>
T* recast_array(std::size_t count, const T& value) {
  T* const array = static_cast<T*>(rcAlloc(count * sizeof(T), RC_ALLOC_PERM));
  std::uninitialized_fill_n(array, count, value);
  return array;
}

/// Level ground has one span in each open cell, joined to those beside it, so Recast need not look for them.
void fill_level(rcCompactHeightfield& field, const std::vector<std::uint8_t>& open, int side) {
  field.width = field.height = side;
  field.spanCount = std::reduce(open.begin(), open.end(), 0);
  field.walkableHeight = body_height_cells;
  field.walkableClimb = 1;
  field.cs = nav_cell;
  field.ch = 1;
  field.cells = recast_array(open.size(), rcCompactCell{});
  field.spans = recast_array(field.spanCount, rcCompactSpan{.y = 1, .h = 0xff});
  field.areas = recast_array(field.spanCount, open_ground);
  unsigned spans = 0;
  for (int z = 0, cell = 0; z < side; ++z) {
    for (int x = 0; x < side; ++x, ++cell) {
      if (open[cell] == 0) continue;
      field.cells[cell] = {.index = spans & 0xffffffU, .count = 1};
      rcCompactSpan span = field.spans[spans];
      const auto join = [&](int direction, bool in_field, int offset) {
        rcSetCon(span, direction, in_field && open[cell + offset] != 0 ? 0 : RC_NOT_CONNECTED);
      };
      join(0, x > 0, -1);
      join(1, z + 1 < side, side);
      join(2, x + 1 < side, 1);
      join(3, z > 0, -side);
      field.spans[spans++] = span;
    }
  }
}

}  // namespace

Polygons polygons_of(const std::vector<std::uint8_t>& open, const Tiling& tiling) {
  rcContext context(false);
  const auto field = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  fill_level(*field, open, tiling.cells_a_side());
  const bool by_watershed = tiling.partition == Partition::watershed;
  if (by_watershed) require_built(rcBuildDistanceField(&context, *field));
  const auto build_regions = by_watershed ? rcBuildRegions : rcBuildRegionsMonotone;
  require_built(
      build_regions(&context, *field, tiling.border_cells, least_island_cells, merged_region_cells));
  const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
  require_built(rcBuildContours(&context, *field, outline_error_cells, /*maxEdgeLen=*/0, *outlines));
  Polygons polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  if (outlines->nconts == 0) return polygons;
  require_built(rcBuildPolyMesh(&context, *outlines, by_watershed ? DT_VERTS_PER_POLYGON : 3, *polygons));
  if (!by_watershed) merge_triangles(*polygons);
  return polygons;
}

void require_built(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast could not build the navmesh");
}

}  // namespace holmgang
