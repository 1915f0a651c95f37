#include "bots/markov.hpp"

#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

using testing::ElementsAre;

MarkovBot tireless() { return {.parameters = {.idle_chance = 0}}; }
/// It pauses after each deed, and at no other time.
MarkovBot pausing_after_deeds() { return {.parameters = {.idle_chance = 1, .draw_interval = 60}}; }

/// Runs to the first turn after the condition came true.
void run_to_turn_after(Scene& scene, const std::function<bool()>& condition) {
  ASSERT_TRUE(scene.run_until(30, condition));
  scene.run(one_turn);
}

TEST(Markov, StartsIdleAndSetsOutAfterOneSecond) {
  Scene scene({.logs = {{50, 20}}});
  scene.hand_to(0, tireless());
  scene.run(1);
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle"));
  EXPECT_EQ(scene.builder(0).position, scene.home(0));
  scene.run(one_tick);
  EXPECT_EQ(scene.report(0), "GoTo");
  EXPECT_EQ(scene.builder(0).destination, Vec2(50, 20));
}

TEST(Markov, OnEitherWayItDrawsEveryTwoSecondsAndStandsStillForOne) {
  for (const auto& [load, state] : {std::pair(0, "GoTo"), {3, "GoToWarehouse"}}) {
    Scene scene({.logs = {{10, 25}}});
    scene.builder(0).position = {80, 20};
    scene.builder(0).load = load;
    scene.hand_to(0, MarkovBot{.parameters = {.idle_chance = 1}});
    for (int round = 0; round < 4; ++round) {
      const Vec2 before = scene.builder(0).position;
      scene.run(1);
      EXPECT_EQ(scene.builder(0).position, before);
      EXPECT_EQ(scene.report(0), "Idle");
      scene.run(2);
      EXPECT_NEAR(glm::distance(scene.builder(0).position, before), 10, 0.01);
      EXPECT_EQ(scene.report(0), state);
    }
  }
}

TEST(Markov, ADrawPausesItWithTheIdleChance) {
  int pauses = 0;
  constexpr int trials = 400;
  for (Seed seed = 1; seed <= trials; ++seed) {
    Scene scene({.logs = {{80, 20}}, .seed = seed});
    scene.hand_to(0, MarkovBot{});
    // The first draw is at 3 s, and the second at 5 s or later.
    scene.run(5);
    pauses += scene.reports(0).size() > 2 ? 1 : 0;
  }
  EXPECT_NEAR(pauses, 0.35 * trials, 25);
}

TEST(Markov, DrawsAfterAPickUp) {
  for (const bool is_log : {true, false}) {
    Plan plan{.logs = {{80, 20}}};
    (is_log ? plan.logs : plan.boosters).emplace_back(20, 20);
    Scene scene(plan);
    scene.hand_to(0, pausing_after_deeds());
    run_to_turn_after(scene, [&] { return !scene.pick_ups(0).empty(); });
    EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoTo", "Idle"));
  }
}

TEST(Markov, DrawsAfterATheft) {
  Scene scene({.homes = {{10, 20}, {20, 20}}, .logs = {{80, 20}}});
  scene.builder(1).stock = 1;
  scene.hand_to(0, pausing_after_deeds());
  run_to_turn_after(scene, [&] { return scene.builder(0).load == 1; });
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoTo", "Idle"));
}

TEST(Markov, DrawsAfterUnloadingAndNotDuringIt) {
  Scene scene({.logs = {{80, 20}}});
  scene.builder(0).position = {18, 20};
  scene.builder(0).load = 3;
  scene.hand_to(0, MarkovBot{.parameters = {.idle_chance = 1}});
  ASSERT_TRUE(scene.run_until(10, [&] { return scene.builder(0).stock == 3; }));
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoToWarehouse"));
  scene.run(one_turn);
  EXPECT_EQ(scene.report(0), "Idle");
}

TEST(Markov, IdlesForAsLongAsThereIsNoTarget) {
  Scene scene({.logs = {{80, 20}}});
  scene.hand_to(0, tireless());
  scene.me(1).move_to(Vec3(70, 0, 20));
  scene.run(8);
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoTo", "Idle"));
  EXPECT_FALSE(scene.me(0).moving());
  run_to_turn_after(scene, [&] { return !scene.me(0).logs().empty(); });
  EXPECT_EQ(scene.report(0), "GoTo");
}

TEST(Markov, IdlesAfterUnloadingIfThereIsNoTarget) {
  Scene scene;
  scene.builder(0).load = 3;
  scene.hand_to(0, tireless());
  scene.run(3);
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoToWarehouse", "Idle"));
}

TEST(Markov, GoesHomeWhenFullAndOutAgainAfterUnloading) {
  Scene scene({.logs = {{20, 20}, {24, 20}, {28, 20}, {32, 20}}});
  scene.hand_to(0, tireless());
  ASSERT_TRUE(scene.run_until_report(10, 0, "GoToWarehouse"));
  EXPECT_EQ(scene.builder(0).load, 3);
  run_to_turn_after(scene, [&] { return scene.builder(0).stock == 3; });
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoTo", "GoToWarehouse", "GoTo"));
}

TEST(Markov, FromIdleItGoesHomeIfFullOrIfItCarriesAndHomeIsNearerThanAnyLog) {
  struct Case {
    int load;
    float x;
    const char* state;
  };
  for (const auto& [load, x, state] :
       {Case{3, 45, "GoToWarehouse"}, {1, 29, "GoToWarehouse"}, {1, 31, "GoTo"}, {0, 15, "GoTo"}}) {
    Scene scene({.logs = {{50, 20}}});
    scene.builder(0).position = {x, 20};
    scene.builder(0).load = load;
    scene.hand_to(0, tireless());
    scene.run(1 + one_tick);
    EXPECT_THAT(scene.reports(0), ElementsAre("Idle", state)) << load << " at " << x;
  }
}

TEST(Markov, FromIdleItBringsHomeWhatItHasIfTheFieldIsBare) {
  Scene scene;
  scene.builder(0).position = {70, 20};
  scene.builder(0).load = 1;
  scene.hand_to(0, tireless());
  scene.run(1 + one_tick);
  EXPECT_EQ(scene.report(0), "GoToWarehouse");
}

TEST(Markov, WinsWhenItsTowerIsFinished) {
  Scene scene({.logs = {{20, 20}}, .classes = {Class::thief}, .rules = rules_with_goal(1)});
  scene.hand_to(0, tireless());
  scene.run(20);
  EXPECT_THAT(scene.reports(0), ElementsAre("Idle", "GoTo", "GoToWarehouse", "Win"));
}

TEST(Markov, LosesFromAnyStateWhenARivalsTowerIsFinished) {
  for (const auto& [load, state] : {std::pair(0, "Idle"), {0, "GoTo"}, {3, "GoToWarehouse"}}) {
    Scene scene({.logs = {{80, 20}}});
    scene.builder(0).position = {50, 20};
    scene.builder(0).load = load;
    scene.hand_to(0, tireless());
    ASSERT_TRUE(scene.run_until_report(2, 0, state));
    scene.builder(1).stock = 12;
    scene.run(one_tick);
    EXPECT_EQ(scene.report(0), "Lose") << state;
  }
}

Vec2 first_target(Scene& scene) {
  scene.hand_to(0, tireless());
  scene.run(1 + one_tick);
  return scene.builder(0).destination.value();
}

TEST(Markov, TakesTheNearestOfLogsBoostersAndStockedWarehouses) {
  const Vec2 close(20, 20);
  const Vec2 middling(10, 35);
  const Vec2 distant(40, 20);
  for (const Plan& plan : {Plan{.homes = {{10, 20}, distant}, .logs = {close}, .boosters = {middling}},
                           Plan{.homes = {{10, 20}, middling}, .logs = {distant}, .boosters = {close}},
                           Plan{.homes = {{10, 20}, close}, .logs = {middling}, .boosters = {distant}}}) {
    Scene scene(plan);
    scene.builder(1).stock = 1;
    EXPECT_EQ(first_target(scene), close);
  }
}

TEST(Markov, PassesOverAWarehouseThatItCannotRob) {
  for (const std::string reason : {"empty", "locked", "strongman"}) {
    Scene scene({.homes = {{10, 20}, {20, 20}},
                 .logs = {{50, 20}},
                 .classes = {reason == "strongman" ? Class::strongman : Class::builder}});
    scene.builder(1).stock = reason == "empty" ? 0 : 5;
    scene.builder(1).locked_until = reason == "locked" ? 100 : 0;
    EXPECT_EQ(first_target(scene), Vec2(50, 20)) << reason;
  }
}

TEST(Markov, JudgesNearnessByPathLength) {
  Plan plan{.homes = {{25, 10}, {90, 20}}, .logs = {{36, 10}, {5, 10}}, .map = walled_ground()};
  Scene on_foot(plan);
  EXPECT_EQ(first_target(on_foot), Vec2(5, 10));
  plan.trampolines = {over_the_wall};
  Scene by_air(plan);
  EXPECT_EQ(first_target(by_air), Vec2(36, 10));
}

}  // namespace
}  // namespace holmgang::steal_tower::test
