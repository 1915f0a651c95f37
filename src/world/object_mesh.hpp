#pragma once

#include <array>
#include <vector>

#include "holmgang/world/object.hpp"

namespace holmgang {

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<Colour> colours;                ///< Per vertex.
  std::vector<std::array<int, 3>> triangles;  ///< Counter-clockwise seen from outside.
};

/// A closed mesh of rings with `sides` vertices each, in world coordinates, that follows the object's solids.
Mesh object_mesh(const Object& object, int sides = 8);

}  // namespace holmgang
