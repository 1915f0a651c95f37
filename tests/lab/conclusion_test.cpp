#include "lab/report/conclusion.hpp"

#include <gmock/gmock.h>

namespace holmgang::lab {
namespace {

using testing::EndsWith;
using testing::StartsWith;

struct HeadToHead {
  const char *a, *b;
  int wins, losses;
};

Ratings rated_after(const std::vector<HeadToHead>& records) {
  ResultTally tally;
  for (const auto& [a, b, wins, losses] : records) {
    if (wins > 0) tally.add(a, b, 1, wins);
    if (losses > 0) tally.add(a, b, 0, losses);
  }
  return rate(tally);
}

std::string concluded_after(const std::vector<HeadToHead>& records) {
  return conclusion_of(rated_after(records), {}, false);
}

TEST(Conclusion, OfTwoAgentsGivesTheLowEndOfTheLead) {
  const Ratings ratings = rated_after({{"x", "y", 75, 25}});
  const int low = static_cast<int>(ratings.agents[0].lead.value_or(ai::Estimate{}).low);
  EXPECT_NEAR(low, 112, 3);  // 191 Elo, less 1.96 errors of 40.
  EXPECT_EQ(conclusion_of(ratings, {}, false), "'x' is the strongest, and leads 'y' by at least " +
                                                   std::to_string(low) + " Elo, with 95% confidence.");
}

TEST(Conclusion, NamesNoWinnerOnFewOrCloseResults) {
  const char* open =
      "'x' has the highest rating, but the 95% intervals do not show that it is better than 'y'.";
  EXPECT_EQ(concluded_after({{"x", "y", 2, 0}}), open);
  EXPECT_EQ(concluded_after({{"x", "y", 55, 45}}), open);
  EXPECT_EQ(concluded_after({{"x", "y", 55, 45}, {"x", "z", 90, 10}, {"y", "z", 90, 10}}), open);
  EXPECT_THAT(concluded_after({{"x", "y", 20, 0}}), StartsWith("'x' is the strongest"));
  EXPECT_EQ(concluded_after({}), "There are no results yet.");
}

TEST(Conclusion, NeedsALeadOverEveryAgentAndNotOnlyOverTheSecond) {
  EXPECT_THAT(concluded_after({{"x", "y", 700, 300}, {"y", "z", 600, 400}}),
              StartsWith("'x' is the strongest, and leads each of the others by"));
  EXPECT_THAT(concluded_after({{"x", "y", 700, 300}, {"y", "new", 2, 1}}), EndsWith("better than 'new'."));
  EXPECT_THAT(concluded_after({{"x", "y", 900, 100}, {"y", "z", 990, 10}, {"new", "z", 2, 0}}),
              EndsWith("better than 'new'."));
}

TEST(Conclusion, TellsOfTiesCyclesAndGroups) {
  EXPECT_EQ(concluded_after({{"x", "y", 5, 5}}), "'x' and 'y' are level at the top.");
  EXPECT_EQ(concluded_after({{"x", "y", 5, 5}, {"y", "z", 5, 5}}), "'x' and 2 others are level at the top.");
  EXPECT_THAT(concluded_after({{"x", "y", 990, 10}, {"y", "z", 700, 300}, {"z", "x", 600, 400}}),
              StartsWith("'z' beats the top-ranked 'x' beyond chance"));
  EXPECT_EQ(concluded_after({{"x", "y", 90, 10}, {"p", "q", 6, 4}}),
            "No agent can be called the best, because they fall into 2 groups that never met.");
}

TEST(Conclusion, OwnsUpToRolesAndFaults) {
  const Ratings ratings = rated_after({{"x", "y", 75, 25}});
  EXPECT_THAT(conclusion_of(ratings, {}, true),
              testing::AllOf(StartsWith("'x' leads 'y'"), EndsWith("includes its role's advantage.")));
  EXPECT_THAT(conclusion_of(ratings, {{"y", {.crashes = 60}}}, false),
              EndsWith("; note that 'y' crashed in 60 of its 100 matches."));
  EXPECT_THAT(conclusion_of(ratings, {{"x", {.timeouts = 3}}, {"y", {.crashes = 1}}}, false),
              EndsWith("'x' was late on 3 of its turns, and 1 more crashed or ran late."));
  EXPECT_THAT(conclusion_of(ratings, {{"y", {.invalid_actions = 9}}}, false), EndsWith("confidence."));
}

}  // namespace
}  // namespace holmgang::lab
