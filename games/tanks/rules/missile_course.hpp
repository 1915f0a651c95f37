#pragma once

#include <vector>

#include "holmgang/world/rays.hpp"
#include "rules/bezier.hpp"

namespace holmgang::tanks {

/// The way that a missile means to fly.
struct Course {
  static constexpr std::size_t most_segments = 8;
  static constexpr std::size_t most_controls = 3 * most_segments + 1;
  static constexpr std::size_t most_points = (most_segments << most_halvings) + 1;

  std::vector<Vec3> controls;  ///< Of n cubic segments that join smoothly, so 3n + 1.
  std::vector<Vec3> curve;     ///< The same, flattened.
};

/// Replaces the course with one that leaves `from` along the unit vector `direction` and ends at `to`, over
/// whatever lies between. Where lifting finds no way, as to a target under a tree, the course is blocked.
void plan_course(const Terrain& terrain, const RayCaster& rays, Vec3 from, Vec3 direction, Vec3 to,
                 Course& course);

}  // namespace holmgang::tanks
