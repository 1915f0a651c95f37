#pragma once

#include <optional>

#include "holmgang/world/terrain.hpp"
#include "world/rays/ground_slabs.hpp"

namespace holmgang {

/// Segments against a terrain's exact triangles.
class GroundRays {
 public:
  explicit GroundRays(const Terrain& terrain) : terrain_(terrain), slabs_(terrain) {}

  const Terrain& terrain() const { return terrain_; }
  const GroundSlabs& slabs() const { return slabs_; }

  /// Whether the segment stays above the ground.
  bool clear(Vec3 from, Vec3 to) const;
  /// The share of the way at which the segment first goes below the ground. It may overlook one past `limit`.
  std::optional<float> entry(Vec3 from, Vec3 to, float limit = 1) const;

 private:
  /// How much of a segment over the map surely stays above the ground, or nothing if all does.
  std::optional<float> surely_clear_share(Vec3 from, Vec3 to) const;

  const Terrain& terrain_;
  GroundSlabs slabs_;
};

}  // namespace holmgang
