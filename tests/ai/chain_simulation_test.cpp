#include "holmgang/ai/chain_simulation.hpp"

#include "chains.hpp"
#include "holmgang/ai/chain_analysis.hpp"
#include "support/scratch.hpp"

namespace holmgang::ai {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

bool covers(const Estimate& estimate, double exact) {
  return estimate.low <= exact && exact <= estimate.high;
}

TEST(Estimate, SharesHaveWilsonsInterval) {
  const Estimate some = estimate_share(81, 263);
  EXPECT_THAT((Distribution{some.value, some.low, some.high}), all_near({0.3080, 0.2553, 0.3662}, 5e-5));
  EXPECT_EQ(estimate_share(0, 20).low, 0);
  EXPECT_NEAR(estimate_share(0, 20).high, 0.1611, 5e-5);
  EXPECT_EQ(estimate_share(20, 20).high, 1);
  EXPECT_EQ(estimate_share(0, 0).high, 1);
}

// Intervals that were too wide would fail as surely as a bias.
TEST(ChainSimulation, NineteenIntervalsInTwentyCoverTheExactValue) {
  const MarkovChain chain = published_chain();
  const Distribution start = chain.starting_in(published::idle);
  const Distribution after_six = distribution_after(chain, start, 6);
  const ChainAnalysis exact = analyse(chain, start);
  std::vector<int> covered(8);
  for (Seed seed = 0; seed < 300; ++seed) {
    const ChainSimulation simulated = simulate(chain, published::idle, 6, 1000, seed);
    for (int state = 0; state < 5; ++state)
      covered[state] += covers(simulated.distribution[state], after_six[state]);
    covered[5] += covers(simulated.absorption[published::win], exact.absorption[published::win]);
    covered[6] += covers(simulated.mean_steps.value(), exact.mean_steps.value());
    covered[7] += covers(simulated.variance_steps.value(), exact.variance_steps.value());
  }
  EXPECT_THAT(covered, Each(AllOf(Ge(270), Le(296))));
}

TEST(ChainSimulation, AWalkThatIsNeverAbsorbedStillEnds) {
  const MarkovChain chain = numbered_chain({{0, 0.25, 0.75, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}});
  const ChainSimulation simulated = simulate(chain, 0, 4, 10'000, 1);
  EXPECT_NEAR(simulated.absorption[1].value, 0.25, 0.015);
  EXPECT_NEAR(simulated.distribution[3].value, 0.75, 0.015);
  EXPECT_EQ(simulated.distribution[2].value, 0);
  EXPECT_FALSE(simulated.mean_steps || simulated.variance_steps);
}

TEST(ChainSimulation, OneRunGivesNoIntervalForTheMean) {
  EXPECT_FALSE(simulate(published_chain(), published::idle, 6, 1, 1).mean_steps);
}

TEST(ChainSimulation, RefusesWorkThatWouldNotEnd) {
  const auto refusal = [](const std::vector<Distribution>& rows, std::uint64_t steps) {
    return test::refusal_of([&] { simulate(numbered_chain(rows), 0, steps, 10'000, 1); });
  };
  EXPECT_THAT(refusal({{1, 1e-30}, {0, 1}}, 1), HasSubstr("rely on the exact values"));
  EXPECT_THAT(refusal({{0, 1}, {1, 0}}, 999'999), HasSubstr("1000 runs at most"));
  EXPECT_EQ(refusal({{0, 1}, {0, 1}}, 999'999), "(accepted)");
}

}  // namespace
}  // namespace holmgang::ai
