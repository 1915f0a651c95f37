#include "holmgang/world/navmesh.hpp"

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cfloat>
#include <glm/common.hpp>

#include "holmgang/core/error.hpp"
#include "holmgang/world/advice.hpp"
#include "world/navigation/links.hpp"
#include "world/navigation/main_region.hpp"
#include "world/navigation/tile_index.hpp"
#include "world/navigation/tiles.hpp"

namespace holmgang {
namespace {

constexpr int most_search_nodes = 65'535;  // Detour's own limit.
constexpr int most_path_polygons = 4096;
constexpr int most_corners = 1024;

/// A* opens an area that grows with the square of a path's length. Where walking counts for less than the
/// estimate of what is left, it opens a strip instead, for a path that is up to 1% longer on average.
dtQueryFilter costs_for(Vec2 map_size, MeshDetail detail) {
  constexpr float largest_for_plain_search = 300;
  dtQueryFilter costs;
  if (detail == MeshDetail::quick) costs.setAreaCost(open_ground, 0.75F);
  if (std::max(map_size.x, map_size.y) > largest_for_plain_search) costs.setAreaCost(open_ground, 0.7F);
  return costs;
}

struct Place {
  dtPolyRef polygon = 0;
  Vec3 point{};
};

/// Detour's query object and buffers. They keep nothing from one call to the next, and each thread has its
/// own.
class Search {
 public:
  static Search& on(const dtNavMesh& mesh) {
    thread_local Search search;
    if (search.mesh_ != &mesh) {
      search.mesh_ = nullptr;
      if (dtStatusFailed(search.query_.init(&mesh, most_search_nodes))) throw std::bad_alloc();
      search.mesh_ = &mesh;
    }
    return search;
  }

  Place within(Vec2 point, float reach) const {
    const Vec3 centre = at_height(point, 0);
    const Vec3 extent(reach, 1, reach);
    Place place;
    query_.findNearestPoly(&centre.x, &extent.x, &filter_, &place.polygon, &place.point.x);
    return place;
  }

  /// For a point on the map. It ends because the mesh is not empty.
  Place nearest(Vec2 point) const {
    float reach = 0.05F;
    Place place = within(point, reach);
    while (place.polygon == 0) place = within(point, reach *= 2);
    // A box can catch a far polygon in its corner and miss a nearer one beside it.
    const float distance = glm::distance(on_ground(place.point), point);
    return distance > reach ? within(point, distance) : place;
  }

  Vec2 slide(const Place& from, Vec2 to) {
    const Vec3 goal = at_height(to, 0);
    Vec3 reached = from.point;
    int visited = 0;
    query_.moveAlongSurface(from.polygon, &from.point.x, &goal.x, &filter_, &reached.x, polygons_.data(),
                            &visited, most_path_polygons);
    return on_ground(reached);
  }

  Path path(const Place& from, const Place& to, const dtQueryFilter& costs) {
    if (straight(from.polygon, from.point, to.point)) {
      return {{{on_ground(to.point), std::nullopt}}, ground_distance(from.point, to.point)};
    }
    int polygons = 0;
    int corners = 0;
    query_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &costs, polygons_.data(), &polygons,
                    most_path_polygons);
    if (polygons == 0) return {.complete = false};
    const dtStatus status =
        query_.findStraightPath(&from.point.x, &to.point.x, polygons_.data(), polygons, &corners_[0].x,
                                nullptr, corner_polygons_.data(), &corners, most_corners);
    Path path = shortened(corners);
    path.complete = polygons_[polygons - 1] == to.polygon && !dtStatusDetail(status, DT_BUFFER_TOO_SMALL);
    return path;
  }

 private:
  bool straight(dtPolyRef polygon, Vec3 from, Vec3 to) const {
    dtRaycastHit hit{};
    return dtStatusSucceed(query_.raycast(polygon, &from.x, &to.x, &filter_, 0, &hit)) && hit.t == FLT_MAX;
  }

  /// Detour steers by the middles of edges, so its corridor can bend for no reason. This drops each corner
  /// that can be walked past.
  Path shortened(int corners) const {
    Path path;
    for (int at = 0, next = 1; next < corners; at = next++) {
      while (next + 1 < corners && straight(corner_polygons_[at], corners_[at], corners_[next + 1])) ++next;
      path.length += ground_distance(corners_[at], corners_[next]);
      path.waypoints.push_back({on_ground(corners_[next]), std::nullopt});
    }
    return path;
  }

  dtNavMeshQuery query_;
  const dtNavMesh* mesh_ = nullptr;  ///< The one for which `query_` was wholly initialised.
  dtQueryFilter filter_;
  std::vector<dtPolyRef> polygons_ = std::vector<dtPolyRef>(most_path_polygons);
  std::vector<Vec3> corners_ = std::vector<Vec3>(most_corners);
  std::vector<dtPolyRef> corner_polygons_ = std::vector<dtPolyRef>(most_corners);
};

}  // namespace

struct NavMesh::Mesh {
  DetourMesh tiles;
  MainRegion region;
  Vec2 size;
  dtQueryFilter costs;
  TileIndex index{*tiles, size};

  Mesh(const Map& map, float body_radius, MeshDetail detail)
      : tiles(build_tiles(map, body_radius, detail)),
        region(*tiles),
        size(map.terrain().size()),
        costs(costs_for(size, detail)) {}

  Search& search() const { return Search::on(*tiles); }

  Vec2 on_map(Vec2 point) const {
    if (std::isnan(point.x) || std::isnan(point.y))
      throw std::invalid_argument("a navmesh point is not a number");
    return glm::clamp(point, Vec2(0), size);
  }

  Place place(Vec2 anywhere) const {
    const Vec2 point = on_map(anywhere);
    const dtPolyRef polygon = index.polygon_around(point);
    return polygon != 0 ? Place{polygon, at_height(point, 0)} : search().nearest(point);
  }
};

NavMesh::NavMesh(const Map& map, float body_radius, MeshDetail detail)
    : mesh_(std::make_shared<Mesh>(map, body_radius, detail)) {
  if (area() == 0) throw InputError("the map has no walkable ground; " + how_to_gain_ground(map));
}

NavMesh NavMesh::with_links(std::vector<Link> links) const {
  for (const Link& link : links) {
    if (!contains(link.from) || !contains(link.to)) throw InputError("both ends of a link must be walkable");
  }
  NavMesh linked = *this;
  linked.links_ = std::move(links);
  return linked;
}

float NavMesh::area() const { return mesh_->region.area(); }

bool NavMesh::contains(Vec2 point) const { return glm::distance(nearest(point), point) < 0.01F; }

Vec2 NavMesh::nearest(Vec2 point) const { return on_ground(mesh_->place(point).point); }

Path NavMesh::path(Vec2 from, Vec2 to) const {
  mesh_->index.prefetch_along(mesh_->on_map(from), mesh_->on_map(to));
  const Place start = mesh_->place(from);
  const Place end = mesh_->place(to);
  Path walk = mesh_->search().path(start, end, mesh_->costs);
  if (links_.empty()) return walk;
  return shortened_by_links(
      std::move(walk), on_ground(start.point), on_ground(end.point), links_,
      [&](Vec2 a, Vec2 b) { return mesh_->search().path(mesh_->place(a), mesh_->place(b), mesh_->costs); });
}

Vec2 NavMesh::slide(Vec2 from, Vec2 to) const {
  const Place start = mesh_->place(from);
  const Vec2 origin = on_ground(start.point);
  const float allowed = glm::distance(origin, to) + 1e-4F;
  // Round a corner, the wall's nearest point can be further off than the goal. Then aim shorter.
  for (const float share : {1.F, 0.8F, 0.5F}) {
    const Vec2 end = mesh_->search().slide(start, share == 1 ? to : glm::mix(origin, to, share));
    if (glm::distance(origin, end) <= allowed) return end;
  }
  return origin;
}

Vec2 NavMesh::random_point(Random& random) const { return mesh_->region.random_point(random); }

}  // namespace holmgang
