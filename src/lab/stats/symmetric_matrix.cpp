#include "lab/stats/symmetric_matrix.hpp"

namespace holmgang::lab {
namespace {

Tile transposed(const Tile& tile) {
  Tile result;
  for (int row = 0; row < Tile::side; ++row) {
    for (int column = 0; column < Tile::side; ++column) result.rows[row][column] = tile.rows[column][row];
  }
  return result;
}

/// Makes minus the inverse of the first `side` rows and columns, from their lower triangle.
bool sweep(Tile& tile, std::size_t side) {
  auto& rows = tile.rows;
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < row; ++column) rows[column][row] = rows[row][column];
  }
  for (std::size_t k = 0; k < side; ++k) {
    const auto pivot_row = rows[k];
    const double pivot = pivot_row[k];
    if (!(pivot > 0)) return false;
    for (std::size_t row = 0; row < side; ++row) {
      if (row == k) continue;
      const double factor = pivot_row[row] / pivot;
      for (std::size_t column = 0; column < side; ++column) rows[row][column] -= factor * pivot_row[column];
      rows[row][k] = rows[k][row] = factor;
    }
    rows[k][k] = -1 / pivot;
  }
  return true;
}

}  // namespace

SymmetricMatrix::SymmetricMatrix(std::size_t side)
    : side_(side),
      tiles_across_((side + Tile::side - 1) / Tile::side),
      tiles_(tile_number(tiles_across_, 0)) {}

void SymmetricMatrix::read_row(std::size_t row, std::size_t column, std::span<double> cells) const {
  const std::size_t tile_row = row / Tile::side, own = row % Tile::side;
  while (!cells.empty()) {
    const std::size_t tile_column = column / Tile::side, first = column % Tile::side;
    const std::size_t count = std::min(cells.size(), Tile::side - first);
    const auto& rows =
        tiles_[tile_number(std::max(tile_row, tile_column), std::min(tile_row, tile_column))].rows;
    if (tile_row > tile_column) {
      std::copy_n(&rows[own][first], count, cells.begin());
    } else if (tile_row < tile_column) {
      for (std::size_t i = 0; i < count; ++i) cells[i] = rows[first + i][own];
    } else {
      for (std::size_t i = 0; i < count; ++i) cells[i] = at(row, column + i);
    }
    cells = cells.subspan(count);
    column += count;
  }
}

/// The sweep operator, a tile at a time. It is Gauss-Jordan elimination that keeps the symmetry, and so does
/// half the work. Sweeping every pivot leaves minus the inverse.
bool SymmetricMatrix::invert() {
  std::vector<Tile> pivot_row(tiles_across_);
  for (std::size_t k = 0; k < tiles_across_; ++k) {
    Tile& pivot = tiles_[tile_number(k, k)];
    if (!sweep(pivot, std::min<std::size_t>(Tile::side, side_ - k * Tile::side))) return false;
    for (std::size_t row = 0; row < tiles_across_; ++row) {
      if (row == k) continue;
      Tile& crossing = tiles_[tile_number(std::max(row, k), std::min(row, k))];
      pivot_row[row] = row < k ? crossing : transposed(crossing);
      Tile factors;
      subtract_product(factors, pivot, pivot_row[row]);
      for (std::size_t column = 0; column <= row; ++column) {
        if (column != k) subtract_product(tiles_[tile_number(row, column)], factors, pivot_row[column]);
      }
      crossing = row < k ? factors : transposed(factors);
    }
  }
  for (Tile& tile : tiles_) {
    for (auto& row : tile.rows) {
      for (double& cell : row) cell = -cell;
    }
  }
  return true;
}

}  // namespace holmgang::lab
