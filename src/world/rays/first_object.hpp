#pragma once

#include <optional>
#include <utility>

#include "world/rays/ground_rays.hpp"
#include "world/rays/object_index.hpp"

namespace holmgang {

/// The first of the objects that a segment enters, in whatever order they are found.
class FirstObject {
 public:
  float share() const { return share_; }

  void consider(const ObjectIndex::Entry& entry, std::optional<float> share) {
    if (!share || (entry_ != nullptr && std::pair(*share, entry.object) >= std::pair(share_, entry_->object)))
      return;
    share_ = *share;
    entry_ = &entry;
  }

  std::optional<RayHit> unless_ground(const GroundRays& ground, Vec3 from, Vec3 to) const {
    const std::optional<float> buried = ground.entry(from, to, share_);
    if (buried && (entry_ == nullptr || *buried <= share_)) return RayHit{*buried, std::nullopt};
    if (entry_ == nullptr) return std::nullopt;
    return RayHit{share_, entry_->object};
  }

 private:
  const ObjectIndex::Entry* entry_ = nullptr;
  float share_ = 1;
};

}  // namespace holmgang
