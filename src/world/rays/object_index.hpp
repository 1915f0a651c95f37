#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "holmgang/world/rays.hpp"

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

  /// Calls `visit(run)` for runs that hold every object that a segment may touch, from its start onwards.
  /// Each call returns the share of the way that still matters, or less than zero to stop.
  void for_runs_along(Vec2 from, Vec2 span, const auto& visit) const {
    const bool level = std::abs(span.y) < 1e-3F;
    const float per_metre = level ? 0 : 1 / span.y;
    const int onwards = span.y < 0 ? -1 : 1;
    const float margin = static_cast<float>(onwards) * widest_;
    float limit = 1;
    const auto x_at = [&](float z) {
      return from.x + span.x * std::min(std::max(z * per_metre, 0.F), limit);
    };
    for (int row = row_at(from.y - margin);
         limit >= 0 && (row_at(from.y + span.y * limit + margin) - row) * onwards >= 0; row += onwards) {
      const float top = static_cast<float>(row) * row_height - from.y;
      const float x0 = x_at(top - widest_);
      const float x1 = level ? from.x + span.x : x_at(top + row_height + widest_);
      limit = visit(run(row, std::min(x0, x1) - widest_, std::max(x0, x1) + widest_));
    }
  }

 private:
  // Tall rows make runs that fill a vector.
  static constexpr float row_height = 16, column_width = 2;

  static int cell_at(float cells, int count) {
    return static_cast<int>(std::min(std::max(cells, 0.F), static_cast<float>(count - 1)));
  }
  int row_at(float z) const { return cell_at(z / row_height, rows_); }
  int column_at(float x) const { return cell_at(x / column_width, columns_); }
  Run run(int row, float low_x, float high_x) const {
    return {cell_starts_[row * columns_ + column_at(low_x)],
            cell_starts_[row * columns_ + column_at(high_x) + 1]};
  }
  void add_outline(const Entry& entry);

  int columns_, rows_;
  std::vector<int> cell_starts_;
  std::vector<Entry> entries_;
  Outlines outlines_;
  std::vector<Silhouette> silhouettes_;
  std::vector<BoundedSolid> solids_;
  std::vector<Block> blocks_;
  float widest_ = 0;
};

}  // namespace holmgang
