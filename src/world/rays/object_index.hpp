#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <variant>
#include <vector>

#include "holmgang/world/rays.hpp"
#include "world/prefetch.hpp"

namespace holmgang {

inline constexpr float culling_margin = 0.01F;

/// A solid and an upright cylinder around it, with a margin so that culling never drops a ray that the exact
/// test would block.
struct BoundedSolid {
  Solid solid;
  float radius, low, high;
  bool upright;

  /// `centre` is where the cylinder stands.
  BoundedSolid(const Solid& shape, Vec2 centre);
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

/// The solids that stand upright on an object's centre, as columns. It fits one cache line, and is all that a
/// ray needs of a tree or bush.
struct alignas(64) Profile {
  using Column = std::array<float, Silhouette::most_solids>;
  static constexpr float absent = 1e9F;
  static constexpr int upright = -1;

  Column a{}, b{}, c{}, length{}, base{absent, absent, absent};
  int other_shape =
      upright;  ///< The index of a log's solid or a wall's block, which take the columns' place.
};

/// A map's objects, sorted by the grid cell of their position so that a row of cells is one run of memory.
/// An entry is an index in that order.
class ObjectIndex {
 public:
  /// Entries seen from the side, as padded columns: a stem from the bottom to the waist, and the whole circle
  /// from there to the top.
  struct Outlines {
    std::vector<float> x, z, stem, whole, bottom, waist, top;
  };
  /// Entries that follow one another.
  struct Run {
    int first, after;
  };

  explicit ObjectIndex(const Map& map);
  ObjectIndex(const ObjectIndex&) = delete;
  ObjectIndex& operator=(const ObjectIndex&) = delete;

  /// The index in the map.
  int object(int entry) const { return objects_[entry]; }
  const Silhouette& silhouette(int entry) const { return silhouettes_[entry]; }
  const std::vector<Profile>& profiles() const { return profiles_; }
  void prefetch_object(int entry) const {
    prefetch(&profiles_[entry]);
    prefetch(&objects_[entry]);
  }
  const Outlines& outlines() const { return outlines_; }
  bool has_walls() const { return has_walls_; }

  /// Calls `test(solid)` for those of the object's solids that may be at the segment's heights, until that
  /// holds for one.
  bool any_solid(int entry, Vec3 from, Vec3 to, const auto& test) const {
    const auto& [a, b, c, length, base, other_shape] = profiles_[entry];
    if (other_shape != Profile::upright) {
      const Solid* solid = std::get_if<Solid>(&other_shapes_[other_shape]);
      return solid != nullptr && test(*solid);
    }
    const float low = std::min(from.y, to.y) - culling_margin;
    const float high = std::max(from.y, to.y) + culling_margin;
    unsigned in_band = 0;
    for (int part = 0; part < Silhouette::most_solids; ++part)
      in_band |= (std::max(base[part], low) <= std::min(base[part] + length[part], high) ? 1U : 0U) << part;
    for (; in_band != 0; in_band &= in_band - 1) {
      const int part = std::countr_zero(in_band);
      const Vec3 foot(outlines_.x[entry], base[part], outlines_.z[entry]);
      if (test(Solid{.base = foot, .length = length[part], .a = a[part], .b = b[part], .c = c[part]}))
        return true;
    }
    return false;
  }

  /// Where the segment enters the object's block, if it has one.
  std::optional<float> block_entry(int entry, Vec3 from, Vec3 to) const {
    if (!has_walls_ || profiles_[entry].other_shape == Profile::upright) return std::nullopt;
    const Block* block = std::get_if<Block>(&other_shapes_[profiles_[entry].other_shape]);
    return block == nullptr ? std::nullopt : block->entry(from, to);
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
  void add(const Object& object, int index);
  void add_outline(Vec2 centre, float radius, std::span<const BoundedSolid> solids);
  Profile profile_of(const Object& object, std::span<const BoundedSolid> solids);

  int columns_, rows_;
  std::vector<int> cell_starts_;
  std::vector<int> objects_;
  Outlines outlines_;
  std::vector<Silhouette> silhouettes_;
  std::vector<Profile> profiles_;
  std::vector<BoundedSolid> solids_;
  std::vector<std::variant<Solid, Block>> other_shapes_;
  bool has_walls_ = false;
  float widest_ = 0;
};

}  // namespace holmgang
