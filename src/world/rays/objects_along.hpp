#pragma once

#include <algorithm>
#include <bit>

#include "world/rays/kernels.hpp"

namespace holmgang {

/// Calls `visit(entry)` for each object that a segment may touch, roughly from its start onwards. Each call
/// returns the share of the way that still matters, or less than zero to stop.
void for_objects_along(const ObjectIndex& objects, const RayKernels& kernels, Vec3 from, Vec3 to,
                       const auto& visit) {
  const Segment segment{from, to - from, 1 / std::max(ground_distance(from, to), 1e-6F)};
  const Vec2 direction = on_ground(segment.span) * segment.per_metre;
  const bool backwards = direction.x < 0;
  const ObjectIndex::Outlines& outlines = objects.outlines();
  float limit = 1;
  objects.for_runs_along(on_ground(from), on_ground(segment.span), [&](ObjectIndex::Run run) {
    for (int left = run.after - run.first; left > 0; left -= most_lanes) {
      const int count = std::min(left, most_lanes);
      const int first = backwards ? run.first + left - count : run.after - left;
      for (unsigned touched = kernels.touch(outlines, first, segment) & ((1U << count) - 1); touched != 0;) {
        const int lane = backwards ? 31 - std::countl_zero(touched) : std::countr_zero(touched);
        touched ^= 1U << lane;
        const int entry = first + lane;
        const Vec2 centre(outlines.x[entry], outlines.z[entry]);
        const float near_side = glm::dot(direction, centre - on_ground(from)) - outlines.whole[entry];
        if (near_side * segment.per_metre <= limit) limit = visit(entry);
        if (limit < 0) return limit;
      }
    }
    return limit;
  });
}

/// Whether `test(entry)` holds for any of those objects.
bool any_object_along(const ObjectIndex& objects, const RayKernels& kernels, Vec3 from, Vec3 to,
                      const auto& test) {
  bool found = false;
  for_objects_along(objects, kernels, from, to, [&](int entry) {
    found = test(entry);
    return found ? -1.F : 1.F;
  });
  return found;
}

}  // namespace holmgang
