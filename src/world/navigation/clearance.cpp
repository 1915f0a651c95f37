#include "world/navigation/clearance.hpp"

namespace holmgang {

Clearance::Clearance(const Map& map, float margin, const Grid& tiles, float border)
    : terrain_(Grid::of(map.terrain())),
      size_(map.terrain().size()),
      margin_(margin),
      blocked_(terrain_.count()),
      footprints_(tiles.count()) {
  for (int cell = 0; cell < std::ssize(blocked_); ++cell)
    blocked_[cell] = map.terrain().walkable(cell) ? 0 : 1;
  for (const Object& object : map.objects()) {
    const Footprint footprint = object.footprint();
    tiles.for_cells_near(footprint, margin + border, [&](int column, int row) {
      footprints_[tiles.index(column, row)].push_back(footprint);
    });
  }
}

std::vector<std::uint8_t> Clearance::open_cells(const Grid& cells, int tile) const {
  std::vector<Span> columns(cells.columns);
  for (int column = 0; column < cells.columns; ++column)
    columns[column] = span_at(cells.centre(column, 0).x, 0);
  const int west = columns.front().first;
  const int east = columns.back().last;

  std::vector<std::uint8_t> open(cells.count());
  // By terrain column from `west`: the blocked cells that lie before it, in the rows of one span.
  std::vector<int> blocked_before(east - west + 2);
  for (int row = 0; row < cells.rows; ++row) {
    const Span rows = span_at(cells.centre(0, row).y, 1);
    if (!rows.on_map) continue;
    int blocked = 0;
    for (int x = west; x <= east; ++x) {
      for (int z = rows.first; z <= rows.last; ++z) blocked += blocked_[terrain_.index(x, z)];
      blocked_before[x - west + 1] = blocked;
    }
    std::ranges::transform(columns, open.begin() + cells.index(0, row), [&](const Span& span) {
      return span.on_map && blocked_before[span.last - west + 1] == blocked_before[span.first - west];
    });
  }
  for (const Footprint& footprint : footprints_[tile])
    cells.for_cells_under(footprint, margin_, [&](int cell) { open[cell] = 0; });
  return open;
}

Clearance::Span Clearance::span_at(float position, int axis) const {
  const auto cell_at = [&](float at) { return axis == 0 ? terrain_.column_at(at) : terrain_.row_at(at); };
  return {cell_at(position - margin_), cell_at(position + margin_),
          position >= margin_ && position <= size_[axis] - margin_};
}

}  // namespace holmgang
