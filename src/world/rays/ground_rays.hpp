#pragma once

#include <optional>

#include "holmgang/world/terrain.hpp"
#include "world/rays/kernels.hpp"

namespace holmgang {

bool clears_ground(const Terrain& terrain, const RayKernels& kernels, Vec3 from, Vec3 to);

/// The share of the way at which the segment first goes below the ground.
std::optional<float> ground_entry(const Terrain& terrain, Vec3 from, Vec3 to);

}  // namespace holmgang
