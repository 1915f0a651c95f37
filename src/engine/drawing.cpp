#include "holmgang/engine/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "holmgang/ai/influence_map.hpp"

namespace holmgang {
namespace {

void place(Fields& f, const char* name, Vec3& point) { f(name, point).required().range(-1e7, 1e7).unit("m"); }

}  // namespace

void DrawPoint::fields(Fields& f) {
  f.tag("draw", "point");
  place(f, "at", at);
  f("colour", colour);
}

void DrawLine::fields(Fields& f) {
  f.tag("draw", "line");
  place(f, "from", from);
  place(f, "to", to);
  f("colour", colour);
}

void DrawText::fields(Fields& f) {
  f.tag("draw", "text");
  place(f, "at", at);
  f("text", text).required();
  f("colour", colour);
}

void DrawGrid::fields(Fields& f) {
  f.tag("draw", "grid");
  f("corner", corner).required().range(-1e7, 1e7).unit("m").help("The one with the least x and z");
  f("cell_size", cell_size).required().range(0, 1e4).unit("m");
  f("columns", columns).required().range(1, most_cells_in_a_grid);
  f("shades", shades)
      .required()
      .range(0, darkest)
      .at_most(most_cells_in_a_grid)
      .help("Row by row along x, from 0 for clear to 9");
  f("colour", colour);
}

DrawGrid grid_of(const ai::InfluenceMap& map, float full, Ink colour) {
  int step = 1;
  const auto sampled = [&](int cells) { return (cells + step - 1) / step; };
  while (sampled(map.columns()) * sampled(map.rows()) > most_cells_in_a_grid) ++step;
  DrawGrid grid{.cell_size = map.cell_size() * static_cast<float>(step),
                .columns = sampled(map.columns()),
                .colour = colour};
  grid.shades.reserve(grid.columns * sampled(map.rows()));
  for (int row = 0; row < map.rows(); row += step) {
    for (int column = 0; column < map.columns(); column += step) {
      // In this order, NaN gives 0.
      const float share = std::max(0.F, std::min(map.values()[row * map.columns() + column] / full, 1.F));
      grid.shades.push_back(static_cast<std::uint8_t>(std::rint(share * DrawGrid::darkest)));
    }
  }
  return grid;
}

}  // namespace holmgang
