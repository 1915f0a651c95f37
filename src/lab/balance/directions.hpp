#pragma once

#include <functional>

#include "lab/balance/knob.hpp"
#include "lab/balance/samples.hpp"

// Which way each of several knobs must turn, so that they do not cancel each other.
namespace holmgang::lab::balancing {

/// What the first agent's win rate does as a knob grows.
enum class Effect : std::uint8_t { unclear, rises, falls };
constexpr auto names_of(Effect /*unused*/) { return std::array{"unclear", "rises", "falls"}; }

/// Plays all the points on the same new maps and seeds, and returns a sample for each.
using PlayPoints = std::function<std::vector<Sample>(const std::vector<Point>&)>;

/// Plays each knob at its two ends, while the others stand still.
std::vector<Effect> measure_effects(const Knobs& knobs, const PlayPoints& play);

/// The knobs, so that the win rate rises from `from` to `to`. One whose effect is unclear is turned round if
/// most of the others are.
Knobs aligned(Knobs knobs, const std::vector<Effect>& effects);

}  // namespace holmgang::lab::balancing
