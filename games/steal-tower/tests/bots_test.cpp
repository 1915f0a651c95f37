#include <gmock/gmock.h>

#include <algorithm>

#include "bots/casual.hpp"
#include "bots/greedy.hpp"
#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::SizeIs;
using testing::UnorderedElementsAreArray;

bool run_to_delivery(Scene& scene) {
  return scene.run_until(60, [&] { return scene.builder(0).tally.deliveries == 1; });
}

TEST(Greedy, PrefersAFullTripToTheNearestLog) {
  const std::vector<Vec2> cluster{{66, 20}, {68, 20}, {70, 20}};
  Plan plan{.homes = {{50, 20}, {90, 5}}, .logs = cluster};
  plan.logs.emplace_back(36, 20);
  Scene scene(plan);
  scene.hand_to(0, GreedyBot{});
  ASSERT_TRUE(run_to_delivery(scene));
  EXPECT_THAT(scene.pick_ups(0), UnorderedElementsAreArray(cluster));
}

TEST(Greedy, BringsHomeAPartLoadRatherThanGoFarForMore) {
  Scene scene({.logs = {{18, 20}, {80, 20}}});
  scene.hand_to(0, GreedyBot{});
  ASSERT_TRUE(run_to_delivery(scene));
  EXPECT_EQ(scene.builder(0).stock, 1);
}

TEST(Greedy, FetchesNoMoreThanItsTowerLacks) {
  Scene scene({.logs = {{30, 20}, {33, 20}, {36, 20}}});
  scene.builder(0).stock = 11;
  scene.hand_to(0, GreedyBot{});
  ASSERT_TRUE(run_to_delivery(scene));
  EXPECT_THAT(scene.pick_ups(0), SizeIs(1));
}

TEST(Greedy, NeverStandsStillWhileThereAreLogs) {
  Plan plan;
  for (int i = 0; i < 12; ++i) plan.logs.emplace_back(20 + 3 * i, 10 + 7 * (i % 4));
  Scene scene(plan);
  scene.hand_to(0, GreedyBot{});
  int still = 0;
  ASSERT_TRUE(scene.run_until(200, [&] {
    still = scene.seen(0).action == Activity::idle ? still + 1 : 0;
    EXPECT_LE(still, ticks_per_turn) << scene.time();
    return scene.me(0).won();
  }));
}

TEST(Greedy, TakesABoosterOnlyIfItSavesTime) {
  for (const auto& [z, boosters] : {std::pair(23.F, 1), {39.F, 0}}) {
    Scene scene({.logs = {{50, 20}}, .boosters = {{12, z}}});
    scene.hand_to(0, GreedyBot{});
    ASSERT_TRUE(run_to_delivery(scene));
    EXPECT_EQ(scene.builder(0).tally.boosters, boosters) << z;
  }
}

TEST(Greedy, SpiteDecidesBetweenNearLogsAndAFarWarehouse) {
  for (const auto& [spite, expected] : {std::pair(0.F, "gather"), {1000.F, "steal"}}) {
    Scene scene({.logs = {{20, 20}, {22, 20}, {24, 20}}});
    scene.builder(1).stock = 6;
    scene.hand_to(0, GreedyBot{.parameters = {spite}});
    scene.run(one_tick);
    EXPECT_EQ(scene.report(0), expected);
  }
}

TEST(Greedy, RobsEqualRivalsEquallyOften) {
  int of_first = 0;
  for (Seed seed = 1; seed <= 100; ++seed) {
    Scene scene({.homes = {{50, 20}, {30, 20}, {70, 20}}, .seed = seed});
    scene.builder(1).stock = scene.builder(2).stock = 3;
    scene.hand_to(0, GreedyBot{});
    scene.run(one_tick);
    of_first += scene.builder(0).destination == scene.home(1) ? 1 : 0;
  }
  EXPECT_NEAR(of_first, 50, 15);
}

TEST(Greedy, PlansAgainWhenAWarehouseOpens) {
  Scene scene({.homes = {{10, 20}, {30, 30}}, .logs = {{80, 20}}});
  scene.builder(1).stock = 6;
  scene.builder(1).locked_until = ticks_in(2);
  scene.hand_to(0, GreedyBot{});
  scene.run(2 + one_turn);
  EXPECT_THAT(scene.reports(0), ElementsAre("gather", "steal"));
}

TEST(Greedy, FinishesUnloadingBeforeItPlansAgain) {
  Scene scene({.homes = {{10, 20}, {30, 30}}});
  scene.builder(0).load = 1;
  scene.builder(1).stock = 6;
  scene.builder(1).locked_until = ticks_in(1);
  scene.hand_to(0, GreedyBot{.parameters = {1000}});
  scene.run(2 + one_turn);
  EXPECT_EQ(scene.builder(0).stock, 1);
  EXPECT_THAT(scene.reports(0), ElementsAre("deliver", "steal"));
}

TEST(Greedy, PlansAgainWhenARivalTakesItsLog) {
  Scene scene({.logs = {{50, 20}, {95, 35}}});
  scene.hand_to(0, GreedyBot{});
  scene.run(1);
  ASSERT_EQ(scene.builder(0).destination, Vec2(50, 20));
  scene.builder(1).position = {50, 20};
  scene.run(2 * one_turn);
  EXPECT_EQ(scene.builder(0).destination, Vec2(95, 35));
}

TEST(Greedy, OnABareFieldItWaitsWhereALogWillReturn) {
  Plan plan{.logs = {{20, 20}}};
  plan.rules.log_return = 1000;
  Scene scene(plan);
  scene.hand_to(0, GreedyBot{});
  scene.run(20);
  EXPECT_THAT(scene.reports(0), ElementsAre("gather", "deliver", "wait"));
  EXPECT_LT(glm::distance(scene.builder(0).position, {20, 20}), 0.01);
}

CasualBot keen_eyed(float reaction_time) { return {.parameters = {reaction_time, 0}}; }

TEST(Casual, ReactsAfterHalfToOneAndAHalfTimesItsReactionTime) {
  std::vector<float> delays;
  for (Seed seed = 1; seed <= 40; ++seed) {
    Scene scene({.logs = {{50, 20}}, .seed = seed});
    scene.hand_to(0, keen_eyed(2));
    ASSERT_TRUE(scene.run_until(5, [&] { return scene.me(0).moving(); }));
    EXPECT_THAT(scene.reports(0), ElementsAre("react", "gather"));
    delays.push_back(scene.time());
  }
  EXPECT_NEAR(std::ranges::min(delays), 1.25, 0.25);
  EXPECT_NEAR(std::ranges::max(delays), 2.9, 0.25);
}

TEST(Casual, RunsOnToALogThatIsGoneUntilItHasReacted) {
  Scene scene({.logs = {{70, 20}, {95, 35}}});
  scene.hand_to(0, keen_eyed(2));
  ASSERT_TRUE(scene.run_until_report(5, 0, "gather"));
  scene.builder(1).position = {70, 20};
  scene.run(1);
  EXPECT_EQ(scene.report(0), "react");
  EXPECT_EQ(scene.builder(0).destination, Vec2(70, 20));
  scene.run(2.5F);
  EXPECT_EQ(scene.builder(0).destination, Vec2(95, 35));
}

TEST(Casual, MisjudgesCloseCallsButNotClearOnes) {
  const auto wrong_choices = [](float further_x, float misjudgement) {
    int wrong = 0;
    for (Seed seed = 1; seed <= 200; ++seed) {
      Scene scene({.logs = {{10, 30}, {further_x, 20}}, .seed = seed});
      scene.hand_to(0, CasualBot{.parameters = {0, misjudgement}});
      scene.run(one_tick);
      wrong += scene.builder(0).destination == Vec2(10, 30) ? 0 : 1;
    }
    return wrong;
  };
  EXPECT_EQ(wrong_choices(22, 0), 0);
  // 12 m seem less than 10 m with chance 0.356.
  EXPECT_NEAR(wrong_choices(22, 0.35F), 71, 20);
  EXPECT_EQ(wrong_choices(80, 0.35F), 0);
}

TEST(Casual, OverlooksWalls) {
  Scene scene({.homes = {{25, 10}, {90, 20}}, .logs = {{36, 10}, {5, 10}}, .map = walled_ground()});
  scene.hand_to(0, keen_eyed(0));
  scene.run(one_tick);
  EXPECT_EQ(scene.builder(0).destination, Vec2(36, 10));
}

TEST(Casual, GoesFurtherForRicherLoot) {
  for (const auto& [stock, expected] : {std::pair(1, "gather"), {3, "steal"}}) {
    Scene scene({.homes = {{10, 20}, {30, 20}}, .logs = {{10, 30}}});
    scene.builder(1).stock = stock;
    scene.hand_to(0, keen_eyed(0));
    scene.run(one_tick);
    EXPECT_THAT(scene.reports(0), Contains(expected));
  }
}

TEST(Casual, GoesHomeWhenFullOrWhenItHasEnough) {
  for (const auto& [stock, fetched] : {std::pair(0, 3), {10, 2}}) {
    Scene scene({.logs = {{20, 20}, {25, 20}, {30, 20}, {35, 20}}});
    scene.builder(0).stock = stock;
    scene.hand_to(0, keen_eyed(0.6F));
    ASSERT_TRUE(run_to_delivery(scene));
    EXPECT_THAT(scene.pick_ups(0), SizeIs(fetched));
  }
}

}  // namespace
}  // namespace holmgang::steal_tower::test
