#pragma once

#include <vector>

#include "holmgang/core/math.hpp"
#include "holmgang/core/random.hpp"

namespace holmgang {

/// A Voronoi diagram in a square, as a graph of cells and corners.
struct Voronoi {
  struct Cell {
    Vec2 centre{};
    std::vector<int> corners;  ///< In order around it.
    std::vector<int> neighbours;
    bool on_border = false;
  };
  struct Corner {
    Vec2 position{};
    std::vector<int> neighbours;
    std::vector<int> cells;
  };

  std::vector<Cell> cells;
  std::vector<Corner> corners;

  /// Random centres, evened out by two rounds of Lloyd relaxation.
  static Voronoi relaxed(float size, int cell_count, Random& random);

  /// The cell that holds a point, found by walking from `start`: quick when that is near.
  int cell_at(Vec2 point, int start) const;
};

}  // namespace holmgang
