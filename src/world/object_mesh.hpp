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

inline constexpr Colour bark_colour = 0x6b4f36;

// These stand on the origin, along y.
Mesh trunk_mesh(const Trunk& trunk, float raggedness, int sides);
Mesh crown_mesh(const Crown& crown, int sides);

Mesh block_mesh(const Block& block, Colour colour);

/// A closed mesh of rings with `sides` vertices each, in world coordinates, that follows the object's solids.
Mesh object_mesh(const Object& object, int sides = 8);

}  // namespace holmgang
