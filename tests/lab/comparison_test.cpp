#include "lab/stats/comparison.hpp"

#include <gmock/gmock.h>

#include <set>

#include "lab/stats/stopped_interval.hpp"

namespace holmgang::lab {
namespace {

/// Decides matches by a rule, and hands over every `stride` of them in reverse.
class ScriptedRunner final : public Runner {
 public:
  using Rule = std::function<int(const Fixture&)>;

  explicit ScriptedRunner(Rule winner, std::size_t stride = 1)
      : winner_(std::move(winner)), stride_(stride) {}

  void play(const BatchSource& next, const OutcomeSink& take) override {
    std::vector<Outcome> held;
    for (bool more = true; more;) {
      const std::optional<Batch> batch = next();
      more = batch.has_value();
      for (const Fixture& fixture : batch.value_or(Batch()).fixtures) {
        played.push_back(fixture);
        held.push_back({fixture.id, {.winner = winner_(fixture), .teams = {{}, {}}}});
      }
      if (more && held.size() < stride_) continue;
      for (; !held.empty(); held.pop_back()) {
        if (!take(held.back())) return;
      }
    }
  }

  std::vector<Fixture> played;

 private:
  Rule winner_;
  std::size_t stride_;
};

int team_playing(const Fixture& fixture, const std::string& agent) {
  return fixture.teams[0].agent == agent ? 0 : 1;
}

TEST(Comparisons, EndAlikeInWhateverOrderMatchesFinish) {
  const auto usually_new = [](const Fixture& fixture) {
    const int team = team_playing(fixture, "new");
    return Random(fixture.seed + team).chance(0.6F) ? team : 1 - team;
  };
  const ComparisonPlan plan{.agents = {{"new"}, {"old"}}, .seed = 3};
  ScriptedRunner in_order(usually_new), shuffled(usually_new, 37);
  const Comparison first = compare_agents(plan, in_order), second = compare_agents(plan, shuffled);
  EXPECT_EQ(first.verdict, Verdict::better);
  EXPECT_EQ(first.matches, std::ssize(in_order.played));
  EXPECT_EQ(second.pairs, first.pairs);
  EXPECT_EQ(second.llr, first.llr);
  EXPECT_EQ(second.tallies[0].wins, first.tallies[1].losses);
}

TEST(Comparisons, RejectAnIdenticalAgentOnlyAfterEnoughPairs) {
  ScriptedRunner first_side_wins([](const Fixture&) { return 0; });
  const ComparisonPlan plan{.agents = {{"new"}, {"old"}}};
  const Comparison comparison = compare_agents(plan, first_side_wins);
  EXPECT_EQ(comparison.verdict, Verdict::not_better);
  // An agent 30 Elo ahead wins at least 8.6% of pairs outright, and 0.914^33 is the first power below 1/19.
  EXPECT_EQ(comparison.pairs, (PairCounts{0, 0, 33, 0, 0}));
  EXPECT_EQ(first_side_wins.played[0].seed, first_side_wins.played[1].seed);
  EXPECT_GT(rate_new_agent(plan, comparison).high, 20);
}

TEST(Comparisons, GiveIntervalsThatAllowForStopping) {
  // A random walk in small steps, with the hypotheses at drifts of -1/2 and 1/2.
  constexpr int trials = 600;
  constexpr double bound = 3, step = 0.2, truth = 0.5;
  Random random(1);
  int plain_holds = 0, allowing_holds = 0;
  for (int trial = 0; trial < trials; ++trial) {
    double llr = 0, time = 0;
    while (std::abs(llr) < bound - step / 2) {
      llr += random.chance(static_cast<float>((1 + truth * step) / 2)) ? step : -step;
      time += step * step;
    }
    const ai::Estimate plain = ai::estimate_with_error(llr / time, 1 / std::sqrt(time));
    const ai::Estimate allowing = interval_after_stopping(plain, llr, bound, std::sqrt(time));
    plain_holds += plain.low <= truth && truth <= plain.high ? 1 : 0;
    allowing_holds += allowing.low <= truth && truth <= allowing.high ? 1 : 0;
  }
  EXPECT_LT(plain_holds, 0.935 * trials);
  EXPECT_NEAR(allowing_holds, 0.95 * trials, 0.015 * trials);
}

TEST(Comparisons, KeepRolesAndStopAtTheCap) {
  ScriptedRunner runner([](const Fixture&) { return 1; });
  const Comparison comparison = compare_agents({.agents = {{"new"}, {"old"}}, .team = 1, .cap = 7}, runner);
  EXPECT_EQ(comparison.verdict, Verdict::undecided);
  EXPECT_EQ(comparison.pairs, (PairCounts{0, 0, 0, 0, 3}));
  std::set<Seed> seeds;
  for (const Fixture& fixture : runner.played) {
    EXPECT_EQ(fixture.teams[1].agent, "new");
    seeds.insert(fixture.seed);
  }
  EXPECT_EQ(seeds.size(), 6);
}

TEST(Comparisons, MeasureBothAgainstAnOpponentInOneRole) {
  // The opponent is midway: 100 Elo below the new agent, and as far above the old one.
  ScriptedRunner runner([](const Fixture& fixture) {
    return Random(fixture.seed).chance(fixture.teams[0].agent == "new" ? 0.64F : 0.36F) ? 0 : 1;
  });
  const ComparisonPlan plan{.agents = {{"new"}, {"old"}, {"opponent"}}, .team = 0, .test = {.elo1 = 5}};
  const Comparison comparison = compare_agents(plan, runner);
  EXPECT_EQ(comparison.verdict, Verdict::better);
  EXPECT_EQ(comparison.pairs[0], 0);
  EXPECT_NEAR(rate_new_agent(plan, comparison).elo, 200, 50);
  for (const Fixture& fixture : runner.played) ASSERT_EQ(fixture.teams[1].agent, "opponent");
}

}  // namespace
}  // namespace holmgang::lab
