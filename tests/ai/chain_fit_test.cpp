#include "holmgang/ai/chain_fit.hpp"

#include "chains.hpp"
#include "support/scratch.hpp"

namespace holmgang::ai {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Sequences = std::vector<StateSequence>;

Sequences published_walks(int count, Seed seed) {
  const MarkovChain chain = published_chain();
  Random random(seed);
  Sequences walks(count, {"Idle"});
  for (StateSequence& walk : walks) {
    for (int state = published::idle; !chain.is_absorbing(state);) {
      state = chain.next(state, random);
      walk.push_back(chain.name(state));
    }
  }
  return walks;
}

TEST(ChainFit, CountsTheStepsWithinEachSequence) {
  const ChainFit fit = fit_chain(Sequences{{"run", "run", "hide", "end"}, {"hide", "run", "end"}, {}});
  EXPECT_THAT(fit.chain.states(), ElementsAre("hide", "run", "end"));
  EXPECT_THAT(fit.counts, ElementsAre(ElementsAre(0, 1, 1), ElementsAre(1, 1, 1), ElementsAre(0, 0, 0)));
  EXPECT_THAT(fit.start, ElementsAre(0.5, 0.5, 0));
  EXPECT_THAT(fit.chain.row(0), ElementsAre(0, 0.5, 0.5));
  EXPECT_EQ(fit.estimates(1)[0].high, estimate_share(1, 3).high);
  // The two sequences miss a share of 1/3 by 2/3 of a step each: 2 * (8 / 9) / (3 * 2 / 9).
  EXPECT_NEAR(fit.estimates(1)[2].high, estimate_share(1, 3, 8.0 / 3).high, 1e-6);
  EXPECT_TRUE(fit.chain.is_absorbing(2));
  EXPECT_EQ(fit.estimates(2)[2].value, 1);
}

TEST(ChainFit, RecoversTheChainThatMadeTheWalks) {
  const MarkovChain truth = published_chain();
  const ChainFit fit = fit_chain(published_walks(10'000, 1));
  ASSERT_EQ(fit.chain.size(), truth.size());
  for (int from = 0; from < truth.size(); ++from) {
    const std::vector<Estimate> row = fit.estimates(fit.chain.state(truth.name(from)));
    for (int to = 0; to < truth.size(); ++to)
      EXPECT_NEAR(row[fit.chain.state(truth.name(to))].value, truth.probability(from, to), 0.02);
  }

  const FitCheck check = check_fit(fit, published_walks(10'000, 2));
  const WalkLengths predicted = check.predicted_lengths.value(), observed = check.observed_lengths.value();
  EXPECT_NEAR(predicted.deviation, observed.deviation, 0.6);
  for (std::size_t i = 0; i < WalkLengths::levels.size(); ++i)
    EXPECT_NEAR(predicted.quantiles[i].value(), observed.quantiles[i].value(), 1);
}

TEST(ChainFit, ReproducesTheEndingsAndMeanLengthOfItsOwnSample) {
  const Sequences walks = published_walks(20, 1);
  const FitCheck check = check_fit(fit_chain(walks), walks);
  ASSERT_EQ(check.endings.size(), 2);
  for (const FitCheck::Ending& ending : check.endings)
    EXPECT_NEAR(ending.predicted, ending.observed.value, 1e-12);
  EXPECT_NEAR(check.predicted_lengths.value().mean, check.observed_lengths.value().mean, 1e-12);
}

TEST(ChainFit, TheSpreadOfLengthsShowsAPoorModel) {
  const Sequences clockwork(3, {"wait", "wait", "end"});
  const FitCheck check = check_fit(fit_chain(clockwork), clockwork);
  EXPECT_THAT(check.observed_lengths.value().quantiles, ElementsAre(2, 2, 2, 2, 2));
  EXPECT_THAT(check.predicted_lengths.value().quantiles, ElementsAre(1, 1, 1, 2, 4));
}

TEST(ChainFit, SequencesThatEndElsewhereAreCountedApart) {
  const ChainFit fit = fit_chain(Sequences{{"wait", "wait", "end"}});
  const FitCheck check = check_fit(fit, Sequences{{"wait", "end"}, {"wait", "wait"}, {"wait", "unheard of"}});
  EXPECT_EQ(check.unabsorbed, 2);
  EXPECT_EQ(check.endings.at(0).observed.value, 1.0 / 3);
  EXPECT_EQ(check.observed_lengths.value().mean, 1);
}

TEST(ChainFit, RefusesNoStepsAndTooManyStates) {
  EXPECT_THAT(test::refusal_of([] { fit_chain(Sequences{{"a"}, {"b"}}); }), HasSubstr("no step"));
  Sequences counting(1);
  for (int i = 0; i <= 2000; ++i) counting[0].push_back(std::to_string(i));
  EXPECT_THAT(test::refusal_of([&] { fit_chain(counting); }), HasSubstr("2000 states at most"));
}

TEST(ChainFit, IntervalsCoverTheTruthForAWalkerWithMemory) {
  Random random(1);
  int covered = 0;
  for (int sample = 0; sample < 100; ++sample) {
    // Each walk has a lasting taste for B, and the mean taste is a half.
    std::vector<StateSequence> walks(30);
    for (StateSequence& walk : walks) {
      const float taste = random.uniform();
      for (int step = 0; step < 30; ++step) walk.insert(walk.end(), {"A", random.chance(taste) ? "B" : "C"});
    }
    const Estimate to_b = fit_chain(walks).estimates(0).at(1);
    covered += to_b.low <= 0.5 && 0.5 <= to_b.high ? 1 : 0;
  }
  EXPECT_GE(covered, 88);
}

}  // namespace
}  // namespace holmgang::ai
