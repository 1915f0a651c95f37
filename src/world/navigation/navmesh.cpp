#include "holmgang/world/navmesh.hpp"

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cfloat>
#include <glm/common.hpp>

#include "holmgang/core/error.hpp"
#include "world/navigation/main_region.hpp"
#include "world/navigation/tiles.hpp"

namespace holmgang {
namespace {

constexpr int most_search_nodes = 65'535;  // Detour's own limit.
constexpr int most_path_polygons = 4096;
constexpr int most_corners = 1024;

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
    if (search.query_.getAttachedNavMesh() != &mesh &&
        dtStatusFailed(search.query_.init(&mesh, most_search_nodes))) {
      throw std::bad_alloc();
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

  Path path(const Place& from, const Place& to, unsigned short allowed) {
    dtQueryFilter filter;
    filter.setIncludeFlags(allowed);
    if (straight(from.polygon, from.point, to.point)) {
      return {{{on_ground(to.point), std::nullopt}}, ground_distance(from.point, to.point)};
    }
    int polygons = 0;
    int corners = 0;
    query_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &filter, polygons_.data(),
                    &polygons, most_path_polygons);
    if (polygons == 0) return {.complete = false};
    const dtStatus status =
        query_.findStraightPath(&from.point.x, &to.point.x, polygons_.data(), polygons, &corners_[0].x,
                                corner_flags_.data(), corner_polygons_.data(), &corners, most_corners);
    Path path = shortened(corners);
    path.complete = polygons_[polygons - 1] == to.polygon && !dtStatusDetail(status, DT_BUFFER_TOO_SMALL);
    return path;
  }

 private:
  bool straight(dtPolyRef polygon, Vec3 from, Vec3 to) const {
    dtRaycastHit hit{};
    return dtStatusSucceed(query_.raycast(polygon, &from.x, &to.x, &filter_, 0, &hit)) && hit.t == FLT_MAX;
  }

  bool starts_link(int corner) const {
    return (corner_flags_[corner] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) != 0;
  }

  /// Detour steers by the middles of edges, so its corridor can bend for no reason. This drops each corner
  /// that can be walked past.
  Path shortened(int corners) const {
    Path path;
    for (int at = 0, next = 1; next < corners; at = next++) {
      Waypoint waypoint;
      if (starts_link(at)) {
        waypoint.link = query_.getAttachedNavMesh()->getOffMeshConnectionByRef(corner_polygons_[at])->userId;
      } else {
        while (next + 1 < corners && !starts_link(next) &&
               straight(corner_polygons_[at], corners_[at], corners_[next + 1]))
          ++next;
      }
      waypoint.point = on_ground(corners_[next]);
      path.length += ground_distance(corners_[at], corners_[next]);
      path.waypoints.push_back(waypoint);
    }
    return path;
  }

  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> polygons_ = std::vector<dtPolyRef>(most_path_polygons);
  std::vector<Vec3> corners_ = std::vector<Vec3>(most_corners);
  std::vector<unsigned char> corner_flags_ = std::vector<unsigned char>(most_corners);
  std::vector<dtPolyRef> corner_polygons_ = std::vector<dtPolyRef>(most_corners);
};

}  // namespace

struct NavMesh::Mesh {
  DetourMesh tiles;
  MainRegion region;
  Vec2 size;

  Mesh(const Map& map, float body_radius, std::span<const Link> links)
      : tiles(build_tiles(map, body_radius, links)), region(*tiles), size(map.terrain().size()) {}

  Search& search() const { return Search::on(*tiles); }

  Place place(Vec2 point) const {
    if (std::isnan(point.x) || std::isnan(point.y))
      throw std::invalid_argument("a navmesh point is not a number");
    return search().nearest(glm::clamp(point, Vec2(0), size));
  }
};

NavMesh::NavMesh(const Map& map, float body_radius, std::span<const Link> links)
    : mesh_(std::make_shared<Mesh>(map, body_radius, links)) {
  if (area() == 0) throw InputError("the map has no walkable ground");
}

float NavMesh::area() const { return mesh_->region.area(); }

bool NavMesh::contains(Vec2 point) const { return glm::distance(nearest(point), point) < 0.01F; }

Vec2 NavMesh::nearest(Vec2 point) const { return on_ground(mesh_->place(point).point); }

Path NavMesh::path(Vec2 from, Vec2 to) const {
  const Place start = mesh_->place(from);
  const Place end = mesh_->place(to);
  Path path = mesh_->search().path(start, end, open_polygon | open_link);
  if (std::ranges::none_of(path.waypoints,
                           [](const Waypoint& waypoint) { return waypoint.link.has_value(); }))
    return path;
  // Detour overestimates walks across large polygons, and so can favour a link that is really longer.
  Path on_foot = mesh_->search().path(start, end, open_polygon);
  return on_foot.complete && on_foot.length <= path.length ? on_foot : path;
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
