#pragma once

#include "league/situation.hpp"

namespace holmgang::league {

/// The rating of the staff's middle bot.
inline constexpr double anchor_elo = 1000;

/// Rates the contenders and the staff, and gives each entry its `elo` and `rank`.
std::vector<Standing> rate_contenders(std::vector<Contender>& contenders, const LeagueSettings& settings);

}  // namespace holmgang::league
