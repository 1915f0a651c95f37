#pragma once

#include <vector>

#include "holmgang/world/terrain.hpp"

namespace holmgang {

enum class Touching : std::uint8_t { by_sides, by_corners_too };

/// Calls `visit(cells)` for each connected region of the cells that pass `belongs`.
void for_regions(const Terrain& terrain, Touching touching, const auto& belongs, const auto& visit) {
  std::vector<bool> seen(terrain.water.size());
  std::vector<int> cells;
  const auto reach = [&](int column, int row) {
    if (column < 0 || row < 0 || column >= terrain.columns || row >= terrain.rows) return;
    const int cell = terrain.cell(column, row);
    if (!seen[cell] && belongs(cell)) cells.push_back(cell);
    seen[cell] = true;
  };
  for (int start = 0; start < std::ssize(seen); ++start) {
    cells.clear();
    reach(start % terrain.columns, start / terrain.columns);
    for (std::size_t done = 0; done < cells.size();) {
      const int cell = cells[done++];
      for (int way = 0; way < 9; ++way) {
        if (way % 2 == 1 || touching == Touching::by_corners_too)
          reach(cell % terrain.columns + way % 3 - 1, cell / terrain.columns + way / 3 - 1);
      }
    }
    if (!cells.empty()) visit(cells);
  }
}

}  // namespace holmgang
