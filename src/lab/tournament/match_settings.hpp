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

/// Says how matches under `wanted` would differ from those under `stored`, if they would.
std::optional<std::string> find_conflict(const TournamentRecord& stored, const TournamentRecord& wanted,
                                         const std::vector<std::string>& teams);

/// GAME-XXXXXX.db, with a hash of the settings. Runs that could not share a database get different names.
std::string default_database_name(const Registry& registry, const TournamentRecord& record,
                                  std::optional<Seed> seed);

}  // namespace holmgang::lab
