#include "lab/stats/ratings.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "lab/stats/result_files.hpp"
#include "support/scratch.hpp"
#include "support/simulated_agents.hpp"

namespace holmgang::lab {
namespace {

Ratings rate_rows(const std::string& csv, const std::optional<std::string>& anchor = std::nullopt) {
  return rate(tally_csv(CsvReader(csv, "r.csv")).tally, anchor);
}

Rating rating_named(const Ratings& ratings, const std::string& name) {
  return ratings.agents.at(std::ranges::find(ratings.agents, name, &Rating::name) - ratings.agents.begin());
}

/// Of the lead of x over y, after pairs that x lost, split and won.
double margin_after_pairs(int lost, int split, int won) {
  ResultTally tally;
  tally.add_pair("x", "y", 0, 0, lost);
  tally.add_pair("y", "x", 1, 0, split);
  tally.add_pair("y", "x", 0, 0, won);
  const Rating x = rating_named(rate(tally, "y"), "x");
  return x.high - x.elo;
}

TEST(Ratings, RankWithinTheirGroupAndEqualOnesShareARank) {
  const Ratings ratings = rate_rows("a,b,result\nx,y,0.5\nx,z,1\nx,z,0.5\ny,z,1\ny,z,0.5\np,q,1\np,q,0.5\n");
  std::string ranks;
  for (const char* name : {"x", "y", "z", "p", "q"})
    ranks += std::to_string(rating_named(ratings, name).rank);
  EXPECT_EQ(ranks, "11312");
}

TEST(Ratings, OfTwoAgentsAreTheirOddsWithADrawAsHalf) {
  ResultTally tally;
  tally.add("x", "y", 1, 700);
  tally.add("y", "x", 0.5, 100);
  tally.add("y", "x", 1, 200);
  const double lead = 400 * std::log10(3.0);
  const Ratings centred = rate(tally);
  EXPECT_NEAR(centred.agents[0].elo, lead / 2, 1e-9);
  EXPECT_NEAR(centred.agents[1].elo, -lead / 2, 1e-9);
  EXPECT_THAT(caveats_of(centred), testing::IsEmpty());

  const Ratings anchored = rate(tally, "y");
  const double margin = 1.96 * elo_per_logit * std::sqrt((0.1875 - 0.025) / 1000) / 0.1875;
  EXPECT_NEAR(anchored.agents[0].low, lead - margin, 0.1);
  EXPECT_NEAR(centred.agents[0].lead.value_or(ai::Estimate()).high, lead + margin, 0.1);
  EXPECT_EQ(anchored.agents[1].low, 0);
  EXPECT_EQ(anchored.agents[1].high, 0);
}

TEST(Ratings, IntervalsFollowHowPairsVary) {
  const double independent = margin_after_pairs(250, 500, 250);
  EXPECT_NEAR(margin_after_pairs(500, 0, 500) / independent, std::sqrt(2.0), 0.01);
  EXPECT_NEAR(margin_after_pairs(50, 900, 50) / independent, std::sqrt(0.2), 0.01);
}

TEST(Ratings, PairsThatAllSplitLeaveRoomForWhatWasNotSeen) {
  // By the rule of three, 3 in 100 pairs could still be won outright, which is worth 10 Elo.
  EXPECT_NEAR(margin_after_pairs(0, 100, 0), 10, 1);
  EXPECT_GT(margin_after_pairs(0, 1, 0), 400);
}

TEST(Ratings, FlagOneSidedResultsAndLeaveTheRestAsTheyWere) {
  ResultTally tally;
  tally.add("x", "y", 1, 30);
  tally.add("y", "x", 1, 10);
  tally.add_pair("top", "x", 1, 1, 10);
  tally.add("y", "between", 1, 5);
  tally.add("between", "bottom", 1, 5);
  const Ratings ratings = rate(tally, "x");
  std::vector<std::string> order;
  for (const Rating& rating : ratings.agents) {
    order.push_back(rating.name + " " + flag_name(rating.flag));
    EXPECT_TRUE(std::isfinite(rating.low) && std::isfinite(rating.high));
  }
  EXPECT_THAT(order, testing::ElementsAre("top unbeaten", "x ", "y ", "between one-sided", "bottom winless"));
  EXPECT_NEAR(rating_named(ratings, "y").elo, -400 * std::log10(3.0), 1e-9);
  EXPECT_NEAR(rating_named(ratings, "top").elo, 400 * std::log10(20.5 / 0.5), 1e-9);
  EXPECT_GT(rating_named(ratings, "top").low, 100);
  EXPECT_EQ(caveats_of(ratings).size(), 3);
}

TEST(Ratings, KeepGroupsApartAndAnchorOnlyOne) {
  const Ratings ratings = rate_rows("a,b,result\np,q,1\np,q,0.5\nx,y,1\nx,y,0.5\ny,z,0.5\n", "q");
  EXPECT_EQ(ratings.groups, 2);
  EXPECT_EQ(rating_named(ratings, "q").group, 1);
  EXPECT_EQ(rating_named(ratings, "q").elo, 0);
  EXPECT_NEAR(rating_named(ratings, "x").elo + 2 * rating_named(ratings, "z").elo, 0, 1e-9);
  EXPECT_THAT(caveats_of(ratings), testing::ElementsAre(testing::HasSubstr("2 groups that never met")));
}

TEST(Ratings, StayFiniteOnSparseAndLopsidedResults) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    ResultTally tally;
    for (int pairing = random.below(30); pairing >= 0; --pairing) {
      const int a = random.below(12), b = (a + 1 + random.below(11)) % 12;
      const double points = random.below(3) / 2.0;
      tally.add(std::to_string(a), std::to_string(b), points, std::int64_t{1} << random.below(21));
    }
    for (const Rating& rating : rate(tally).agents)
      ASSERT_TRUE(rating.low < rating.elo && rating.elo < rating.high && std::isfinite(rating.high)) << trial;
  }
}

TEST(Ratings, IntervalsHoldTheTruthAboutNineteenTimesInTwenty) {
  for (const test::SimulatedGame& game : test::simulated_games) {
    EXPECT_NEAR(interval_coverage(game, {6, 40}, 300), 0.95, 0.02) << game.name;
    EXPECT_NEAR(interval_coverage(game, {60, 1}, 20), 0.96, 0.02) << game.name;
    EXPECT_GT(interval_coverage(game, {2, 5}, 300), 0.94) << game.name;
  }
}

TEST(ResultsCsv, PairsRowsByLabelAndAgents) {
  const FileResults results = tally_csv(
      {"Week 3\nPair;Note;RESULT;B;A\n1;;1;y;x\n1;;0,5;z;x\n;;loss;y;x\n1;;50%;x;y\n2;;1;x;x\n", "r.csv"});
  EXPECT_EQ(results.self_matches, 1);
  const ResultTally::Pairing *with_y = results.tally.find("x", "y"), *with_z = results.tally.find("x", "z");
  ASSERT_TRUE(with_y != nullptr && with_z != nullptr);
  EXPECT_THAT(with_y->pairs, testing::ElementsAre(0, 0, 0, 1, 0));
  EXPECT_THAT(with_y->singles, testing::ElementsAre(1, 0, 0));
  EXPECT_THAT(with_z->singles, testing::ElementsAre(0, 1, 0));
}

TEST(ResultsCsv, NamesTheLineAndTheCause) {
  for (const auto& example : std::vector<std::pair<std::string, std::string>>{
           {"x,y,1\n", "r.csv:1: no header of a known layout"},
           {"a,b,margin\nx,y,1\n", "r.csv:1: no header of a known layout, only 'a', 'b', 'margin'"},
           {"a,b,result,A\n", "r.csv:1: two columns are headed 'A'"},
           {"a,b,result\nx,y,2\n",
            "r.csv:2: the result must be 1, 0.5 or 0, or a score such as 2-1, not '2'"},
           {"a,b,result\nx,y,1\nx,y,0,5\n", "r.csv:3: there are more cells"},
           {"a,b,result\nx,y\n", "r.csv:2: the result is missing"},
           {"a,b,result\nx,,1\n", "r.csv:2: the name under 'b' is missing"},
           {"a,b,result,pair\nx,y,1,7\ny,x,1,7\nx,y,0,7\n", "r.csv:4: 'x' and 'y' meet a third time"}})
    EXPECT_THAT(test::refusal_of([&] { rate_rows(example.first); }), testing::HasSubstr(example.second));
}

}  // namespace
}  // namespace holmgang::lab
