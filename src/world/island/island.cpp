#include "holmgang/world/island.hpp"

#include "holmgang/core/limits.hpp"
#include "world/island/raster.hpp"

namespace holmgang {

void Island::fields(Fields& f) {
  f("size", size).range(50, limits::map_side).unit("m").help("Side of the square map");
  f("cells", cells).range(200, 8000).help("Voronoi cells for each 300 x 300 m");
  f("peak", peak).range(0, 200).unit("m").help("Height of the highest point");
  f("roughness", roughness).range(0, 0.7).help("Depth of the bays, as a share of the island's radius");
  f("relief", relief).range(0, 10).unit("m").help("Height of the rolling ground between rivers");
  f("lakes", lakes).range(0, 10).help("Lakes for each 300 x 300 m, where they fit");
  f("rivers", rivers).range(0, 100).help("Springs for each 300 x 300 m");
  f("river_height", river_height).range(0, 1).help("Lowest spring, as a share of the peak");
}

Surface Island::generate(Seed seed) const {
  Random random(seed);
  const Geography geography = Geography::of(*this, random);
  return rasterise(geography, *this, random);
}

}  // namespace holmgang
