#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "holmgang/core/math.hpp"

namespace holmgang {

/// Lowers each value of a grid until it is at most `step` for each cell of distance above any other. With
/// zeros at some cells and large values elsewhere, that gives the distance to the nearest zero, roughly.
inline void chamfer(std::vector<float>& values, int columns, float step) {
  const int count = static_cast<int>(values.size());
  const int rows = count / columns;
  for (const int way : {1, -1}) {
    for (int cell = way > 0 ? 0 : count - 1; cell >= 0 && cell < count; cell += way) {
      for (const auto& [dx, dz] : {std::pair(-1, 0), {-1, -1}, {0, -1}, {1, -1}}) {
        const int column = cell % columns + dx * way;
        const int row = cell / columns + dz * way;
        if (column < 0 || row < 0 || column >= columns || row >= rows) continue;
        values[cell] =
            std::min(values[cell], values[row * columns + column] + glm::length(Vec2(dx, dz)) * step);
      }
    }
  }
}

}  // namespace holmgang
