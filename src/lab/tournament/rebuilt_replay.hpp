#pragma once

#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// Those of the generator in this match, which in a report card depend on the agents.
Value map_parameters_of(const ResultsReader& results, const MatchRecord& match);

/// Plays a stored match again and returns its `.hreplay` file. Programs are not run: their stored orders are
/// used. Throws InputError if there is no such match, or the game or a built-in agent no longer plays it so.
std::string rebuild_replay(const Registry& registry, const ResultsReader& results, MatchId id);

/// The same for a match at its start, which had this `end` and `hash`.
std::string rebuild_replay(Match match, const ProgramRecord& programs, const std::string& end,
                           const std::string& hash);
/// Throws InputError if a stored match had other rules than the game has now.
void check_rules_version(const GameEntry& game, int stored);

}  // namespace holmgang::lab
