#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/rays/first_object.hpp"
#include "world/rays/kernels.hpp"
#include "world/rays/solid_from_eye.hpp"

namespace holmgang {

/// Casts level rays from one eye. The objects at its height are gathered once, and the points at which the
/// rays enter them are found together. Scratch memory; one per thread.
class FanBatch {
 public:
  void cast(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
            std::span<const Vec2> directions, std::vector<std::optional<RayHit>>& hits);

 private:
  struct Meeting {
    int ray;
    const ObjectIndex::Entry* entry;
  };

  void follow(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye, int ray, Vec2 direction);
  void add_entrance(const SolidFromEye& seen, const SolidFromEye::Passage& passage,
                    SolidFromEye::Bracket bracket, Meeting meeting);

  std::vector<ObjectIndex::Run> runs_;
  Nearby circles_;
  std::vector<std::int32_t> met_;
  std::vector<Entrances> entrances_;
  std::vector<Meeting> meetings_;  ///< For each lane of `entrances_` that is in use.
  std::vector<FirstObject> firsts_;
};

}  // namespace holmgang
