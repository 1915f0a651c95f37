#include <gtest/gtest.h>

#include <map>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"

// A small sample of what bench/paintbol_survey.cpp measures on many islands.
namespace holmgang {
namespace {

struct Sample {
  int matches = 0;
  int wins = 0;
  std::map<std::string, double> totals;
};

Sample play_both_sides(const std::string& agent, const std::string& opponent, Seed islands,
                       const Settings& rules = {}) {
  const Registry registry = built_ins();
  Sample sample;
  for (Seed seed = 1; seed <= islands; ++seed) {
    const SharedMap map = registry.generator("island").generate({}, seed);
    for (const int side : {0, 1}) {
      MatchPlan plan{.game = "paintbol", .teams = {{opponent}, {opponent}}, .seed = seed, .rules = rules};
      plan.teams[side] = {agent};
      Match match(registry, resolve(registry, plan), map);
      while (!match.over()) match.step();
      const MatchResult result = match.result();
      ++sample.matches;
      sample.wins += result.winner == side ? 1 : 0;
      for (const TeamResult& team : result.teams) {
        for (const PlayerResult& player : team.players) {
          for (const auto& [name, value] : player.stats.object()) sample.totals[name] += value.number();
          EXPECT_EQ(player.faults.invalid_actions, 0);
          EXPECT_FALSE(player.faults.crashed) << player.error;
        }
      }
    }
  }
  return sample;
}

TEST(Strength, BasicBeatsRandom) {
  const Sample sample = play_both_sides("basic", "random", 5);
  EXPECT_GE(sample.wins, 0.9 * sample.matches);
}

TEST(Strength, HeuristicBeatsBasicInLivelyMatches) {
  const Sample sample = play_both_sides("heuristic", "basic", 20);
  EXPECT_GE(sample.wins, 0.7 * sample.matches);
  EXPECT_GE(sample.totals.at("lives_taken"), 25 * sample.matches);
  for (const char* attack : {"shot_hits", "melee_hits", "grenade_hits"})
    EXPECT_GT(sample.totals.at(attack), 0) << attack;
}

TEST(Strength, TacticianBeatsHeuristic) {
  const Sample sample = play_both_sides("tactician", "heuristic", 5);
  EXPECT_GE(sample.wins, 0.7 * sample.matches);
}

TEST(Strength, CommandersTooFewForBothTargetsKeepScoring) {
  for (const char* size : {"2", "3"}) {
    const Sample sample =
        play_both_sides("commander", "commander", 2, {{"mode", "orders"}, {"team_size", size}});
    EXPECT_GE(sample.totals.at("objective_points"), 600 * sample.matches) << size;
  }
}

}  // namespace
}  // namespace holmgang
