#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// Puts seat 0 at seat 1's warehouse.
void break_in(Scene& scene, int stock) {
  scene.builder(0).position = scene.home(1);
  scene.builder(1).stock = stock;
}

TEST(Unloading, TakesTwoSecondsAndMakesTheScore) {
  Scene scene;
  scene.builder(0).load = 3;
  scene.run(2 - one_tick);
  EXPECT_EQ(scene.seen(0).action, Activity::unload);
  EXPECT_EQ(scene.seen(0).stock, 0);
  scene.run(one_tick);
  EXPECT_EQ(scene.seen(0).load, 0);
  EXPECT_EQ(scene.seen(0).action, Activity::idle);
  EXPECT_EQ(StealTower::score(scene.state(), scene.setup(), 0), 3);
  EXPECT_EQ(scene.me(0).needed(), 9);
  EXPECT_EQ(scene.builder(0).tally.deliveries, 1);
  EXPECT_THAT(scene.events<UnloadEvent>(), ElementsAre(FieldsAre(0, 3)));
}

TEST(Unloading, NeedsOnesOwnWarehouseWithinReach) {
  for (const auto& [x, stock] : {std::pair(12.4F, 2), {12.6F, 0}, {90.F, 0}}) {
    Scene scene;
    scene.builder(0).position = {x, 20};
    scene.builder(0).load = 2;
    scene.run(3);
    EXPECT_EQ(scene.seen(0).stock, stock) << x;
    EXPECT_EQ(scene.seen(0).load, 2 - stock) << x;
  }
}

TEST(Unloading, StartsAgainAfterLeaving) {
  Scene scene;
  scene.builder(0).load = 1;
  scene.run(1.5F);
  scene.builder(0).position = {20, 20};
  scene.run(one_tick);
  scene.builder(0).position = scene.home(0);
  scene.run(2 - one_tick);
  EXPECT_EQ(scene.seen(0).stock, 0);
  scene.run(one_tick);
  EXPECT_EQ(scene.seen(0).stock, 1);
}

TEST(Stealing, TakesTwoSecondsAndTheVictimsPoints) {
  Scene scene;
  break_in(scene, 8);
  scene.run(2 - one_tick);
  EXPECT_EQ(scene.seen(0).action, Activity::steal);
  EXPECT_EQ(scene.seen(1).stock, 8);
  scene.run(one_tick);
  EXPECT_THAT(scene.events<TheftEvent>(), ElementsAre(FieldsAre(0, 1, 3)));
  EXPECT_EQ(StealTower::score(scene.state(), scene.setup(), 1), 5);
  EXPECT_EQ(StealTower::score(scene.state(), scene.setup(), 0), 0);
  EXPECT_EQ(scene.builder(0).tally.thefts, 1);
  EXPECT_EQ(scene.builder(0).tally.logs_stolen, 3);
  EXPECT_EQ(scene.builder(1).tally.logs_lost, 3);
  scene.builder(0).position = scene.home(0);
  scene.run(2);
  EXPECT_EQ(StealTower::score(scene.state(), scene.setup(), 0), 3);
}

TEST(Stealing, TakesWhatTheClassCanCarryAndTheWarehouseHolds) {
  struct Case {
    Class kind;
    int load, stock, loot;
  };
  for (const auto& [kind, load, stock, loot] : {Case{Class::builder, 2, 8, 1},
                                                {Class::builder, 3, 8, 0},
                                                {Class::builder, 0, 2, 2},
                                                {Class::builder, 0, 0, 0},
                                                {Class::thief, 0, 8, 5},
                                                {Class::thief, 1, 8, 4},
                                                {Class::strongman, 0, 8, 0}}) {
    SCOPED_TRACE(testing::Message() << name_of(kind) << " with " << load << " at " << stock);
    Scene scene({.classes = {kind}});
    break_in(scene, stock);
    scene.builder(0).load = load;
    EXPECT_EQ(scene.me(0).loot_at(scene.seen(1)), loot);
    scene.run(3);
    EXPECT_EQ(scene.seen(0).load, load + loot);
    EXPECT_EQ(scene.seen(1).stock, stock - loot);
    EXPECT_EQ(scene.seen(1).lock > 0, loot > 0);
  }
}

TEST(Stealing, LocksThatWarehouseAgainstEveryoneForThirtySeconds) {
  Scene scene({.homes = {{10, 20}, {90, 20}, {50, 5}}});
  break_in(scene, 8);
  scene.builder(0).stock = 1;
  scene.run(2);
  EXPECT_EQ(scene.seen(1).lock, 30);
  EXPECT_THAT(scene.me(2).open_warehouses(), ElementsAre(testing::Field(&Site::id, 0)));
  scene.builder(2).position = scene.home(1);
  scene.run(30 - one_tick);
  EXPECT_EQ(scene.seen(2).action, Activity::idle);
  scene.run(one_tick);
  EXPECT_EQ(scene.seen(2).action, Activity::steal);
  scene.run(2);
  EXPECT_EQ(scene.seen(1).stock, 2);
}

TEST(Stealing, ALockedWarehouseStillTakesItsOwnersLogs) {
  Scene scene;
  break_in(scene, 3);
  scene.run(2);
  scene.builder(1).load = 2;
  scene.run(2);
  EXPECT_GT(scene.seen(1).lock, 0);
  EXPECT_EQ(scene.seen(1).stock, 2);
}

TEST(Stealing, OfTwoWhoFinishTogetherOneGetsTheLootByLot) {
  int by_first = 0;
  for (Seed seed = 1; seed <= 100; ++seed) {
    Scene scene({.homes = {{10, 20}, {90, 20}, {50, 5}}, .seed = seed});
    break_in(scene, 8);
    scene.builder(2).position = scene.home(1);
    scene.run(3);
    ASSERT_THAT(scene.events<TheftEvent>(), SizeIs(1));
    by_first += scene.seen(0).load / 3;
  }
  EXPECT_NEAR(by_first, 50, 15);
}

TEST(Stealing, CannotUndoATowerFinishedInTheSameTick) {
  Scene scene;
  break_in(scene, 11);
  scene.builder(1).load = 1;
  scene.run(2);
  EXPECT_THAT(scene.events<TheftEvent>(), IsEmpty());
  EXPECT_EQ(scene.state().ending.value().winner, 1);
}

TEST(Endings, TheFirstFinishedTowerWins) {
  Scene scene;
  scene.builder(0).stock = scene.builder(1).stock = 9;
  scene.builder(0).load = 2;
  scene.run(1);
  scene.builder(1).load = 3;
  scene.run(2 - one_tick);
  EXPECT_EQ(scene.seen(0).stock, 11);
  EXPECT_FALSE(scene.state().ending);
  scene.run(one_tick);
  EXPECT_THAT(scene.state().ending.value(), FieldsAre("tower", 1));
  EXPECT_TRUE(scene.me(1).won());
  EXPECT_FALSE(scene.me(0).won());
}

TEST(Endings, OfTowersFinishedTogetherMoreLogsWinAndEqualLogsDraw) {
  for (const int load : {1, 2}) {
    Scene scene;
    scene.builder(0).stock = scene.builder(1).stock = 11;
    scene.builder(0).load = 1;
    scene.builder(1).load = load;
    scene.run(2);
    EXPECT_THAT(scene.state().ending.value(),
                FieldsAre("tower", load == 2 ? std::optional(1) : std::nullopt));
  }
}

TEST(Endings, AtTheTimeLimitTheFullestWarehouseWins) {
  for (const int stock : {4, 5}) {
    Plan plan;
    plan.rules.time_limit = 10;
    Scene scene(plan);
    scene.builder(0).position = {50, 20};
    scene.builder(0).load = 3;
    scene.builder(0).stock = 4;
    scene.builder(1).stock = stock;
    scene.run(10 - one_tick);
    EXPECT_FALSE(scene.state().ending);
    scene.run(one_tick);
    EXPECT_THAT(scene.state().ending.value(),
                FieldsAre("time_limit", stock == 5 ? std::optional(1) : std::nullopt));
  }
}

}  // namespace
}  // namespace holmgang::steal_tower::test
