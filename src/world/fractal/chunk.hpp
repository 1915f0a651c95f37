#pragma once

#include <compare>

#include "holmgang/world/fractal.hpp"

// Endless terrain in pieces that are made alone, in any order, on any thread.
namespace holmgang {

/// Metres, and cells at full detail. A chunk has one vertex more each way, which it shares with its
/// neighbour.
inline constexpr int chunk_side = 240;
/// A level of detail keeps every so manyth vertex.
inline constexpr std::array detail_steps{1, 2, 4, 6, 8, 10, 12};

/// Chunk (0, 0) starts at the origin, and chunk (-1, 0) ends there.
struct ChunkPlace {
  std::int64_t x = 0, z = 0;

  static ChunkPlace around(double world_x, double world_z);
  /// From a point of the world to the nearest one of this chunk.
  double distance_from(double world_x, double world_z) const;
  auto operator<=>(const ChunkPlace&) const = default;  // NOLINT(modernize-use-nullptr): it misreads <=>
};

/// The mesh that all chunks of one level of detail share. Its rim keeps every vertex at every level, so a
/// chunk meets any neighbour without a crack, and need not be made again when that neighbour changes level.
struct ChunkGrid {
  std::vector<std::array<std::uint8_t, 2>> vertices;    ///< Metres along x and z from the chunk's corner.
  std::vector<std::array<std::uint16_t, 3>> triangles;  ///< Counter-clockwise from above.

  /// For one of `detail_steps`. At step 1 the triangles are those of a Terrain.
  static const ChunkGrid& of(int step);
};

/// The level of each vertex of `ChunkGrid::of(step)`.
std::vector<float> chunk_levels(const Landscape& landscape, ChunkPlace place, int step);

struct ChunkDetail {
  ChunkPlace place;
  int step = 1;
};

/// The chunks within `reach` metres of a viewer, nearest first, and coarser with distance.
std::vector<ChunkDetail> chunks_in_reach(double world_x, double world_z, double reach);

}  // namespace holmgang
