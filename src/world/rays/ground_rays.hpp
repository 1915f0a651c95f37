#pragma once

#include <optional>
#include <vector>

#include "holmgang/world/terrain.hpp"
#include "world/rays/kernels.hpp"

namespace holmgang {

/// Segments against a terrain's exact triangles.
class GroundRays {
 public:
  GroundRays(const Terrain& terrain, const RayKernels& kernels);

  /// Whether the segment stays above the ground.
  bool clear(Vec3 from, Vec3 to) const;
  /// The share of the way at which the segment first goes below the ground. It may overlook one past `limit`.
  std::optional<float> entry(Vec3 from, Vec3 to, float limit = 1) const;

 private:
  /// How much of a segment over the map stays well above the ground, to within a few cells.
  float surely_clear_share(Vec3 start, Vec3 span) const;

  const Terrain& terrain_;
  RayKernels kernels_;
  std::vector<float> ceilings_;  ///< See Survey.
};

}  // namespace holmgang
