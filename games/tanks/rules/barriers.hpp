#pragma once

#include <optional>
#include <vector>

#include "holmgang/world/grid.hpp"
#include "holmgang/world/map.hpp"

namespace holmgang::tanks {

/// All of a map that stops a tank: objects, the rims of water and cliffs, and the edge.
class Barriers {
 public:
  explicit Barriers(const Map& map);

  /// Where a tank that drives into `point` ends up, having slid along what it touches. None if it is wedged.
  std::optional<Vec2> settle(Vec2 point) const;

 private:
  Vec2 size_;
  Grid buckets_;
  std::vector<std::vector<Footprint>> nearby_;  ///< By bucket, all that a tank in it can touch.
};

}  // namespace holmgang::tanks
