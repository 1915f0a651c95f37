#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "holmgang/core/fields.hpp"

// What an agent draws to explain itself. Drawings go into the replay, stand until the seat's next turn, and
// never affect play.
namespace holmgang {

namespace ai {
class InfluenceMap;
}

/// Further drawings of a seat are dropped, so that a replay stays bounded.
inline constexpr int most_drawings_in_a_turn = 256;
inline constexpr int most_drawings_in_a_match = 100'000;
/// Towards that total, a grid counts once more for each this many cells.
inline constexpr int cells_in_a_drawing = 64;
inline constexpr int most_cells_in_a_grid = 4096;
/// Longer labels and names of states are cut to this many bytes.
inline constexpr std::size_t longest_label = 64;

enum class Ink : std::uint8_t { white, red, orange, yellow, green, blue, purple, black };
constexpr auto names_of(Ink /*unused*/) {
  return std::array{"white", "red", "orange", "yellow", "green", "blue", "purple", "black"};
}

struct DrawPoint {
  Vec3 at{};
  Ink colour = Ink::white;
  void fields(Fields& f);
};
struct DrawLine {
  Vec3 from{}, to{};
  Ink colour = Ink::white;
  void fields(Fields& f);
};
struct DrawText {
  Vec3 at{};
  std::string text;
  Ink colour = Ink::white;
  void fields(Fields& f);
};
/// A heat map that lies on the ground.
struct DrawGrid {
  static constexpr int darkest = 9;

  Vec2 corner{};  ///< The one with the least x and z.
  float cell_size = 1;
  int columns = 1;
  std::vector<std::uint8_t> shades;  ///< Row by row along x, from 0 for clear to `darkest`.
  Ink colour = Ink::white;
  void fields(Fields& f);
};
using Drawing = std::variant<DrawPoint, DrawLine, DrawText, DrawGrid>;

/// Clear at 0 and darkest at `full`, which may be negative. A map with too many cells shows a sample of them.
DrawGrid grid_of(const ai::InfluenceMap& map, float full, Ink colour);

}  // namespace holmgang
