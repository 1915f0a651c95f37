#include "holmgang/ai/chain_analysis.hpp"

#include <cmath>

#include "chains.hpp"

namespace holmgang::ai {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

ChainAnalysis analysed(const std::vector<Distribution>& rows, int start = 0) {
  const MarkovChain chain = numbered_chain(rows);
  return analyse(chain, chain.starting_in(start));
}

Distribution after(const MarkovChain& chain, int start, std::uint64_t steps) {
  return distribution_after(chain, chain.starting_in(start), steps);
}

TEST(ChainAnalysis, GivesThePublishedDistributions) {
  const MarkovChain chain = published_chain();
  EXPECT_THAT(after(chain, published::idle, 0), ElementsAre(0, 1, 0, 0, 0));
  EXPECT_THAT(after(chain, published::idle, 1), ElementsAre(0.35, 0.4, 0.25, 0, 0));
  EXPECT_THAT(after(chain, published::idle, 6),
              all_near({0.109518, 0.206168, 0.160801, 0.241591, 0.281922}, 5e-7));
}

TEST(ChainAnalysis, GivesThePublishedChainsExactFractions) {
  const MarkovChain chain = published_chain();
  const ChainAnalysis exact = analyse(chain, chain.starting_in(published::idle));
  const Distribution ends{0, 0, 0, 516.0 / 1099, 583.0 / 1099};
  EXPECT_THAT(exact.absorption, all_near(ends));
  EXPECT_NEAR(exact.mean_steps.value(), 9020.0 / 1099, 1e-13);
  EXPECT_NEAR(exact.variance_steps.value(), 52200220.0 / 1207801, 1e-12);
  EXPECT_TRUE(exact.has_limit);
  EXPECT_THAT(exact.long_run, all_near(ends));
  EXPECT_THAT(after(chain, published::idle, 1'000'000'000'000'000), all_near(ends));
}

TEST(ChainAnalysis, AGeometricWaitKeepsItsPrecisionHoweverLong) {
  for (const double p : {0.5, 1e-3, 1e-30}) {
    const ChainAnalysis exact = analysed({{1 - p, p}, {0, 1}});
    EXPECT_NEAR(exact.mean_steps.value() * p, 1, 1e-14);
    EXPECT_NEAR(exact.variance_steps.value() * p * p, 1 - p, 1e-14);
  }
  EXPECT_NEAR(after(numbered_chain({{1 - 1e-12, 1e-12}, {0, 1}}), 0, 1'000'000'000'000)[0], std::exp(-1.0),
              1e-9);
}

TEST(ChainAnalysis, AWaitPastTheRangeOfADoubleIsExplained) {
  const ChainAnalysis exact = analysed({{1, 1e-200}, {0, 1}});
  EXPECT_THAT(exact.absorption, ElementsAre(0, 1));
  EXPECT_FALSE(exact.variance_steps);
  EXPECT_THAT(exact.notes, ElementsAre(HasSubstr("too many steps")));
}

// More states than two of the solver's panels hold.
TEST(ChainAnalysis, SolvesTheGamblersRuin) {
  constexpr int total = 120, mine = 30, theirs = total - mine;
  std::vector rows(total + 1, Distribution(total + 1));
  rows[0][0] = rows[total][total] = 1;
  for (int i = 1; i < total; ++i) rows[i][i - 1] = rows[i][i + 1] = 0.5;
  const ChainAnalysis exact = analysed(rows, mine);
  EXPECT_NEAR(exact.absorption[total], 0.25, 1e-13);
  EXPECT_NEAR(exact.mean_steps.value(), mine * theirs, 1e-9);
  EXPECT_NEAR(exact.variance_steps.value(), mine * theirs * (mine * mine + theirs * theirs - 2) / 3.0, 1e-5);
}

TEST(ChainAnalysis, AFixedNumberOfStepsHasNoVariance) {
  for (const int start : {0, 1, 2}) {
    const ChainAnalysis exact = analysed({{0, 1, 0}, {0, 0, 1}, {0, 0, 1}}, start);
    EXPECT_EQ(exact.mean_steps, 2 - start);
    EXPECT_EQ(exact.variance_steps, 0);
  }
}

TEST(ChainAnalysis, AChainThatNeverAbsorbsSettlesOnItsStationaryDistribution) {
  const ChainAnalysis exact = analysed({{0.9, 0.1}, {0.5, 0.5}});
  EXPECT_TRUE(exact.has_limit);
  EXPECT_THAT(exact.stationary.value(), all_near({5.0 / 6, 1.0 / 6}));
  EXPECT_FALSE(exact.mean_steps || exact.variance_steps);
  EXPECT_THAT(exact.notes, ElementsAre(HasSubstr("has no absorbing state")));
}

TEST(ChainAnalysis, APeriodicChainHasAStationaryDistributionButNoLimit) {
  const std::vector<Distribution> rows{{0, 1, 0, 0}, {0, 0, 0.25, 0.75}, {1, 0, 0, 0}, {1, 0, 0, 0}};
  const ChainAnalysis exact = analysed(rows);
  EXPECT_FALSE(exact.has_limit);
  EXPECT_THAT(exact.stationary.value(), all_near({1.0 / 3, 1.0 / 3, 1.0 / 12, 0.25}));
  EXPECT_THAT(exact.notes, Contains(AllOf(HasSubstr("no limit"), HasSubstr("period 3"))));
  EXPECT_THAT(after(numbered_chain(rows), 0, 3'000'000'000'002), all_near({0, 0, 0.25, 0.75}));
}

TEST(ChainAnalysis, APeriodicClassHasALimitOnlyIfItsPhasesFillEvenly) {
  EXPECT_TRUE(analysed({{0, 0.5, 0.5}, {0, 0, 1}, {0, 1, 0}}).has_limit);
  EXPECT_FALSE(analysed({{0, 0.6, 0.4}, {0, 0, 1}, {0, 1, 0}}).has_limit);
  EXPECT_FALSE(analysed({{0.9, 0.1, 0}, {0, 0, 1}, {0, 1, 0}}).has_limit);
  EXPECT_TRUE(analysed({{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}).has_limit);
}

TEST(ChainAnalysis, AReducibleChainDependsOnItsStart) {
  const std::vector<Distribution> rows{{0.2, 0.2, 0.6, 0}, {0, 1, 0, 0}, {0, 0, 0.9, 0.1}, {0, 0, 0.5, 0.5}};
  const ChainAnalysis split = analysed(rows);
  EXPECT_THAT(split.absorption, all_near({0, 0.25, 0, 0}));
  EXPECT_THAT(split.long_run, all_near({0, 0.25, 0.625, 0.125}));
  EXPECT_FALSE(split.mean_steps || split.stationary);
  EXPECT_THAT(split.notes, ElementsAre(HasSubstr("with probability 0.75 the chain enters {3, 4}"),
                                       HasSubstr("no single stationary distribution")));
  EXPECT_EQ(analysed(rows, 1).mean_steps, 0);
  EXPECT_THAT(analysed(rows, 2).notes, Contains(HasSubstr("No absorbing state can be reached")));
}

TEST(ChainAnalysis, AMixedStartAddsTheSpreadBetweenItsStates) {
  const ChainAnalysis exact = analyse(numbered_chain({{0, 1, 0}, {0, 0, 1}, {0, 0, 1}}), {0.5, 0, 0.5});
  EXPECT_EQ(exact.mean_steps, 1);
  EXPECT_EQ(exact.variance_steps, 1);
}

TEST(ChainAnalysis, AStartMustBeADistributionOverTheStates) {
  const MarkovChain chain = numbered_chain({{0.5, 0.5}, {0, 1}});
  for (const Distribution& start :
       std::vector<Distribution>{{1}, {0.5, 0.25, 0.25}, {0, 0}, {3, 1}, {1.5, -0.5}, {std::nan(""), 1}}) {
    EXPECT_THROW(analyse(chain, start), std::invalid_argument);
    EXPECT_THROW(distribution_after(chain, start, 1000), std::invalid_argument);
  }
}

TEST(ChainAnalysis, SquaringAgreesWithSteppingOneByOne) {
  const MarkovChain chain = numbered_chain({{0.999, 0.001, 0}, {0, 0, 1}, {0.0005, 0.9995, 0}});
  Distribution stepped = chain.starting_in(0);
  for (int step = 0; step < 1001; ++step) stepped = chain.step(stepped);
  EXPECT_THAT(after(chain, 0, 1001), all_near(stepped, 1e-12));
}

TEST(ChainAnalysis, TakesTheLargestCountOfSteps) {
  EXPECT_THAT(after(numbered_chain({{0, 1}, {1, 0}}), 0, UINT64_MAX), ElementsAre(0, 1));
}

}  // namespace
}  // namespace holmgang::ai
