#pragma once

#include <array>
#include <string>
#include <variant>

#include "holmgang/core/fields.hpp"

// What an agent draws to explain itself. Drawings go into the replay, stand until the seat's next turn, and
// never affect play.
namespace holmgang {

/// Further drawings of a seat are dropped, so that a replay stays bounded.
inline constexpr int most_drawings_in_a_turn = 256;
inline constexpr int most_drawings_in_a_match = 100'000;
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
using Drawing = std::variant<DrawPoint, DrawLine, DrawText>;

}  // namespace holmgang
