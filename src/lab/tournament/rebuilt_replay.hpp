#pragma once

#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// Plays a stored match again and returns its `.hreplay` file. Programs are not run: their stored orders are
/// used. Throws InputError if there is no such match, or the game or a built-in agent no longer plays it so.
std::string rebuild_replay(const Registry& registry, const ResultsReader& results, MatchId id);

}  // namespace holmgang::lab
