#pragma once

#include <span>
#include <vector>

#include "holmgang/world/rays.hpp"
#include "world/grid.hpp"

namespace holmgang {

/// A solid and an upright cylinder around it, with a margin so that culling never drops a ray that the exact
/// test would block.
struct BoundedSolid {
  Solid solid;
  float radius, low, high;

  /// `centre` is where the cylinder stands.
  BoundedSolid(const Solid& shape, Vec2 centre);
};

/// A map's objects, sorted by the grid cell of their position so that a row of cells is one run of memory.
class ObjectIndex {
 public:
  struct Entry {
    Vec2 centre{};
    float radius = 0;  ///< On the ground plane, around all its solids.
    int object = 0;
    int first_solid = 0, solid_count = 0;
    int first_point = 0, point_count = 0;
    int block = -1;
  };

  explicit ObjectIndex(const Map& map);

  std::span<const BoundedSolid> solids(const Entry& entry) const {
    return std::span(solids_).subspan(entry.first_solid, entry.solid_count);
  }
  std::span<const Vec3> sight_points(const Entry& entry) const {
    return std::span(points_).subspan(entry.first_point, entry.point_count);
  }

  /// Where the segment enters the object's block, if it has one.
  std::optional<float> block_entry(const Entry& entry, Vec3 from, Vec3 to) const {
    return entry.block < 0 ? std::nullopt : blocks_[entry.block].entry(from, to);
  }

  /// Calls `visit(entry)` for each object that may reach into the eye's sector.
  void for_each_near(const Eye& eye, const auto& visit) const {
    const auto [low, high] = eye.bounds();
    for (int row = grid_.row_at(low.y - widest_), last = grid_.row_at(high.y + widest_); row <= last; ++row) {
      for (const Entry& entry : run(row, low.x - widest_, high.x + widest_)) {
        if (eye.may_touch(entry.centre, entry.radius)) visit(entry);
      }
    }
  }

  /// Whether `test(entry)` holds for any object whose circle the segment touches. Stops at the first.
  bool any_along(Vec2 from, Vec2 to, const auto& test) const {
    if (from.y > to.y) std::swap(from, to);
    const Vec2 span = to - from;
    const float squared = length_squared(span);
    const float inverse = squared > 1e-12F ? 1 / squared : 0;
    const bool level = span.y < 1e-3F;
    const float slope = level ? 0 : span.x / span.y;
    for (int row = grid_.row_at(from.y - widest_), last = grid_.row_at(to.y + widest_); row <= last; ++row) {
      const float top = static_cast<float>(row) * grid_.cell_size - from.y;
      const float x0 = from.x + slope * std::clamp(top - widest_, 0.F, span.y);
      const float x1 =
          level ? to.x : from.x + slope * std::clamp(top + grid_.cell_size + widest_, 0.F, span.y);
      for (const Entry& entry : run(row, std::min(x0, x1) - widest_, std::max(x0, x1) + widest_)) {
        const Vec2 offset = entry.centre - from;
        const Vec2 miss = offset - span * std::min(std::max(glm::dot(offset, span) * inverse, 0.F), 1.F);
        if (length_squared(miss) <= entry.radius * entry.radius && test(entry)) return true;
      }
    }
    return false;
  }

  /// Calls `visit(entry, squared distance from its centre to the segment)` for each object whose circle the
  /// segment touches, roughly from the start onwards. Each call returns the share of the way that still
  /// matters.
  void march(Vec2 from, Vec2 to, const auto& visit) const {
    const Vec2 span = to - from;
    const float squared = length_squared(span);
    const float inverse = squared > 1e-12F ? 1 / squared : 0;
    const bool level = std::abs(span.y) < 1e-3F;
    const float per_metre = level ? 0 : 1 / span.y;
    const int onwards = span.y < 0 ? -1 : 1;
    const float margin = static_cast<float>(onwards) * widest_;
    float limit = 1;
    for (int row = grid_.row_at(from.y - margin);
         (grid_.row_at(from.y + span.y * limit + margin) - row) * onwards >= 0; row += onwards) {
      const float top = static_cast<float>(row) * grid_.cell_size - from.y;
      const float x0 = from.x + span.x * std::clamp((top - widest_) * per_metre, 0.F, limit);
      const float x1 =
          from.x +
          span.x * (level ? limit : std::clamp((top + grid_.cell_size + widest_) * per_metre, 0.F, limit));
      const std::span<const Entry> entries = run(row, std::min(x0, x1) - widest_, std::max(x0, x1) + widest_);
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = entries[span.x < 0 ? entries.size() - 1 - i : i];
        const Vec2 offset = entry.centre - from;
        // Most are far from the whole line, which is the cheaper test.
        const float aside = cross(offset, span);
        if (aside * aside * inverse > entry.radius * entry.radius) continue;
        const float miss =
            length_squared(offset - span * std::clamp(glm::dot(offset, span) * inverse, 0.F, limit));
        if (miss <= entry.radius * entry.radius) limit = visit(entry, miss);
      }
    }
  }

 private:
  std::span<const Entry> run(int row, float low_x, float high_x) const {
    return {entries_.data() + cell_starts_[grid_.index(grid_.column_at(low_x), row)],
            entries_.data() + cell_starts_[grid_.index(grid_.column_at(high_x), row) + 1]};
  }

  Grid grid_;
  std::vector<int> cell_starts_;
  std::vector<Entry> entries_;
  std::vector<BoundedSolid> solids_;
  std::vector<Block> blocks_;
  std::vector<Vec3> points_;
  float widest_ = 0;
};

}  // namespace holmgang
