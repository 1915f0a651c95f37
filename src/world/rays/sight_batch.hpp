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
/// few that pass it, a vector at a time. Occluders come nearest first, and rays that are blocked or have
/// arrived are dropped on the way, so that the many far ones find few left. Scratch memory; one per thread.
class SightBatch {
 public:
  void look(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
            std::span<const Solid> others, std::vector<int>& seen);

 private:
  void gather(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
              std::span<const Solid> others);
  void sort_circles();
  void aim_rays(const Eye& eye);
  /// The ids of the rays that no solid blocks. Those of one object are neighbours.
  std::span<const std::int32_t> cast_rays(const RayKernels& kernels, const Eye& eye);

  std::vector<ObjectIndex::Run> runs_;
  std::vector<BoundedSolid> other_solids_;
  std::vector<Silhouette> other_silhouettes_;

  Nearby circles_;
  Bearings bearings_;
  std::vector<const Silhouette*> silhouettes_;  ///< By circle.

  std::vector<int> by_sector_;
  int targets_ = 0;  ///< The first so many of `by_sector_` are in the eye's sector.
  std::vector<Occluder> by_ring_;
  std::array<int, ring_count + 1> ring_ends_{};

  RayBundle rays_;
  std::vector<std::int32_t> arrived_;
};

}  // namespace holmgang
