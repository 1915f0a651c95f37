#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "world/rays/ground_slabs.hpp"
#include "world/rays/object_index.hpp"

// The inner loops of casting rays. They read and write whole vectors, so every column has
// room for `most_lanes` more than it holds.
namespace holmgang {

/// Sixteen are no faster, since an occluder seldom meets more than eight rays.
inline constexpr int most_lanes = 8;

/// Columns only grow, since they are scratch memory.
void make_room(int count, auto&... columns) {
  ((std::ssize(columns) < count + most_lanes ? columns.resize(count + most_lanes) : void()), ...);
}

/// Circles on the ground plane, measured from an eye.
struct Nearby {
  std::vector<std::int32_t> entry;
  std::vector<float> x, z, radius;
  int count = 0;
};

/// Sectors split an eye's field of view, and rings its range.
inline constexpr int sector_count = 96;
inline constexpr int ring_count = 16;

/// Where each nearby circle lies.
struct Bearings {
  std::vector<std::int32_t> sector;  ///< Of its centre, or `sector_count` if the eye does not cover that.
  std::vector<std::int32_t> first_sector, last_sector;
  std::vector<std::int32_t> ring;  ///< Of its nearest point.
  std::vector<float> per_metre;    ///< One over the distance to its centre.
};

/// Rays from one eye to the sight points of nearby circles, in order of sector.
struct RayBundle {
  std::vector<float> x, y, z;    ///< The spans.
  std::vector<float> per_metre;  ///< One over the span's length on the ground plane, or 0 once it is blocked.
  std::vector<std::int32_t> id;  ///< Twice the index of the circle, and one more for its second point.
  std::vector<std::int32_t> sector;
  int count = 0;
};

struct Occluder {
  const Silhouette* silhouette;
  Vec2 offset;
  int circle;  ///< It does not block the rays that look for it.
  int first_sector, last_sector;
};

inline constexpr int rays_in_a_group = 16;

struct Candidate {
  int circle;
  unsigned rays;  ///< A bit for each ray of the group that meets it.
};

/// Level rays from one eye and solids that they may enter, one pair in each lane.
struct Entrances {
  using Lanes = std::array<float, most_lanes>;

  Lanes span_x, span_z;
  Lanes base_x, base_y, base_z, axis_x, axis_y, axis_z, length, a, b, c;
  Lanes share;  ///< What Solid::entry gives, or infinity.
};

/// Level rays from one point, to be tested against the ground.
struct LevelRays {
  static constexpr float unsettled = -1;

  Vec3 from{};
  std::vector<float> x, z;         ///< The spans.
  std::vector<float> first, last;  ///< Shares of the way, between which the ground may be met.
  std::vector<float> share;        ///< Where it is met, or infinity.
  int count = 0;
};

struct Segment {
  Vec3 from, span;
  float per_metre;  ///< One over its length on the ground plane.
};

struct RayKernels {
  /// A bit for each of `most_lanes` outlines from `first` on: whether the segment may touch it.
  unsigned (*touch)(const ObjectIndex::Outlines& outlines, int first, const Segment& segment);
  /// Finds the circles that may touch the eye's sector, as wide as they get between two heights.
  void (*gather)(const ObjectIndex::Outlines& outlines, std::span<const ObjectIndex::Run> runs,
                 const Eye& eye, float low, float high, Nearby& nearby);
  void (*locate)(const Nearby& nearby, const Eye& eye, Bearings& bearings);
  /// Marks the rays that the occluders block.
  void (*occlude)(RayBundle& rays, Vec3 eye, std::span<const Occluder> occluders);
  /// Drops the rays that are blocked, and those shorter than `reach`. Writes the ids of the latter, and
  /// returns how many.
  int (*retire)(RayBundle& rays, float reach, std::int32_t* arrived);
  /// Drops the circles that lie beside all the lines through the eye.
  void (*keep_in_line)(Nearby& nearby, std::span<const Vec2> directions);
  /// Narrows the circles to the objects' sections at a height. A level ray surely misses outside the radius,
  /// and surely hits inside the core.
  void (*slice)(const Profile* profiles, float height, Nearby& nearby, float* cores);
  /// For a group of rays from the eye, finds the circles that each meets before a circle's core stops it.
  /// Returns how many candidates it wrote.
  int (*shortlist)(const Nearby& nearby, const float* cores, std::span<const Vec2> directions, float range,
                   Candidate* candidates);
  void (*enter)(Vec3 eye, std::span<Entrances> entrances);
  /// Finds `first` and `last`. The former is infinite for a ray that surely stays above the ground. It
  /// prefetches for `land`.
  void (*skim)(const GroundSlabs& slabs, const Terrain& terrain, LevelRays& rays);
  /// Sets `share` as GroundRays::entry would with `last` as its limit, or to `unsettled`. The rays must be
  /// well within the map.
  void (*land)(const Terrain& terrain, LevelRays& rays);
  const char* name;
};

/// The same source, with no vector instructions.
RayKernels scalar_kernels();
/// For the widest instruction set that this processor has.
RayKernels vector_kernels();

}  // namespace holmgang
