#pragma once

#include <string>
#include <vector>

#include "holmgang/engine/replay.hpp"

namespace holmgang {

/// For each seat, the states that its agent reported: one every `period` ticks from the first report on, and
/// that of the last tick, where agents report how the match ended. Samples without a state are left out.
std::vector<std::vector<std::string>> sample_reported_states(const Replay& replay, int period);

/// Adds the same to each seat's samples as a match is played. Call it after each step.
void sample_reported_states(const Match& match, int period, std::vector<std::vector<std::string>>& samples);

}  // namespace holmgang
