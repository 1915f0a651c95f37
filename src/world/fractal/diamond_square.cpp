#include "world/fractal/diamond_square.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "holmgang/core/limits.hpp"

namespace holmgang {

/// A rectangle of one iteration's vertices.
struct DiamondSquareField::Window {
  Window(std::int64_t first_column, std::int64_t first_row, int column_count, int row_count)
      : left(first_column),
        top(first_row),
        columns(column_count),
        rows(row_count),
        values(static_cast<std::size_t>(columns) * rows) {}

  float& at(int column, int row) { return values[row * columns + column]; }
  float at(int column, int row) const { return values[row * columns + column]; }

  /// Every `stride`th vertex from a first one on, which is given as `left` and `top` are.
  Window part(std::int64_t first_column, std::int64_t first_row, int column_count, int row_count,
              int stride) const {
    Window result(first_column, first_row, column_count, row_count);
    const auto skipped_columns = static_cast<int>(first_column - left);
    const auto skipped_rows = static_cast<int>(first_row - top);
    for (int row = 0; row < row_count; ++row) {
      for (int column = 0; column < column_count; ++column)
        result.at(column, row) = at(skipped_columns + column * stride, skipped_rows + row * stride);
    }
    return result;
  }

  std::int64_t left, top;
  int columns, rows;
  std::vector<float> values;
};

DiamondSquareField::DiamondSquareField(int iterations, float roughness, Seed seed)
    : iterations_(iterations), amplitudes_{1}, seed_(seed) {
  for (int iteration = 1; iteration <= iterations; ++iteration)
    amplitudes_.push_back(amplitudes_.back() * roughness);
}

float DiamondSquareField::deviation() const {
  // A uniform displacement has variance 1/3, and averaging leaves about two fifths of that.
  float variance = 0;
  for (const float amplitude : amplitudes_) variance += amplitude * amplitude / 3 * 0.4F;
  return std::sqrt(variance);
}

float DiamondSquareField::displacement(int iteration, std::int64_t column, std::int64_t row) const {
  const int spacing_bits = iterations_ - iteration;
  const std::uint64_t along_x = Random(seed_ + static_cast<std::uint64_t>(column << spacing_bits)).bits();
  return amplitudes_[iteration] *
         Random(along_x + static_cast<std::uint64_t>(row << spacing_bits)).uniform(-1, 1);
}

/// The square step leaves out the outermost vertices, whose diamonds reach beyond the window.
DiamondSquareField::Window DiamondSquareField::subdivided(const Window& coarse, int iteration) const {
  Window fine(2 * coarse.left, 2 * coarse.top, 2 * coarse.columns - 1, 2 * coarse.rows - 1);
  for (int row = 0; row < coarse.rows; ++row) {
    for (int column = 0; column < coarse.columns; ++column)
      fine.at(2 * column, 2 * row) = coarse.at(column, row);
  }
  const auto settle = [&](int x, int z, float sum) {
    fine.at(x, z) = sum / 4 + displacement(iteration, fine.left + x, fine.top + z);
  };
  // The diamond step: the centre of each square.
  for (int z = 1; z < fine.rows; z += 2) {
    for (int x = 1; x < fine.columns; x += 2)
      settle(x, z,
             fine.at(x - 1, z - 1) + fine.at(x + 1, z - 1) + fine.at(x - 1, z + 1) + fine.at(x + 1, z + 1));
  }
  // The square step: the centre of each diamond.
  for (int z = 1; z < fine.rows - 1; ++z) {
    for (int x = 1 + z % 2; x < fine.columns - 1; x += 2)
      settle(x, z, fine.at(x - 1, z) + fine.at(x + 1, z) + fine.at(x, z - 1) + fine.at(x, z + 1));
  }
  return fine;
}

DiamondSquareField::Window DiamondSquareField::after(int iteration, std::array<std::int64_t, 2> first,
                                                     std::array<std::int64_t, 2> last) const {
  const auto columns = static_cast<int>(last[0] - first[0] + 1);
  const auto rows = static_cast<int>(last[1] - first[1] + 1);
  if (iteration > 0) {
    // A shift rounds down below zero too, which a division does not.
    const Window coarse = after(iteration - 1, {(first[0] - 1) >> 1, (first[1] - 1) >> 1},
                                {(last[0] >> 1) + 1, (last[1] >> 1) + 1});
    return subdivided(coarse, iteration).part(first[0], first[1], columns, rows, 1);
  }
  Window corners(first[0], first[1], columns, rows);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      corners.at(column, row) = displacement(0, first[0] + column, first[1] + row);
  }
  return corners;
}

std::vector<float> DiamondSquareField::values(const Lattice& lattice) const {
  // Iterations that only add vertices between those of the lattice are left out.
  const int skipped = std::min(
      iterations_, std::countr_zero(static_cast<std::uint64_t>(lattice.x | lattice.z | lattice.step)));
  const int stride = lattice.step >> skipped;
  const std::int64_t left = lattice.x >> skipped;
  const std::int64_t top = lattice.z >> skipped;
  return after(iterations_ - skipped, {left, top},
               {left + (lattice.columns - 1) * stride, top + (lattice.rows - 1) * stride})
      .part(left, top, lattice.columns, lattice.rows, stride)
      .values;
}

void DiamondSquare::fields(Fields& f) {
  f("size", size).range(50, limits::map_side).unit("m").help("Side of the square map");
  f("iterations", iterations)
      .range(1, 12)
      .help("Halvings from the first corners down to 1 m; each more doubles the hills' width");
  f("roughness", roughness).range(0, 1).help("Iteration i displaces by up to this to the power of i");
  contours.fields(f);
}

Landscape DiamondSquare::endless(Seed seed) const {
  const auto noise = [field = DiamondSquareField(iterations, roughness, seed)](const Lattice& lattice) {
    std::vector<float> values = field.values(lattice);
    const float deviation = field.deviation();
    for (float& value : values) value /= deviation;
    return values;
  };
  return {noise, contours};
}

}  // namespace holmgang
