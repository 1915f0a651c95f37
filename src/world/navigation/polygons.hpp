#pragma once

#include <Recast.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace holmgang {

inline constexpr int cells_per_metre = 3;
inline constexpr float nav_cell = 1.F / cells_per_metre;
inline constexpr int body_height_cells = 2;
/// The area type of every polygon.
inline constexpr unsigned char open_ground = RC_WALKABLE_AREA;

/// Recast's ways to cut ground into regions. A watershed gives rounder ones, and takes far longer.
enum class Partition : std::uint8_t { watershed, monotone };

/// How a map is cut up. Stored matches depend on every number of those in use.
struct Tiling {
  int metres = 0;  ///< A tile's side.
  Partition partition = Partition::watershed;
  int border_cells = 3;       ///< How far beyond its tile Recast looks.
  bool bounding_tree = true;  ///< Detour finds a point among a few polygons as quickly without one.

  int cells_a_side() const { return metres * cells_per_metre + 2 * border_cells; }
};

using Polygons = std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)>;

/// Recast's polygons for one tile, in cells from its corner. `open` has a 1 for each walkable cell of the
/// tile and its border, row by row.
Polygons polygons_of(const std::vector<std::uint8_t>& open, const Tiling& tiling);

/// Throws unless a call of Recast or Detour succeeded.
void require_built(bool succeeded);

}  // namespace holmgang
