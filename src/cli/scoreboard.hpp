#pragma once

#include "holmgang/engine/result.hpp"

namespace holmgang::cli {

/// The outcome, and a line for each player with whatever stats its game declares.
void print_scoreboard(const MatchResult& result);

}  // namespace holmgang::cli
