#include "hosting/team_count.hpp"

#include "holmgang/core/limits.hpp"

namespace holmgang {

int fewest_teams(const GameEntry& game, const Instance& rules) {
  const auto takes = [&](int teams) {
    try {
      game.layout(rules.ref().data, teams);
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  for (int teams = 2; teams <= limits::players; ++teams) {
    if (takes(teams)) return teams;
  }
  return takes(1) ? 1 : 2;
}

}  // namespace holmgang
