#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "lab/stats/matrix_kernels.hpp"

namespace holmgang::lab {

/// It holds only the tiles on and below the diagonal, and starts as zeros.
class SymmetricMatrix {
 public:
  explicit SymmetricMatrix(std::size_t side);

  double& at(std::size_t a, std::size_t b) {
    const std::size_t row = std::max(a, b), column = std::min(a, b);
    return tiles_[tile_number(row / Tile::side, column / Tile::side)]
        .rows[row % Tile::side][column % Tile::side];
  }
  double at(std::size_t a, std::size_t b) const { return const_cast<SymmetricMatrix&>(*this).at(a, b); }

  /// Fills `cells` from a row, beginning at a column.
  void read_row(std::size_t row, std::size_t column, std::span<double> cells) const;

  /// In place. False, and the content is lost, unless the matrix is positive definite.
  bool invert();

 private:
  static std::size_t tile_number(std::size_t row, std::size_t column) { return row * (row + 1) / 2 + column; }

  std::size_t side_;
  std::size_t tiles_across_;
  std::vector<Tile> tiles_;
};

}  // namespace holmgang::lab
