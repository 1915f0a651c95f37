#pragma once

#include <optional>
#include <utility>

#include "holmgang/world/rays.hpp"

namespace holmgang {

/// The first of the objects that a segment enters, in whatever order they are found.
class FirstObject {
 public:
  float share() const { return share_; }

  void consider(int object, std::optional<float> share) {
    if (!share || (object_ != none && std::pair(*share, object) >= std::pair(share_, object_))) return;
    share_ = *share;
    object_ = object;
  }

  bool yields_to_ground_at(float share) const { return object_ == none || share <= share_; }

  /// In place, since copying a hit that was just made stalls the processor.
  void report(std::optional<RayHit>& hit) const {
    hit.emplace().share = share_;
    hit->object = object_;
    if (object_ == none) hit.reset();
  }

 private:
  static constexpr int none = -1;

  int object_ = none;
  float share_ = 1;
};

}  // namespace holmgang
