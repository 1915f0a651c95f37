#include "world/navigation/main_region.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "world/navigation/tiles.hpp"

namespace holmgang {
namespace {

struct Polygon {
  const dtMeshTile* tile = nullptr;
  const dtPoly* poly = nullptr;

  Polygon(const dtNavMesh& mesh, dtPolyRef ref) { mesh.getTileAndPolyByRefUnsafe(ref, &tile, &poly); }

  bool is_open_ground() const { return poly->flags == open_polygon; }

  Vec2 corner(int i) const {
    const float* vertex = &tile->verts[std::size_t{3} * poly->verts[i]];
    return {vertex[0], vertex[2]};
  }

  /// Calls `visit(triangle, area)`.
  void for_each_triangle(const auto& visit) const {
    const int corners = poly->vertCount;
    for (int i = 2; i < corners; ++i) {
      const std::array triangle{corner(0), corner(i - 1), corner(i)};
      visit(triangle, std::abs(cross(triangle[1] - triangle[0], triangle[2] - triangle[0])) / 2);
    }
  }
};

struct Region {
  std::vector<dtPolyRef> polygons;
  double area = 0;
};

/// Closes the polygons that it reaches, which also marks them as visited.
Region flood(dtNavMesh& mesh, dtPolyRef start) {
  Region region;
  const auto reach = [&](dtPolyRef ref) {
    if (!Polygon(mesh, ref).is_open_ground()) return;
    mesh.setPolyFlags(ref, 0);
    region.polygons.push_back(ref);
  };
  reach(start);
  for (std::size_t next = 0; next != region.polygons.size();) {
    const Polygon polygon(mesh, region.polygons[next++]);
    polygon.for_each_triangle([&](const auto& /*triangle*/, float area) { region.area += area; });
    for (unsigned link = polygon.poly->firstLink; link != DT_NULL_LINK;
         link = polygon.tile->links[link].next) {
      reach(polygon.tile->links[link].ref);
    }
  }
  return region;
}

}  // namespace

MainRegion::MainRegion(dtNavMesh& mesh) {
  Region largest;
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshTile* tile = std::as_const(mesh).getTile(i);
    if (tile->header == nullptr) continue;
    for (int polygon = 0; polygon < tile->header->polyCount; ++polygon) {
      Region region = flood(mesh, mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(polygon));
      if (region.area > largest.area) largest = std::move(region);
    }
  }
  double total = 0;
  for (const dtPolyRef ref : largest.polygons) {
    mesh.setPolyFlags(ref, open_polygon);
    Polygon(mesh, ref).for_each_triangle([&](const std::array<Vec2, 3>& triangle, float area) {
      triangles_.push_back(triangle);
      area_so_far_.push_back(total += area);
    });
  }
}

Vec2 MainRegion::random_point(Random& random) const {
  const auto chosen = std::ranges::lower_bound(area_so_far_, random.uniform() * area_so_far_.back());
  const auto& [a, b, c] = triangles_[chosen - area_so_far_.begin()];
  const float u = random.uniform();
  const float v = random.uniform();
  return u + v > 1 ? a + (b - a) * (1 - u) + (c - a) * (1 - v) : a + (b - a) * u + (c - a) * v;
}

}  // namespace holmgang
