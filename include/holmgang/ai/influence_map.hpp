#pragma once

#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang::ai {

/// A number for each square of the ground, such as how likely an enemy is there. It starts at the origin and
/// has a field list, so an agent can keep it in its memory.
class InfluenceMap {
 public:
  static constexpr int most_cells_across = 1024;

  /// Has no cells, and is 0 everywhere.
  InfluenceMap() = default;
  /// Covers `size` with zeros. Throws std::invalid_argument unless that takes from 1 to `most_cells_across`
  /// cells each way.
  InfluenceMap(Vec2 size, float cell_size);

  int columns() const { return columns_; }
  int rows() const { return static_cast<int>(values_.size()) / columns_; }
  float cell_size() const { return cell_size_; }
  /// Row by row: x grows within a row, and z from row to row.
  const std::vector<float>& values() const { return values_; }

  /// The value of the cell that holds the point, or of the nearest cell.
  float at(Vec2 point) const;
  /// The centre of the cell with the greatest value; of equals, the first.
  Vec2 peak() const;

  /// Adds `strength` at `centre`, falling in a straight line to nothing at `radius`.
  void stamp(Vec2 centre, float radius, float strength);
  /// Throws std::invalid_argument if the other map has other cells.
  void add(const InfluenceMap& other, float weight = 1);
  /// Multiplies every cell. A factor below 1 makes old news fade.
  void scale(float factor);
  /// Each cell passes a quarter of this share, from 0 to 1, to each neighbour that it has. The sum is kept.
  void spread(float share);

  /// Calls `visit(cell's centre, value&)` for each cell whose centre is within `radius`, row by row.
  void for_each_near(Vec2 centre, float radius, const auto& visit) {
    if (rows() == 0) return;
    const Cell low = cell_at(centre - radius);
    const Cell high = cell_at(centre + radius);
    for (int row = low.row; row <= high.row; ++row) {
      for (int column = low.column; column <= high.column; ++column) {
        const Vec2 point = centre_of({column, row});
        if (length_squared(point - centre) <= radius * radius) visit(point, values_[row * columns_ + column]);
      }
    }
  }

  void fields(Fields& f);

 private:
  struct Cell {
    int column = 0, row = 0;
  };
  Cell cell_at(Vec2 point) const;
  Vec2 centre_of(Cell cell) const { return (Vec2(cell.column, cell.row) + 0.5F) * cell_size_; }

  float cell_size_ = 1;
  int columns_ = 1;
  std::vector<float> values_;
};

}  // namespace holmgang::ai
