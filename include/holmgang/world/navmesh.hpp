#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "holmgang/core/random.hpp"
#include "holmgang/world/map.hpp"

namespace holmgang {

/// A one-way jump off the mesh. It counts as long as the straight line.
struct Link {
  Vec2 from{}, to{};
};

struct Waypoint {
  Vec2 point{};
  std::optional<int> link;  ///< The index of the link that leads here, if the way is not on foot.
};

struct Path {
  std::vector<Waypoint> waypoints;  ///< The start is not among them.
  float length = 0;                 ///< On the ground plane.
  /// False when the search ran out of nodes on a very large map: ask again from the last waypoint.
  bool complete = true;
};

/// Detour compares ways by the middles of polygon edges, so among the large polygons of open ground it can
/// pass an obstacle on the wrong side. `fine` keeps polygons small on maps up to 512 m, and is slower.
/// `quick` is several times as fast as `coarse` to build and to search, and its paths are as short. Past
/// about a square kilometre it is the same as `coarse`.
enum class MeshDetail : std::uint8_t { coarse, fine, quick };

/// Where a body of some radius can walk: the largest connected walkable region of a map, on the ground
/// plane. Immutable and safe to share between threads.
class NavMesh {
 public:
  /// Throws InputError if nothing is walkable.
  NavMesh(const Map& map, float body_radius, MeshDetail detail = MeshDetail::coarse);

  /// The same ground with these links. Throws InputError if an end is not on the mesh.
  NavMesh with_links(std::vector<Link> links) const;

  /// In square metres.
  float area() const;
  bool contains(Vec2 point) const;
  /// The point itself if it is on the mesh, else one close by that is.
  Vec2 nearest(Vec2 point) const;
  /// A near-shortest way between the mesh points nearest to the two ends. It takes links just when that
  /// is shorter than the walk.
  Path path(Vec2 from, Vec2 to) const;
  /// Where a short step ends when it slides along whatever is in its way.
  Vec2 slide(Vec2 from, Vec2 to) const;
  /// Uniform over the area.
  Vec2 random_point(Random& random) const;

 private:
  struct Mesh;
  std::shared_ptr<const Mesh> mesh_;
  std::vector<Link> links_;
};

}  // namespace holmgang
