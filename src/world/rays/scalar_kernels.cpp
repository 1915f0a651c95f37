#include "world/rays/kernels.hpp"

namespace holmgang {
namespace {

void occlude(const RayBundle& rays, Vec3 eye, const Occlusion* occlusions, int count) {
  for (const Occlusion* occlusion = occlusions; occlusion != occlusions + count; ++occlusion) {
    const SolidFromEye solid(*occlusion->solid, eye);
    for (int i = occlusion->first; i < occlusion->last; ++i) {
      if (rays.reach[i] < occlusion->nearest || rays.target[i] == occlusion->object) continue;
      if (rays.slope[i] < occlusion->least_slope || rays.slope[i] > occlusion->greatest_slope) continue;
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
