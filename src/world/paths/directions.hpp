#pragma once

#include <array>

// The eight steps from a cell, in order around it. The odd ones are diagonal.
namespace holmgang::directions {

inline constexpr std::array column_step{1, 1, 0, -1, -1, -1, 0, 1};
inline constexpr std::array row_step{0, 1, 1, 1, 0, -1, -1, -1};

/// What a step adds to a cell's number.
constexpr int offset(int direction, int columns) {
  return row_step[direction] * columns + column_step[direction];
}
/// Its bit in a set of directions. It may be past either end, and wraps around.
constexpr unsigned bit(int direction) { return 1U << (direction & 7); }
inline constexpr unsigned straight = 0b0101'0101;
constexpr bool is_diagonal(int direction) { return (direction & 1) != 0; }

}  // namespace holmgang::directions
