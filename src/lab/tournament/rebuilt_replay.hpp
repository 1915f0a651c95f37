#pragma once

#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// Those of the generator in this match, which in a report card depend on the agents.
Value map_parameters_of(const ResultsReader& results, const MatchRecord& match);

/// What a database's matches start from. It does not need the reader once it is made, and any number of
/// threads may use it.
class StoredSetups {
 public:
  /// Throws InputError if the game no longer has those rules.
  StoredSetups(const Registry& registry, const ResultsReader& results);

  MatchConfig config_of(const MatchRecord& match) const;
  /// Empty for a map file. Matches with the same key have the same map.
  std::string map_key_of(const MatchRecord& match) const;
  SharedMap map_of(const MatchRecord& match) const;

 private:
  const Registry& registry_;
  TournamentRecord tournament_;
  std::vector<AgentRecord> agents_;
  SharedMap map_file_;
  MatchConfig common_;                ///< Without the seed and the seats.
  std::vector<ResolvedTeam> others_;  ///< The teams after the first two.
};

/// Plays a stored match again and returns its `.hreplay` file. Programs are not run: their stored orders are
/// used. Throws InputError if there is no such match, or the game or a built-in agent no longer plays it so.
std::string rebuild_replay(const Registry& registry, const ResultsReader& results, MatchId id);

/// The same for a match at its start, which had this `end` and `hash`.
std::string rebuild_replay(Match match, const ProgramRecord& programs, const std::string& end,
                           const std::string& hash);
/// The same without a replay.
void play_again(Match& match, const ProgramRecord& programs, const MatchRecord& stored,
                const std::function<void()>& after_step);
/// Throws InputError if a stored match had other rules than the game has now.
void check_rules_version(const GameEntry& game, int stored);

}  // namespace holmgang::lab
