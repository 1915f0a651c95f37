#include "world/rays/ground_slabs.hpp"

#include <glm/common.hpp>

namespace holmgang {

GroundSlabs::Slab GroundSlabs::slab_over(const Terrain& terrain, glm::ivec2 low, glm::ivec2 high) {
  const auto height = [&](int column, int row) { return terrain.heights[terrain.vertex(column, row)]; };
  Vec2 rise{};
  for (int row = low.y; row <= high.y; ++row) rise.x += height(high.x, row) - height(low.x, row);
  for (int column = low.x; column <= high.x; ++column)
    rise.y += height(column, high.y) - height(column, low.y);
  const Vec2 cells = high - low;
  const Vec2 slope = rise / (cells * (Vec2(cells.y, cells.x) + 1.F));

  float top = -HUGE_VALF;
  float bottom = HUGE_VALF;
  for (int row = low.y; row <= high.y; ++row) {
    for (int column = low.x; column <= high.x; ++column) {
      const float at_origin = height(column, row) - glm::dot(slope, Vec2(column, row));
      top = std::max(top, at_origin);
      bottom = std::min(bottom, at_origin);
    }
  }
  // Rounding grows with the terms that cancel.
  const float margin = 0.01F + 2e-6F * (std::abs(top) + glm::dot(glm::abs(slope), Vec2(high)));
  return {slope, top + margin, top - bottom + 2 * margin};
}

GroundSlabs::GroundSlabs(const Terrain& terrain)
    : columns_(((terrain.columns - 1) >> patch_bits) + 1), rows_(((terrain.rows - 1) >> patch_bits) + 1) {
  constexpr int patch = 1 << patch_bits;
  const glm::ivec2 cells(terrain.columns, terrain.rows);
  slabs_.reserve(static_cast<std::size_t>(columns_) * rows_);
  for (int row = 0; row < terrain.rows; row += patch) {
    for (int column = 0; column < terrain.columns; column += patch) {
      const glm::ivec2 corner(column, row);
      slabs_.push_back(
          slab_over(terrain, glm::max(corner - overlap, 0), glm::min(corner + patch + overlap, cells)));
    }
  }
}

}  // namespace holmgang
