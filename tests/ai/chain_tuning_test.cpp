#include "holmgang/ai/chain_tuning.hpp"

#include "chains.hpp"
#include "holmgang/ai/chain_analysis.hpp"
#include "support/scratch.hpp"

namespace holmgang::ai {
namespace {

using testing::HasSubstr;

TuningGoal goal_to_win(int from, int to, double target) {
  return {published::idle, from, to, published::win, target};
}

double chance_to_win(const MarkovChain& chain) {
  return analyse(chain, chain.starting_in(published::idle)).absorption[published::win];
}

TEST(ChainTuning, TheRestOfTheRowKeepsItsProportions) {
  const MarkovChain chain = with_probability(published_chain(), published::idle, published::idle, 0.7);
  EXPECT_THAT(chain.row(published::idle), all_near({0.175, 0.7, 0.125, 0, 0}));
  EXPECT_EQ(chain.row(published::go_to), published_chain().row(published::go_to));
}

TEST(ChainTuning, FindsTheValueThatGaveAChance) {
  const MarkovChain chain = published_chain();
  for (const int from : {published::go_to, published::idle, published::go_to_warehouse}) {
    for (int to = 0; to < chain.size(); ++to) {
      if (to == from) continue;
      SCOPED_TRACE(chain.name(from) + " -> " + chain.name(to));
      const double target = chance_to_win(with_probability(chain, from, to, 0.37));
      const ChainTuning tuning = tune(chain, goal_to_win(from, to, target));
      EXPECT_NEAR(tuning.value.value(), 0.37, 1e-10);
      EXPECT_NEAR(tuning.present, 516.0 / 1099, 1e-13);
      EXPECT_NEAR(tuning.at_zero, chance_to_win(with_probability(chain, from, to, 0)), 1e-13);
      EXPECT_NEAR(tuning.at_one, chance_to_win(with_probability(chain, from, to, 1)), 1e-13);
    }
  }
}

TEST(ChainTuning, ATargetIsInReachUpToTheEndsOfTheCurve) {
  const auto value_for = [](double target) {
    return tune(published_chain(), goal_to_win(published::go_to, published::lose, target)).value;
  };
  EXPECT_EQ(value_for(4.0 / 7), 0);
  EXPECT_FALSE(value_for(0.572));
  EXPECT_FALSE(value_for(0.1));
}

TEST(ChainTuning, PausingHasNoEffectUnlessItNeverEnds) {
  const ChainTuning tuning = tune(published_chain(), goal_to_win(published::idle, published::idle, 0.3));
  EXPECT_FALSE(tuning.value || tuning.has_effect);
  EXPECT_NEAR(tuning.at_half, 516.0 / 1099, 1e-13);
  EXPECT_EQ(tuning.at_one, 0);
  EXPECT_EQ(tune(published_chain(), goal_to_win(published::idle, published::idle, 516.0 / 1099)).value, 0.4);
}

TEST(ChainTuning, ALoopWithoutAWayOutCountsAsALoss) {
  const MarkovChain chain = numbered_chain({{0.5, 0.25, 0.25, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}});
  EXPECT_NEAR(tune(chain, {.to = 1, .absorb = 1, .target = 0.75}).value.value(), 0.5, 1e-13);
}

TEST(ChainTuning, RefusesAGoalWithoutMeaning) {
  const auto refusal = [](const TuningGoal& goal) {
    return test::refusal_of([&] { tune(published_chain(), goal); });
  };
  EXPECT_EQ(refusal({.absorb = published::idle}), "'Idle' is not an absorbing state");
  EXPECT_THAT(refusal(goal_to_win(published::win, published::idle, 0.5)), HasSubstr("must stay absorbing"));
  EXPECT_THAT(refusal(goal_to_win(published::lose, published::lose, 0.5)), HasSubstr("nothing else"));
}

}  // namespace
}  // namespace holmgang::ai
