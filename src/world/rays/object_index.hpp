#pragma once

#include <array>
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
  bool upright;

  /// `centre` is where the cylinder stands.
  BoundedSolid(const Solid& shape, Vec2 centre);

  /// Whether the segment has any part at the cylinder's heights.
  bool in_band(Vec3 from, Vec3 to) const {
    return low <= std::max(from.y, to.y) && high >= std::min(from.y, to.y);
  }
};

/// What sight needs of an object, or of another solid in the way, before it turns to the exact test.
struct Silhouette {
  static constexpr int most_solids = 3, most_points = 2;

  /// Of each solid's cylinder. The radius is negative where there is no solid.
  std::array<float, most_solids> radii{-1, -1, -1}, lows{}, highs{};
  std::array<float, most_points> point_heights{};  ///< Sight points are straight above an object's position.
  float widest = 0;
  int solid_count = 0, point_count = 0;
  int object = -1;
  const BoundedSolid* solids = nullptr;

  /// The solids must outlive it.
  explicit Silhouette(std::span<const BoundedSolid> parts);
};

/// A map's objects, sorted by the grid cell of their position so that a row of cells is one run of memory.
class ObjectIndex {
 public:
  struct Entry {
    Vec2 centre{};
    float radius = 0;  ///< On the ground plane, around all its solids.
    int object = 0;
    int first_solid = 0, solid_count = 0;
    int block = -1;
  };

  /// Entries seen from the side, as padded columns: a stem up to the waist, and the whole circle from there
  /// to the top.
  struct Outlines {
    std::vector<float> x, z, stem, whole, waist, top;
  };
  /// Entries that follow one another.
  struct Run {
    int first, after;
  };

  explicit ObjectIndex(const Map& map);
  ObjectIndex(const ObjectIndex&) = delete;
  ObjectIndex& operator=(const ObjectIndex&) = delete;

  const Entry& entry(int index) const { return entries_[index]; }
  const Silhouette& silhouette(int index) const { return silhouettes_[index]; }
  const Outlines& outlines() const { return outlines_; }
  bool has_walls() const { return !blocks_.empty(); }

  std::span<const BoundedSolid> solids(const Entry& entry) const {
    return std::span(solids_).subspan(entry.first_solid, entry.solid_count);
  }

  /// Where the segment enters the object's block, if it has one.
  std::optional<float> block_entry(const Entry& entry, Vec3 from, Vec3 to) const {
    return entry.block < 0 ? std::nullopt : blocks_[entry.block].entry(from, to);
  }

  /// Replaces `runs` with ones that hold every object that may reach into the eye's sector.
  void runs_near(const Eye& eye, std::vector<Run>& runs) const;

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

  /// Calls `visit(entry)` for each object that the segment may touch, roughly from the start onwards. Each
  /// call returns the share of the way that still matters.
  void march(Vec3 start, Vec3 end, const auto& visit) const {
    const Vec2 from = on_ground(start);
    const Vec2 span = on_ground(end - start);
    const float low = std::min(start.y, end.y);
    const float squared = length_squared(span);
    const float inverse = squared > 1e-12F ? 1 / squared : 0;
    const bool level = std::abs(span.y) < 1e-3F;
    const float per_metre = level ? 0 : 1 / span.y;
    const int onwards = span.y < 0 ? -1 : 1;
    const float margin = static_cast<float>(onwards) * widest_;
    float limit = 1;
    int last_row = grid_.row_at(from.y + span.y + margin);
    for (int row = grid_.row_at(from.y - margin); (last_row - row) * onwards >= 0; row += onwards) {
      const float top = static_cast<float>(row) * grid_.cell_size - from.y;
      const float x0 = from.x + span.x * clamped((top - widest_) * per_metre, limit);
      const float x1 =
          from.x + span.x * (level ? limit : clamped((top + grid_.cell_size + widest_) * per_metre, limit));
      const auto [first, after] = indices(row, std::min(x0, x1) - widest_, std::max(x0, x1) + widest_);
      const int step = span.x < 0 ? -1 : 1;
      for (int left = after - first, i = step < 0 ? after - 1 : first; left > 0; --left, i += step) {
        const Vec2 offset = Vec2(outlines_.x[i], outlines_.z[i]) - from;
        const float miss = length_squared(offset - span * clamped(glm::dot(offset, span) * inverse, limit));
        // Nearly all fail the first test, so the processor guesses it well.
        if (miss > outlines_.whole[i] * outlines_.whole[i] || low > outlines_.top[i]) continue;
        limit = visit(entries_[i]);
        last_row = grid_.row_at(from.y + span.y * limit + margin);
      }
    }
  }

 private:
  static float clamped(float share, float limit) { return std::min(std::max(share, 0.F), limit); }
  void add_outline(const Entry& entry);

  Run indices(int row, float low_x, float high_x) const {
    return {cell_starts_[grid_.index(grid_.column_at(low_x), row)],
            cell_starts_[grid_.index(grid_.column_at(high_x), row) + 1]};
  }
  std::span<const Entry> run(int row, float low_x, float high_x) const {
    const auto [first, after] = indices(row, low_x, high_x);
    return {entries_.data() + first, entries_.data() + after};
  }

  Grid grid_;
  std::vector<int> cell_starts_;
  std::vector<Entry> entries_;
  Outlines outlines_;
  std::vector<Silhouette> silhouettes_;
  std::vector<BoundedSolid> solids_;
  std::vector<Block> blocks_;
  float widest_ = 0;
};

}  // namespace holmgang
