#include "holmgang/ai/influence_map.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace holmgang::ai {

InfluenceMap::InfluenceMap(Vec2 size, float cell_size) : cell_size_(cell_size) {
  const auto cells_along = [&](float length) {
    const float cells = std::ceil(length / cell_size);
    if (cell_size > 0 && cells >= 1 && cells <= most_cells_across) return static_cast<int>(cells);
    throw std::invalid_argument("an influence map needs a positive cell size, and 1 to 1024 cells each way");
  };
  columns_ = cells_along(size.x);
  values_.resize(columns_ * cells_along(size.y));
}

InfluenceMap::Cell InfluenceMap::cell_at(Vec2 point) const {
  const auto index = [&](float along, int count) {
    // In this order, NaN gives 0.
    return static_cast<int>(std::max(0.F, std::min(along / cell_size_, static_cast<float>(count - 1))));
  };
  return {index(point.x, columns_), index(point.y, rows())};
}

float InfluenceMap::at(Vec2 point) const {
  if (rows() == 0) return 0;
  const Cell cell = cell_at(point);
  return values_[cell.row * columns_ + cell.column];
}

Vec2 InfluenceMap::peak() const {
  const auto best = static_cast<int>(std::ranges::max_element(values_) - values_.begin());
  return centre_of({best % columns_, best / columns_});
}

void InfluenceMap::stamp(Vec2 centre, float radius, float strength) {
  if (radius <= 0) return;
  for_each_near(centre, radius, [&](Vec2 point, float& value) {
    value += strength * (1 - glm::distance(point, centre) / radius);
  });
}

void InfluenceMap::add(const InfluenceMap& other, float weight) {
  if (other.cell_size_ != cell_size_ || other.columns_ != columns_ || other.values_.size() != values_.size())
    throw std::invalid_argument("only influence maps with the same cells can be added");
  for (std::size_t cell = 0; cell < values_.size(); ++cell) values_[cell] += weight * other.values_[cell];
}

void InfluenceMap::scale(float factor) {
  for (float& value : values_) value *= factor;
}

void InfluenceMap::spread(float share) {
  const std::vector<float> before = values_;
  const int last_row = rows() - 1;
  for (int row = 0; row <= last_row; ++row) {
    for (int column = 0; column < columns_; ++column) {
      // At an edge a cell stands in for its missing neighbour, so nothing leaves the map.
      const int cell = row * columns_ + column;
      const float beside =
          before[column > 0 ? cell - 1 : cell] + before[column < columns_ - 1 ? cell + 1 : cell];
      const float across =
          before[row > 0 ? cell - columns_ : cell] + before[row < last_row ? cell + columns_ : cell];
      values_[cell] += share * ((beside + across) / 4 - before[cell]);
    }
  }
}

void InfluenceMap::fields(Fields& f) {
  f("cell_size", cell_size_).unit("m");
  f("columns", columns_).range(1, most_cells_across);
  f("values", values_);
}

}  // namespace holmgang::ai
