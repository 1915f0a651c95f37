#include "world/rays/kernels.hpp"

namespace holmgang {
namespace {

void occlude(const RayBundle& rays, Sectors sectors, Vec3 eye, const Occluders& occluders) {
  for (int k = 0; k < occluders.count; ++k) {
    const float nearest = std::max(occluders.distance[k] - occluders.radius[k], 0.F);
    const float over_near = 1 / std::max(nearest, no_distance);
    const float over_far = 1 / (occluders.distance[k] + occluders.radius[k]);
    const float least_slope = std::min(occluders.low[k] * over_near, occluders.low[k] * over_far);
    const float greatest_slope = std::max(occluders.high[k] * over_near, occluders.high[k] * over_far);
    // A little more than the half angle that the cylinder spans, for far less work.
    float half_width = occluders.radius[k] * over_near * Sectors::per_radian;
    if (std::abs(occluders.angle[k]) + half_width > 2) half_width = 4;
    const int last = sectors.starts[Sectors::of(occluders.angle[k] + half_width) + 1];

    const SolidFromEye solid(*occluders.solid[k], eye);
    for (int i = sectors.starts[Sectors::of(occluders.angle[k] - half_width)]; i < last; ++i) {
      if (rays.reach[i] < nearest || rays.target[i] == occluders.object[k]) continue;
      if (rays.slope[i] < least_slope || rays.slope[i] > greatest_slope) continue;
      if (solid.blocks({rays.x[i], rays.y[i], rays.z[i]})) rays.reach[i] = -1;
    }
  }
}

bool above_ground(const Heights& heights, const Crossings& crossings) {
  for (int line = crossings.first_line; line <= crossings.last_line; ++line) {
    const float travelled = static_cast<float>(line) - crossings.start_line;
    const float along = crossings.start_along + travelled * crossings.along_per_line;
    const int edge = static_cast<int>(along);
    const int index = std::clamp(line * crossings.line_stride + edge * crossings.along_stride, 0,
                                 heights.last_index - crossings.along_stride);
    const float before = heights.values[index];
    const float after = heights.values[index + crossings.along_stride];
    const float ground = before + (after - before) * (along - static_cast<float>(edge));
    if (crossings.start_y + travelled * crossings.y_per_line < ground) return false;
  }
  return true;
}

bool above_ceilings(const Survey& survey) {
  for (int sample = 0; sample < survey.samples; ++sample) {
    const Vec3 point = survey.first + survey.step * static_cast<float>(sample);
    if (point.y < survey.ceilings[static_cast<int>(point.z) * survey.columns + static_cast<int>(point.x)])
      return false;
  }
  return true;
}

}  // namespace

RayKernels scalar_kernels() { return {occlude, above_ground, above_ceilings, "scalar"}; }

}  // namespace holmgang
