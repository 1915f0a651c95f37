#include "lab/tournament/rebuilt_replay.hpp"

#include <fmt/core.h>

#include "holmgang/core/archive.hpp"
#include "hosting/tasks.hpp"
#include "hosting/team_count.hpp"

namespace holmgang::lab {
namespace {

Match start_stored_match(const Registry& registry, const ResultsReader& results, const MatchRecord& stored) {
  const TournamentRecord& tournament = results.tournament();
  const GameEntry& game = registry.game(tournament.game);
  check_rules_version(game, tournament.rules_version);
  const Instance rules(*game.rules);
  from_value(tournament.rules, rules.ref());
  if (const auto fault = find_invalid(rules.ref())) throw InputError(*fault);
  const MatchPlan usual =
      tournament.task.empty()
          ? MatchPlan{game.name, std::vector<AgentSpec>(fewest_teams(game, rules), {game.default_opponent})}
          : match_of(registry, find_task(registry, tournament.task)).plan;
  MatchConfig config{game.name, game.rules_version, stored.seed, to_value(rules.ref()),
                     game.layout(rules.ref().data, static_cast<int>(usual.teams.size()))};
  std::vector<ResolvedTeam> teams;
  teams.reserve(usual.teams.size());
  for (const TeamRecord& team : stored.teams) teams.push_back(results.agent(team.agent).team());
  while (teams.size() < usual.teams.size()) teams.push_back(resolve_team(game, usual.teams[teams.size()]));
  config.seats = seat_teams(config.layout, teams);

  SharedMap map = results.map_file();
  if (!map) {
    const Value parameters = map_parameters_of(results, stored);
    map = registry.generator(tournament.map).generate(settings_of(parameters, ""), stored.map_seed);
  }
  return {registry, std::move(config), map};
}

}  // namespace

Value map_parameters_of(const ResultsReader& results, const MatchRecord& match) {
  Value parameters = results.tournament().map_parameters;
  for (const TeamRecord& team : match.teams) {
    for (const auto& [key, value] : results.agent(team.agent).map_parameters.object())
      parameters.set(key, value);
  }
  return parameters;
}

void check_rules_version(const GameEntry& game, int stored) {
  if (game.rules_version == stored) return;
  throw InputError(
      fmt::format("it was played under version {} of the rules, and this Holmgang has version {}", stored,
                  game.rules_version));
}

std::string rebuild_replay(Match match, const ProgramRecord& programs, const std::string& end,
                           const std::string& hash) {
  // If a match of two teams ended otherwise, a crashed player stood still. More teams play on after a
  // forfeit.
  if (end == forfeit_ending || match.layout().teams.size() > 2) match.forfeit_on_crash();
  std::string replay = replay_from(match, programs);
  if (hash_text(match.hash()) != hash) {
    throw InputError(
        "it ends differently when played again, so the game, the map's generator or a built-in "
        "agent has changed since, or is not deterministic");
  }
  return replay;
}

std::string rebuild_replay(const Registry& registry, const ResultsReader& results, MatchId id) {
  const MatchRecord stored = results.match(id);
  const ProgramRecord programs = results.programs(id);
  return with_place(fmt::format("{}: match {}", results.path().string(), id), [&] {
    return rebuild_replay(start_stored_match(registry, results, stored), programs, stored.end, stored.hash);
  });
}

}  // namespace holmgang::lab
