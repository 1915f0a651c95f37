#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/rays/first_object.hpp"
#include "world/rays/ground_rays.hpp"
#include "world/rays/kernels.hpp"

namespace holmgang {

/// Casts level rays from one eye. At its height most objects are circles, which leave about one object for
/// each ray's exact test. A batch of matches leaves little of a map in the cache, so the stages for objects
/// and for the ground take turns, and each prefetches for its next. Scratch memory; one per thread.
class FanBatch {
 public:
  void cast(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
            std::span<const Vec2> directions, std::vector<std::optional<RayHit>>& hits);

 private:
  struct Meeting {
    int ray, object;
  };

  void gather(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
              std::span<const Vec2> directions);
  void skim(const GroundRays& ground, const RayKernels& kernels, const Eye& eye,
            std::span<const Vec2> directions);
  void find_objects(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
                    std::span<const Vec2> directions);
  void find_ground(const GroundRays& ground, const RayKernels& kernels,
                   std::span<std::optional<RayHit>> hits);
  void meet(const ObjectIndex& objects, int entry, int ray);
  void add_entrance(const Solid& solid, Meeting meeting);

  std::vector<ObjectIndex::Run> runs_;
  Nearby circles_;
  std::vector<float> cores_;  ///< By circle.
  std::vector<Candidate> candidates_;
  std::vector<Entrances> entrances_;
  std::vector<Meeting> meetings_;  ///< For each lane of `entrances_` that is in use.
  std::vector<FirstObject> firsts_;
  std::vector<Vec3> ends_;
  LevelRays rays_;
  LevelRays low_rays_;  ///< Those that come near the ground before any object.
  std::vector<int> low_indices_;
};

}  // namespace holmgang
