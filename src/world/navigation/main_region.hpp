#pragma once

#include <DetourNavMesh.h>

#include <array>
#include <vector>

#include "holmgang/core/math.hpp"
#include "holmgang/core/random.hpp"

namespace holmgang {

/// The largest region of a navmesh that is connected on foot.
class MainRegion {
 public:
  /// Finds it, and closes every other polygon of the mesh.
  explicit MainRegion(dtNavMesh& mesh);

  float area() const { return area_so_far_.empty() ? 0 : static_cast<float>(area_so_far_.back()); }
  Vec2 random_point(Random& random) const;

 private:
  std::vector<std::array<Vec2, 3>> triangles_;
  std::vector<double> area_so_far_;
};

}  // namespace holmgang
