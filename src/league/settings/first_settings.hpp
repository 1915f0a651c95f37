#pragma once

#include "league/settings/settings.hpp"

namespace holmgang::league {

/// What `league new` is told. All but the game may be empty.
struct LeaguePlan {
  MatchSpec spec;  ///< The game, its rules and its map.
  std::string task, role, deadline, url;
};

/// The weakest of the game's ladder, the strongest, and one between. Throws InputError.
std::vector<std::string> first_staff(const Registry& registry, const LeaguePlan& plan);

/// The text of a new league's league.toml. Throws InputError.
std::string first_settings(const Registry& registry, const LeaguePlan& plan,
                           const std::vector<std::string>& staff);

}  // namespace holmgang::league
