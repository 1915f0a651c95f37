#include "lab/tournament/rebuilt_replay.hpp"

#include <fmt/core.h>

#include "holmgang/core/archive.hpp"
#include "hosting/tasks.hpp"
#include "hosting/team_count.hpp"

namespace holmgang::lab {
namespace {

void prepare_for_ending(Match& match, const std::string& end) {
  // If a match of two teams ended otherwise, a crashed player stood still. More teams play on after a
  // forfeit.
  if (end == forfeit_ending || match.layout().teams.size() > 2) match.forfeit_on_crash();
}

void check_ending(const Match& match, const std::string& hash) {
  if (hash_text(match.hash()) == hash) return;
  throw InputError(
      "it ends differently when played again, so the game, the map's generator or a built-in "
      "agent has changed since, or is not deterministic");
}

Value laid_over_parameters(const TournamentRecord& tournament, const std::vector<AgentRecord>& agents,
                           const MatchRecord& match) {
  Value parameters = tournament.map_parameters;
  for (const TeamRecord& team : match.teams) {
    for (const auto& [key, value] : agents.at(team.agent - 1).map_parameters.object())
      parameters.set(key, value);
  }
  return parameters;
}

}  // namespace

Value map_parameters_of(const ResultsReader& results, const MatchRecord& match) {
  return laid_over_parameters(results.tournament(), results.agents(), match);
}

StoredSetups::StoredSetups(const Registry& registry, const ResultsReader& results)
    : registry_(registry),
      tournament_(results.tournament()),
      agents_(results.agents()),
      map_file_(results.map_file()) {
  const GameEntry& game = registry.game(tournament_.game);
  check_rules_version(game, tournament_.rules_version);
  const Instance rules(*game.rules);
  from_value(tournament_.rules, rules.ref());
  if (const auto fault = find_invalid(rules.ref())) throw InputError(*fault);
  const MatchPlan usual =
      tournament_.task.empty()
          ? MatchPlan{game.name, std::vector<AgentSpec>(fewest_teams(game, rules), {game.default_opponent})}
          : match_of(registry, find_task(registry, tournament_.task)).plan;
  common_ = {game.name, game.rules_version, 0, to_value(rules.ref()),
             game.layout(rules.ref().data, static_cast<int>(usual.teams.size()))};
  for (std::size_t team = 2; team < usual.teams.size(); ++team)
    others_.push_back(resolve_team(game, usual.teams[team]));
}

MatchConfig StoredSetups::config_of(const MatchRecord& match) const {
  std::vector teams{agents_.at(match.teams[0].agent - 1).team(), agents_.at(match.teams[1].agent - 1).team()};
  teams.insert(teams.end(), others_.begin(), others_.end());
  MatchConfig config = common_;
  config.seed = match.seed;
  config.seats = seat_teams(config.layout, teams);
  return config;
}

std::string StoredSetups::map_key_of(const MatchRecord& match) const {
  return map_file_ ? ""
                   : fmt::format("{} {}", match.map_seed,
                                 to_json(laid_over_parameters(tournament_, agents_, match)));
}

SharedMap StoredSetups::map_of(const MatchRecord& match) const {
  if (map_file_) return map_file_;
  return registry_.generator(tournament_.map)
      .generate(settings_of(laid_over_parameters(tournament_, agents_, match), ""), match.map_seed);
}

void check_rules_version(const GameEntry& game, int stored) {
  if (game.rules_version == stored) return;
  throw InputError(
      fmt::format("it was played under version {} of the rules, and this Holmgang has version {}", stored,
                  game.rules_version));
}

std::string rebuild_replay(Match match, const ProgramRecord& programs, const std::string& end,
                           const std::string& hash) {
  prepare_for_ending(match, end);
  std::string replay = replay_from(match, programs);
  check_ending(match, hash);
  return replay;
}

void play_again(Match& match, const ProgramRecord& programs, const MatchRecord& stored,
                const std::function<void()>& after_step) {
  prepare_for_ending(match, stored.end);
  play_from(match, programs, after_step);
  check_ending(match, stored.hash);
}

std::string rebuild_replay(const Registry& registry, const ResultsReader& results, MatchId id) {
  const MatchRecord stored = results.match(id);
  const ProgramRecord programs = results.programs(id);
  return with_place(fmt::format("{}: match {}", results.path().string(), id), [&] {
    const StoredSetups setups(registry, results);
    return rebuild_replay({registry, setups.config_of(stored), setups.map_of(stored)}, programs, stored.end,
                          stored.hash);
  });
}

}  // namespace holmgang::lab
