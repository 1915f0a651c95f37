#include <gmock/gmock.h>

#include <algorithm>

#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

TEST(Logs, AreTakenFromWithinOneMetre) {
  Scene scene({.logs = {{20, 20.9F}, {25, 21.1F}}});
  scene.me(0).move_to(Vec3(30, 0, 20));
  scene.run(5);
  EXPECT_THAT(scene.pick_ups(0), ElementsAre(Vec2(20, 20.9F)));
  EXPECT_EQ(scene.seen(0).load, 1);
  EXPECT_EQ(scene.builder(0).tally.logs_picked, 1);
  EXPECT_THAT(scene.me(1).logs(), SizeIs(1));
}

TEST(Logs, EachClassCarriesItsOwnNumber) {
  for (const auto& [kind, load] : {std::pair(Class::builder, 3), {Class::thief, 1}, {Class::strongman, 5}}) {
    Plan plan{.classes = {kind}};
    for (int x = 20; x < 36; x += 2) plan.logs.emplace_back(x, 20);
    Scene scene(plan);
    scene.me(0).move_to(Vec3(40, 0, 20));
    ASSERT_TRUE(scene.run_until(20, [&] { return !scene.me(0).moving(); }));
    EXPECT_EQ(scene.seen(0).load, load) << name_of(kind);
    EXPECT_TRUE(scene.me(0).full());
    EXPECT_THAT(scene.me(0).logs(), SizeIs(8 - load));
  }
}

TEST(Logs, OnlyWhatFitsIsTakenFromAHeap) {
  Scene scene({.logs = std::vector(5, Vec2(50, 20))});
  scene.builder(0).position = {50, 20};
  scene.run(one_tick);
  EXPECT_EQ(scene.seen(0).load, 3);
}

TEST(Logs, ScoreNothingOnABuildersBack) {
  Scene scene({.logs = {{50, 20}}});
  scene.builder(0).position = {50, 20};
  scene.run(5);
  EXPECT_EQ(scene.seen(0).load, 1);
  EXPECT_EQ(StealTower::score(scene.state(), scene.setup(), 0), 0);
}

TEST(Items, ReturnAfterHalfToOneAndAHalfTimesTheirMean) {
  for (const auto& [kind, mean] : {std::pair(SiteKind::log, 15.F), {SiteKind::booster, 20.F}}) {
    std::vector<float> delays;
    for (Seed seed = 1; seed <= 40; ++seed) {
      Plan plan{.seed = seed};
      (kind == SiteKind::log ? plan.logs : plan.boosters) = {{50, 20}};
      Scene scene(plan);
      scene.builder(0).position = {50, 20};
      scene.run(one_tick);
      scene.builder(0).position = {60, 20};
      const Site& site = scene.setup().world->sites.back();
      ASSERT_TRUE(scene.run_until(60, [&] { return scene.state().has_item(site); }));
      delays.push_back(scene.time() - one_tick);
    }
    EXPECT_NEAR(std::ranges::min(delays) / mean, 0.55, 0.051) << name_of(kind);
    EXPECT_NEAR(std::ranges::max(delays) / mean, 1.45, 0.051) << name_of(kind);
  }
}

TEST(Items, ReachedTogetherGoToOneBuilderByLot) {
  std::vector<int> taken(3);
  for (Seed seed = 1; seed <= 300; ++seed) {
    Scene scene({.homes = {{10, 20}, {90, 20}, {50, 5}}, .logs = {{50, 20}}, .seed = seed});
    for (Seat seat = 0; seat < 3; ++seat) scene.builder(seat).position = {50, 20};
    scene.run(one_tick);
    ASSERT_THAT(scene.events<PickUpEvent>(), SizeIs(1));
    ++taken[scene.events<PickUpEvent>()[0].seat];
  }
  for (const int count : taken) EXPECT_NEAR(count, 100, 25);
}

TEST(Items, AFullBuilderDoesNotKeepALogFromAnother) {
  for (Seed seed = 1; seed <= 10; ++seed) {
    Scene scene({.logs = {{50, 20}}, .seed = seed});
    scene.builder(0).load = 3;
    scene.builder(0).position = scene.builder(1).position = {50, 20};
    scene.run(one_tick);
    EXPECT_EQ(scene.seen(1).load, 1);
  }
}

TEST(Boosters, RaiseSpeedByHalfForFiveSeconds) {
  Scene scene({.boosters = {{20, 20}}});
  scene.builder(0).position = {20, 20};
  scene.builder(0).load = 3;
  scene.run(one_tick);
  EXPECT_EQ(scene.seen(0).boost, 5);
  EXPECT_EQ(scene.builder(0).tally.boosters, 1);
  scene.me(0).move_to(Vec3(80, 0, 20));
  scene.run(5);
  EXPECT_NEAR(scene.seen(0).position.x, 20 + 5 * 7.5, 0.01);
  EXPECT_EQ(scene.seen(0).boost, 0);
  scene.run(1);
  EXPECT_NEAR(scene.seen(0).position.x, 20 + 5 * 7.5 + 5, 0.01);
}

TEST(Boosters, ASecondRenewsTheTimeAndAddsNoSpeed) {
  Scene scene({.boosters = {{12, 20}, {20, 20}}});
  scene.me(0).move_to(Vec3(80, 0, 20));
  ASSERT_TRUE(scene.run_until(5, [&] { return scene.pick_ups(0).size() == 2; }));
  EXPECT_EQ(scene.seen(0).boost, 5);
  const float before = scene.seen(0).position.x;
  scene.run(1);
  EXPECT_NEAR(scene.seen(0).position.x - before, 7.5, 0.01);
}

}  // namespace
}  // namespace holmgang::steal_tower::test
