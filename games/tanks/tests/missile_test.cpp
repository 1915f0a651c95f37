#include <gtest/gtest.h>

#include "scene.hpp"

namespace holmgang::tanks::test {
namespace {

bool missile_lands(Stage& stage) {
  EXPECT_TRUE(stage.order(0, Launch{}));
  stage.run_until(20, [&] { return !stage.state.missiles[0].flying; });
  return stage.view(0).tally.missile_hits > 0;
}

TEST(Missiles, ClearAWallThatStopsAShell) {
  // In the middle, against the launcher and against the target.
  for (const float x : {35.F, 21.8F, 48.2F}) {
    for (const float height : {2.5F, 6.F}) {
      SCOPED_TRACE(testing::Message() << "x " << x << ", height " << height);
      Stage stage = face_off(30, {.map = ground_with({wall_between({x, 10}, {x, 50}, height)})});
      stage.order(0, Fire{});
      stage.run(2);
      EXPECT_NEAR(stage.events<BurstEvent>().at(0).position.x, x - 0.4F, 0.01);
      EXPECT_TRUE(missile_lands(stage));
      EXPECT_EQ(stage.tank(1).health, 80);
    }
  }
}

TEST(Missiles, ClearAHill) {
  Terrain terrain = Terrain::flat(120, 60);
  for (int row = 0; row <= 60; ++row) {
    for (int column = 25; column <= 55; ++column)
      terrain.heights[terrain.vertex(column, row)] = 0.6F * static_cast<float>(15 - std::abs(column - 40));
  }
  Stage stage = face_off(40, {.map = std::make_shared<const Map>(terrain, std::vector<Object>{})});
  EXPECT_TRUE(missile_lands(stage));
}

TEST(Missiles, KeepTheirSpeedAlongTheCurve) {
  Stage stage = face_off(40, {.map = ground_with({wall_between({40, 10}, {40, 50}, 8)})});
  stage.order(0, Launch{});
  Vec3 last = stage.tank(0).gun();
  for (stage.step(); stage.state.missiles[0].flying; stage.step()) {
    const SeenMissile seen = stage.view(1).missiles.at(0);
    ASSERT_NEAR(glm::distance(last, seen.position) * ticks_per_second, 10, 0.2);
    ASSERT_NEAR(glm::length(seen.velocity), 10, 0.001);
    last = seen.position;
  }
  EXPECT_GT(stage.time(), 4);
}

TEST(Missiles, FollowSegmentsThatJoinSmoothly) {
  Stage stage = face_off(45, {.map = ground_with({wall_between({40, 10}, {40, 50}, 8)})});
  stage.put(0, {20, 30}, 70);
  stage.order(0, Launch{});
  stage.step();
  const MissileFrame shown = Tanks::frame(stage.state, stage.setup, 1).missiles.at(0);
  const std::vector<Vec3>& controls = shown.controls;
  ASSERT_EQ(controls.size(), 3 * 5 + 1);
  for (std::size_t joint = 3; joint + 1 < controls.size(); joint += 3)
    EXPECT_LT(glm::distance(controls[joint] - controls[joint - 1], controls[joint + 1] - controls[joint]),
              1e-4);
  EXPECT_EQ(shown.curve.front(), stage.tank(0).gun());
  EXPECT_EQ(shown.curve.back(), stage.tank(1).gun());
}

TEST(Missiles, HomeOnAMovingTankFromAnyFacing) {
  for (const float facing : {0.F, 90.F, 180.F}) {
    for (const float flight : {0.F, 90.F, 180.F}) {
      Stage stage = face_off(25, {.map = ground_with({wall_between({30, 20}, {30, 40})})});
      stage.put(0, {20, 30}, facing);
      stage.put(1, {45, 30}, flight);
      stage.order(1, Drive{1});
      EXPECT_TRUE(missile_lands(stage)) << facing << " " << flight;
    }
  }
}

TEST(Missiles, BurnOutOrBurstWhereThereIsNoWay) {
  Stage far = face_off(95, {.rules = {.missile_life = 8}});
  EXPECT_FALSE(missile_lands(far));
  EXPECT_NEAR(far.time(), 8, 0.03);

  Stage walled = face_off(10, {.map = ground_with({wall_between({25, 10}, {25, 50}, 45)})});
  EXPECT_FALSE(missile_lands(walled));
  EXPECT_LT(walled.events<BurstEvent>().at(0).position.x, 25);
}

TEST(Missiles, ATankHasThree) {
  Stage stage = face_off(10);
  for (int launched = 0; launched < 3; ++launched) missile_lands(stage);
  EXPECT_EQ(stage.tank(1).health, 40);
  EXPECT_FALSE(stage.order(0, Launch{}));
}

TEST(Missiles, CanBeShotDown) {
  Stage stage = face_off(40);
  stage.order(0, Launch{});
  stage.run(2.8F);
  stage.order(1, Fire{});
  stage.run(4);
  EXPECT_EQ(stage.view(1).tally.missiles_downed, 1);
  EXPECT_EQ(stage.tank(1).health, 100);
}

TEST(Missiles, DoNotPassOnToTheTargetsSuccessor) {
  Stage stage = face_off(40, {.rules = {.spawn_time = 1}});
  stage.order(0, Launch{});
  stage.step();
  stage.destroy(1);
  stage.run(6);
  EXPECT_NEAR(stage.events<BurstEvent>().at(0).position.x, 60, 0.01);
}

}  // namespace
}  // namespace holmgang::tanks::test
