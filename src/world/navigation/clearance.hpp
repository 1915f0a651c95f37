#pragma once

#include <cstdint>
#include <vector>

#include "holmgang/world/grid.hpp"
#include "holmgang/world/map.hpp"

namespace holmgang {

/// Where a point is at least `margin` from every object, and from all ground that is not walkable.
class Clearance {
 public:
  /// It will be asked about each of `tiles`, with `border` metres around it.
  Clearance(const Map& map, float margin, const Grid& tiles, float border);

  /// For each of the `cells` that cover a tile: 1 if its centre is clear, else 0.
  std::vector<std::uint8_t> open_cells(const Grid& cells, int tile) const;

 private:
  /// The terrain cells within the margin, along one axis.
  struct Span {
    int first, last;
    bool on_map;
  };
  Span span_at(float position, int axis) const;

  Grid terrain_;
  Vec2 size_;
  float margin_;
  std::vector<std::uint8_t> blocked_;               ///< By terrain cell.
  std::vector<std::vector<Footprint>> footprints_;  ///< By tile.
};

}  // namespace holmgang
