#pragma once

#include <optional>

#include "lab/store/records.hpp"

// What all the matches in one database have in common.
namespace holmgang::lab {

struct MatchSettings {
  TournamentRecord record;  ///< Without the seed, the role and without what describes a run.
  std::vector<std::string> teams;
  SharedMap map_file;  ///< Null if maps are generated.
};

/// Throws InputError for bad rules, a bad map, or a game that two teams cannot play.
MatchSettings match_settings_of(const Registry& registry, const Conditions& conditions);

/// The rules that a database keeps though `given` does not name them: those whose default has changed since
/// the game gained them, where `stored` has another value than new matches get.
Settings rules_kept_by(const TournamentRecord& stored, const GameEntry& game, const Settings& given);

/// Says how matches under `wanted` would differ from those under `stored`, if they would.
std::optional<std::string> find_conflict(const Registry& registry, const TournamentRecord& stored,
                                         const TournamentRecord& wanted,
                                         const std::vector<std::string>& teams);

/// GAME-XXXXXX.db or GAME-card-XXXXXX.db, with a hash of the settings. Runs that could not share a database
/// get different names. As with the seed, a rule that a database can keep counts only if it is among those
/// `given`.
std::string default_database_name(const Registry& registry, const TournamentRecord& record,
                                  const Settings& given, std::optional<Seed> seed);

}  // namespace holmgang::lab
