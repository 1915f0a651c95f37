#pragma once

#include <array>
#include <span>
#include <vector>

#include "holmgang/world/rays.hpp"
#include "world/rays/ground_rays.hpp"
#include "world/rays/kernels.hpp"
#include "world/rays/object_index.hpp"

namespace holmgang {

/// Finds the objects that one eye sees. Its rays are sorted by bearing, so that each occluder meets only the
/// short run of rays that pass it, eight at a time. Occluders come nearest first, so that far ones find most
/// of their rays blocked already. Holds scratch memory only; one per thread.
class SightBatch {
 public:
  void look(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
            std::span<const Solid> others, std::vector<int>& seen);

 private:
  static constexpr int rings = 16;

  struct Nearby {
    const ObjectIndex::Entry* entry;
    float angle, distance;
    bool is_target;
  };

  void gather(const ObjectIndex& objects, const Eye& eye);
  void sort_rays(const ObjectIndex& objects, const Eye& eye);
  Occluders list_occluders(const ObjectIndex& objects, const Eye& eye, std::span<const Solid> others);

  std::vector<Nearby> gathered_, nearest_first_;
  std::array<std::int32_t, Sectors::count + 1> sector_starts_{};
  std::vector<float> x_, y_, z_, slopes_, reach_;
  std::vector<std::int32_t> targets_;
  std::vector<Vec3> ends_;
  std::vector<const Solid*> solids_;
  std::vector<std::int32_t> owners_;
  std::vector<float> angles_, distances_, radii_, lows_, highs_;
};

}  // namespace holmgang
