#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "holmgang/world/object.hpp"

namespace holmgang {

/// Square cells that start at `origin`.
struct Grid {
  Vec2 origin{};
  float cell_size = 1;
  int columns = 0, rows = 0;

  /// Enough cells for a rectangle that starts at (0, 0).
  static Grid over(Vec2 size, float cell_size) {
    return {{},
            cell_size,
            static_cast<int>(std::ceil(size.x / cell_size)),
            static_cast<int>(std::ceil(size.y / cell_size))};
  }
  static Grid of(const Terrain& terrain) { return {{}, terrain.cell_size, terrain.columns, terrain.rows}; }

  std::size_t count() const { return static_cast<std::size_t>(columns) * rows; }
  int index(int column, int row) const { return row * columns + column; }
  Vec2 centre(int column, int row) const { return origin + (Vec2(column, row) + 0.5F) * cell_size; }

  // These give the nearest cell for a point outside.
  int column_at(float x) const { return clamped((x - origin.x) / cell_size, columns); }
  int row_at(float z) const { return clamped((z - origin.y) / cell_size, rows); }
  int index_at(Vec2 point) const { return index(column_at(point.x), row_at(point.y)); }

  /// Calls `visit(column, row)` for each cell that a rectangle touches.
  void for_cells(Vec2 low, Vec2 high, const auto& visit) const {
    const int first = column_at(low.x);
    const int last = column_at(high.x);
    for (int row = row_at(low.y), last_row = row_at(high.y); row <= last_row; ++row) {
      for (int column = first; column <= last; ++column) visit(column, row);
    }
  }

  /// The same for the rectangle around a footprint widened by `margin`.
  void for_cells_near(const Footprint& footprint, float margin, const auto& visit) const {
    const float reach = footprint.radius + margin;
    for_cells(glm::min(footprint.from, footprint.to) - reach, glm::max(footprint.from, footprint.to) + reach,
              visit);
  }

  /// Calls `visit(index)` for each cell whose centre is within `margin` of a footprint.
  void for_cells_under(const Footprint& footprint, float margin, const auto& visit) const {
    for_cells_near(footprint, margin, [&](int column, int row) {
      if (footprint.covers(centre(column, row), margin)) visit(index(column, row));
    });
  }

 private:
  static int clamped(float position, int count) {
    return static_cast<int>(std::clamp(position, 0.F, static_cast<float>(count - 1)));
  }
};

}  // namespace holmgang
