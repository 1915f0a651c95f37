#include "lab/play/batch.hpp"

#include <algorithm>
#include <utility>

#include "engine/seating.hpp"
#include "hosting/team_count.hpp"

namespace holmgang::lab {

void TaskTerms::fields(Fields& f) {
  f("name", name);
  f("changes", changes);
  f("teams", teams);
}

void Conditions::fields(Fields& f) {
  f("game", game);
  f("rules", rules);
  f("map", map);
  f("map_settings", map_settings);
  f("hosting", hosting);
  f("detailed", detailed);
  f("teams", teams);
  f("snapshots", snapshots);
  f("task", task);
  f("test_maps", test_maps);
}

void Fixture::fields(Fields& f) {
  f("id", id);
  f("seed", seed);
  f("teams", teams);
  f("rules", rules);
  f("learning_team", learning_team);
}

void Batch::fields(Fields& f) {
  f("map_seed", map_seed);
  f("fixtures", fixtures);
  f("map_settings", map_settings);
}

void TurnTimes::add(double seconds) {
  ++turns;
  total_seconds += seconds;
  longest_seconds = std::max(longest_seconds, seconds);
}

void TurnTimes::fields(Fields& f) {
  f("turns", turns);
  f("total_seconds", total_seconds);
  f("longest_seconds", longest_seconds);
}

void HeatMap::fields(Fields& f) { f("counts", counts); }

void TeamDetails::fields(Fields& f) {
  f("turn_times", turn_times);
  f("heat_maps", heat_maps);
  f("log", log);
}

void Outcome::fields(Fields& f) {
  f("id", id);
  f("result", result);
  f("teams", teams);
  f("programs", programs);
  f("lessons", lessons);
  f("map_seed", map_seed);
}

MatchPlan plan_of(const Registry& registry, const Conditions& conditions, const Fixture& fixture) {
  MatchPlan plan{conditions.game, fixture.teams, fixture.seed, conditions.rules};
  plan.rules.insert(plan.rules.end(), fixture.rules.begin(), fixture.rules.end());
  if (conditions.task) {
    const std::vector<AgentSpec>& own = conditions.task->teams;
    plan.teams.insert(plan.teams.end(), own.begin() + std::min(std::ssize(own), std::ssize(plan.teams)),
                      own.end());
    return plan;
  }
  const GameEntry& game = registry.game(plan.game);
  const int teams = fewest_teams(game, game.rules_with(plan.rules));
  if (std::ssize(plan.teams) < teams) plan.teams.resize(teams, {game.default_opponent});
  return plan;
}

Layout layout_of(const Registry& registry, const Conditions& conditions) {
  return resolve(registry, plan_of(registry, conditions, {.teams = std::vector<AgentSpec>(conditions.teams)}))
      .layout;
}

Layout checked_layout(const Registry& registry, MatchPlan plan) {
  for (AgentSpec& team : plan.teams) resolve_team(registry.game(plan.game), std::exchange(team, {}));
  return resolve(registry, plan).layout;
}

MatchSpec site_of(const Registry& registry, const Conditions& conditions, const Batch& batch) {
  MatchSpec spec{plan_of(registry, conditions, batch.fixtures.front()), conditions.map,
                 conditions.map_settings};
  spec.plan.seed = batch.map_seed;
  spec.map_settings.insert(spec.map_settings.end(), batch.map_settings.begin(), batch.map_settings.end());
  return spec;
}

SharedMap map_of(const Registry& registry, const Conditions& conditions, const Batch& batch) {
  return map_for(registry, site_of(registry, conditions, batch));
}

bool has_crashed_agent(const MatchResult& result) {
  return std::ranges::any_of(result.teams, [](const TeamResult& team) {
    return std::ranges::any_of(team.players, [](const PlayerResult& one) { return one.faults.crashed; });
  });
}

double points_of(const MatchResult& result, int team) {
  if (result.teams.at(team).forfeited) return 0;
  if (!result.winner) return 0.5;
  return *result.winner == team ? 1 : 0;
}

double points_in_pair(const MatchResult& result, int team) {
  const TeamResult &own = result.teams.at(team), &rival = result.teams.at(1 - team);
  if (result.teams.size() == 2 || own.forfeited) return points_of(result, team);
  if (rival.forfeited) return 1;
  if (result.winner.value_or(0) < 2) return points_of(result, team);
  if (own.score == rival.score) return 0.5;
  return own.score > rival.score ? 1 : 0;
}

}  // namespace holmgang::lab
