#include "world/navigation/convex_merge.hpp"

#include <DetourNavMesh.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <glm/vec2.hpp>
#include <utility>
#include <vector>

namespace holmgang {
namespace {

constexpr int most_polygon_corners = DT_VERTS_PER_POLYGON;
/// Where Recast gives an edge's neighbour, this bit marks a wall or the tile's border.
constexpr unsigned short no_neighbour = 0x8000;

/// Polygons as rings of half-edges. Edge `3 * t + i` starts at corner `i` of triangle `t`, and a polygon has
/// the number of one of its triangles.
class Rings {
 public:
  explicit Rings(const rcPolyMesh& triangles)
      : vertices_(triangles.verts),
        edges_(3 * static_cast<std::size_t>(triangles.npolys)),
        polygons_(triangles.npolys) {
    for (int triangle = 0; triangle < triangles.npolys; ++triangle) {
      const unsigned short* const entry = &triangles.polys[6 * triangle];
      const int first = 3 * triangle;
      for (int i = 0; i < 3; ++i)
        edges_[first + i] = {entry[i], entry[3 + i], first + (i + 2) % 3, first + (i + 1) % 3};
      polygons_[triangle] = {first, 3, triangle};
    }
  }

  void merge() {
    std::vector<Diagonal> diagonals = find_diagonals();
    std::ranges::sort(diagonals, {},
                      [](const Diagonal& one) { return std::pair(-one.length_squared, one.edge); });
    for (const Diagonal& diagonal : diagonals) drop_if_convex(diagonal.edge, diagonal.twin);
  }

  /// In Recast's layout: for each polygon its corners, and then its neighbours. Returns their number.
  int write(unsigned short* entry) const {
    std::vector<unsigned short> numbers(polygons_.size());
    unsigned short count = 0;
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
      if (polygons_[i].corners > 0) numbers[i] = count++;
    }
    for (const Ring& polygon : polygons_) {
      if (polygon.corners == 0) continue;
      std::fill_n(entry, 2 * most_polygon_corners, RC_MESH_NULL_IDX);
      for (int i = 0, edge = polygon.edge; i < polygon.corners; ++i, edge = edges_[edge].next) {
        const unsigned short beyond = edges_[edge].beyond;
        entry[i] = edges_[edge].vertex;
        entry[most_polygon_corners + i] = (beyond & no_neighbour) != 0 ? beyond : numbers[polygon_of(beyond)];
      }
      entry += 2 * most_polygon_corners;
    }
    return count;
  }

 private:
  struct HalfEdge {
    unsigned short vertex, beyond;  ///< Where it starts, and the triangle on its other side.
    int previous, next;
  };
  struct Ring {
    int edge = 0, corners = 0;
    int merged_into = 0;  ///< Itself, or else it has no corners.
  };
  struct Diagonal {
    int length_squared, edge, twin;
  };

  int polygon_of(int triangle) const {
    while (polygons_[triangle].merged_into != triangle) triangle = polygons_[triangle].merged_into;
    return triangle;
  }

  glm::ivec2 start_of(int edge) const {
    const unsigned short* const vertex = &vertices_[3 * edges_[edge].vertex];
    return {vertex[0], vertex[2]};
  }

  std::vector<Diagonal> find_diagonals() const {
    std::vector<Diagonal> diagonals;
    diagonals.reserve(edges_.size() / 2);
    for (int edge = 0; edge < std::ssize(edges_); ++edge) {
      const HalfEdge& half = edges_[edge];
      if ((half.beyond & no_neighbour) != 0 || half.beyond < edge / 3) continue;
      for (int twin = 3 * half.beyond; twin < 3 * half.beyond + 3; ++twin) {
        if (edges_[edges_[twin].next].vertex != half.vertex) continue;
        const glm::ivec2 span = start_of(twin) - start_of(edge);
        diagonals.push_back({span.x * span.x + span.y * span.y, edge, twin});
      }
    }
    return diagonals;
  }

  /// Whether the corner at the start of `edge` is strictly convex without the two.
  bool stays_convex(int edge, int twin) const {
    const glm::ivec2 in = start_of(edge) - start_of(edges_[edge].previous);
    const glm::ivec2 out = start_of(edges_[edges_[twin].next].next) - start_of(edge);
    return in.x * out.y < in.y * out.x;
  }

  void drop_if_convex(int edge, int twin) {
    const HalfEdge one = edges_[edge], other = edges_[twin];
    const int kept = polygon_of(edge / 3), joining = polygon_of(twin / 3);
    const int corners = polygons_[kept].corners + polygons_[joining].corners - 2;
    if (kept == joining || corners > most_polygon_corners || !stays_convex(edge, twin) ||
        !stays_convex(twin, edge))
      return;
    edges_[one.previous].next = other.next;
    edges_[other.next].previous = one.previous;
    edges_[other.previous].next = one.next;
    edges_[one.next].previous = other.previous;
    polygons_[kept] = {one.next, corners, kept};
    polygons_[joining] = {.merged_into = kept};
  }

  const unsigned short* vertices_;
  std::vector<HalfEdge> edges_;
  std::vector<Ring> polygons_;
};

}  // namespace

void merge_triangles(rcPolyMesh& mesh) {
  Rings rings(mesh);
  rings.merge();
  const std::size_t bytes = sizeof(unsigned short) * 2 * most_polygon_corners * mesh.npolys;
  rcFree(std::exchange(mesh.polys, static_cast<unsigned short*>(rcAlloc(bytes, RC_ALLOC_PERM))));
  mesh.maxpolys = mesh.npolys = rings.write(mesh.polys);
  mesh.nvp = most_polygon_corners;
}

}  // namespace holmgang
