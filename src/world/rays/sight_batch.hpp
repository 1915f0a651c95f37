#pragma once

#include <array>
#include <span>
#include <vector>

#include "holmgang/world/rays.hpp"
#include "world/rays/kernels.hpp"
#include "world/rays/object_index.hpp"

namespace holmgang {

/// Finds the objects that one eye sees. Its rays are sorted by bearing, so that each occluder meets only the
/// short run of rays that pass it, eight at a time. Holds scratch memory only; one per thread.
class SightBatch {
 public:
  struct Scene {
    const Terrain& terrain;
    const ObjectIndex& objects;
    const RayKernels& kernels;
  };

  void look(const Scene& scene, const Eye& eye, std::span<const Solid> others, std::vector<int>& seen);

 private:
  static constexpr int buckets = 512;

  struct Target {
    const ObjectIndex::Entry* entry;
    int bucket;
    float distance;
  };

  void gather(const ObjectIndex& objects, const Eye& eye);
  void sort_rays(const ObjectIndex& objects, const Eye& eye);
  void add_occluder(const Eye& eye, Circle circle, int object, std::span<const Solid> solids);

  std::vector<const ObjectIndex::Entry*> nearby_;
  std::vector<Target> targets_;
  std::array<int, buckets + 1> bucket_starts_{};
  std::vector<float> x_, y_, z_, reach_;
  std::vector<std::int32_t> ray_targets_;
  std::vector<Vec3> ends_;
  std::vector<Occlusion> occlusions_;
};

}  // namespace holmgang
