#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <vector>

#include "holmgang/world/terrain.hpp"
#include "world/prefetch.hpp"

namespace holmgang {

/// Shares of the way along a segment.
struct Stretch {
  float first = 0, last = 1;
};

/// For each patch of a terrain, two parallel tilted planes with the ground between them. They follow slopes,
/// so they settle most of a segment without the exact test, even one at head height. x and z count cells.
class GroundSlabs {
 public:
  static constexpr int patch_bits = 2;
  /// A slab also holds for so many cells around its patch, and so for any stretch whose middle is on it.
  static constexpr int overlap = 3;
  static constexpr float longest = 2 * overlap - 0.1F;

  struct Slab {
    Vec2 slope;
    float top;  ///< Where the upper plane is at the origin.
    float thickness;
  };

  explicit GroundSlabs(const Terrain& terrain);

  /// By patch, row by row.
  const std::vector<Slab>& all() const { return slabs_; }
  int columns() const { return columns_; }

  /// Starts to bring those of a rectangle into the cache.
  void prefetch_within(Vec2 low, Vec2 high) const {
    const glm::ivec2 first = patch_at(low);
    const glm::ivec2 last = patch_at(high);
    for (int row = first.y; row <= last.y; ++row)
      prefetch(row * columns_ + first.x, row * columns_ + last.x, slabs_);
  }

  /// Calls `visit(stretch, buried)`, in order, for the stretches of a segment over the map that may be below
  /// the ground, until that returns true. `buried` says that the middle of one surely is.
  bool any_low_stretch(Vec3 from, Vec3 to, const auto& visit) const {
    const Vec3 span = to - from;
    const int stretches = static_cast<int>(std::max(std::abs(span.x), std::abs(span.z)) * (1 / longest)) + 1;
    const float share = 1 / static_cast<float>(stretches);
    const Vec3 half = span * (share / 2);
    const Slab* slabs = slabs_.data();
    const int columns = columns_;
    float halves = 1;
    for (int stretch = 0; stretch < stretches; ++stretch, halves += 2) {
      const Vec3 middle = from + half * halves;
      const Slab& slab = slabs[(static_cast<int>(middle.z) >> patch_bits) * columns +
                               (static_cast<int>(middle.x) >> patch_bits)];
      const float above = middle.y - slab.top - glm::dot(slab.slope, on_ground(middle));
      if (above >= std::abs(half.y - glm::dot(slab.slope, on_ground(half)))) continue;
      const float first = static_cast<float>(stretch) * share;
      if (visit(Stretch{first, stretch + 1 == stretches ? 1 : first + share}, above < -slab.thickness))
        return true;
    }
    return false;
  }

 private:
  static Slab slab_over(const Terrain& terrain, glm::ivec2 low, glm::ivec2 high);
  glm::ivec2 patch_at(Vec2 point) const {
    return glm::ivec2(glm::clamp(point / float{1 << patch_bits}, Vec2(0), Vec2(columns_ - 1, rows_ - 1)));
  }

  int columns_, rows_;
  std::vector<Slab> slabs_;
};

}  // namespace holmgang
