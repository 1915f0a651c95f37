#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

TEST(Movement, RunsAtSixWalksAtThreeAndCreepsAtOneAndAHalfMetresASecond) {
  for (const auto& [pace, speed] : {std::pair(Pace::run, 6.F), {Pace::walk, 3.F}, {Pace::crouch, 1.5F}}) {
    Scene scene({{10, 20}}, {});
    ASSERT_TRUE(scene.me(0).move_to({90, 0, 20}, pace));
    scene.run(4);
    EXPECT_NEAR(scene.position(0).x, 10 + 4 * speed, 0.05) << speed;
    EXPECT_EQ(scene.me(0).stance(), pace == Pace::crouch ? Stance::crouched : Stance::standing);
  }
}

TEST(Movement, ADestinationStandsUntilItIsReached) {
  Scene scene({{10, 20}}, {});
  scene.me(0).move_to({22, 0, 29});
  scene.run(4.5F);
  EXPECT_TRUE(scene.me(0).moving());
  scene.run(1);
  EXPECT_FALSE(scene.me(0).moving());
  EXPECT_LT(scene.me(0).distance_to({22, 0, 29}), 0.01F);
}

TEST(Movement, ANewDestinationReplacesTheOld) {
  Scene scene({{10, 20}}, {});
  scene.me(0).move_to({90, 0, 20});
  scene.run(1);
  scene.me(0).move_to({13, 0, 26});
  scene.run(3);
  EXPECT_LT(scene.me(0).distance_to({13, 0, 26}), 0.01F);
}

TEST(Movement, StopHaltsAtOnce) {
  Scene scene({{10, 20}}, {});
  scene.me(0).move_to({90, 0, 20}, Pace::run);
  scene.run(1);
  scene.me(0).stop();
  scene.run(1);
  EXPECT_NEAR(scene.position(0).x, 16, 0.05);
  EXPECT_FALSE(scene.me(0).moving());
}

TEST(Movement, CrouchingLowersTheEyesUntilThePlayerStands) {
  Scene scene({{10, 20}}, {});
  const float standing_eyes = scene.me(0).eyes().y;
  scene.me(0).crouch();
  scene.run(2);
  EXPECT_EQ(scene.me(0).stance(), Stance::crouched);
  EXPECT_LT(scene.me(0).eyes().y, standing_eyes);
  scene.me(0).stand();
  scene.run(one_turn);
  EXPECT_EQ(scene.me(0).stance(), Stance::standing);
}

TEST(Movement, ARunnerWhoCrouchesCreepsOnAndWalksAfterStanding) {
  Scene scene({{10, 20}}, {});
  scene.me(0).move_to({90, 0, 20}, Pace::run);
  scene.run(1);
  scene.me(0).crouch();
  scene.run(1);
  EXPECT_NEAR(scene.position(0).x, 10 + 6 + 1.5, 0.05);
  scene.me(0).stand();
  scene.run(1);
  EXPECT_NEAR(scene.position(0).x, 10 + 6 + 1.5 + 3, 0.05);
}

TEST(Movement, FacingFollowsMovement) {
  Scene scene({{10, 10}}, {});
  scene.me(0).move_to({10, 0, 30});
  scene.run(one_turn);
  EXPECT_NEAR(scene.me(0).facing(), 90, 1);
}

TEST(Movement, AnAimingPlayerFacesItsTargetWhileMoving) {
  Scene scene({{10, 10}}, {{16, 10}});
  scene.me(0).move_to({10, 0, 30});
  scene.me(0).aim(scene.seen(0, 1));
  scene.run(2);
  EXPECT_NEAR(scene.me(0).facing(), -45, 1);
  scene.me(0).stop_aiming();
  scene.run(one_turn);
  EXPECT_NEAR(scene.me(0).facing(), 90, 1);
}

TEST(Movement, LookTurnsOnTheSpot) {
  Scene scene({{10, 20}}, {});
  scene.me(0).look(270);
  scene.run(one_turn);
  EXPECT_FLOAT_EQ(scene.me(0).facing(), -90);
  EXPECT_EQ(scene.position(0), Vec3(10, 0, 20));
}

TEST(Movement, GoesAroundObjectsAndLakes) {
  Terrain terrain = field_terrain();
  add_lake(terrain, {30, 10}, {40, 30});
  const Object wall = low_wall(18, 20, 30);
  Scene scene({{10, 20}}, {}, {}, map_of(terrain, {wall}));
  scene.me(0).move_to({42, 0, 20}, Pace::run);
  const bool trespassed = scene.run_until(15, [&] {
    const Vec2 feet = on_ground(scene.position(0));
    return wall.footprint().covers(feet) || terrain.water[terrain.cell_at(feet)] != Water::none;
  });
  EXPECT_FALSE(trespassed);
  EXPECT_LT(scene.me(0).distance_to({42, 0, 20}), 0.01F);
}

TEST(Movement, ADestinationInALakeEndsOnTheShore) {
  Terrain terrain = field_terrain();
  add_lake(terrain, {30, 10}, {50, 30});
  Scene scene({{20, 20}}, {}, {}, map_of(terrain));
  scene.me(0).move_to({33, 0, 20}, Pace::run);
  scene.run(5);
  EXPECT_FALSE(scene.me(0).moving());
  EXPECT_NEAR(scene.position(0).x, 29, 1);
}

TEST(Movement, FeetStayOnTheGround) {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 20, 3);
  Scene scene({{10, 20}}, {}, {}, map_of(terrain));
  scene.me(0).move_to({20, 0, 20}, Pace::run);
  scene.run(3);
  EXPECT_NEAR(scene.position(0).y, 3, 0.01);
}

/// Runs the scene, and gives the least distance that there ever was between two players.
float least_gap(Scene& scene, float seconds) {
  float least = 1000;
  for (int tick = 0; tick < to_ticks(seconds); ++tick) {
    scene.run(one_tick);
    for (Seat a = 0; a < scene.state().seats(); ++a) {
      for (Seat b = 0; b < a; ++b)
        least = std::min(least, ground_distance(scene.position(a), scene.position(b)));
    }
  }
  return least;
}

constexpr float touching = 2 * personal_radius - 0.001F;

/// Two shores, joined along z = 10 by a strip of land from x = 10 to 30.
SharedMap causeway(float width) {
  Terrain terrain = Terrain::flat(160, 80, 0.25F);
  add_lake(terrain, {10, 0}, {30, 10 - width / 2});
  add_lake(terrain, {10, 10 + width / 2}, {30, 20});
  return map_of(terrain);
}

/// Spots on a circle of 8 m around (20, 20).
std::vector<Spot> ring(int count) {
  std::vector<Spot> spots(count);
  for (int i = 0; i < count; ++i) {
    const Vec3 point = ahead({20, 0, 20}, 360 * static_cast<float>(i) / static_cast<float>(count), 8);
    spots[i] = {point.x, point.z};
  }
  return spots;
}

TEST(Bodies, HeadOnRunnersPassEachOther) {
  // The starts differ by less than a stride, so the two meet at every phase of a tick.
  for (const float start : {20.F, 20.2F, 20.4F, 20.6F, 20.8F, 21.F}) {
    Scene scene({{10, 20}}, {{start, 20}});
    scene.me(0).move_to({25, 0, 20}, Pace::run);
    scene.me(1).move_to({5, 0, 20}, Pace::run);
    EXPECT_GE(least_gap(scene, 4), touching) << start;
    EXPECT_LT(scene.me(0).distance_to({25, 0, 20}), 0.01F) << start;
    EXPECT_LT(scene.me(1).distance_to({5, 0, 20}), 0.01F) << start;
  }
}

TEST(Bodies, VeryFastRunnersDoNotPassThroughEachOther) {
  Scene scene({{10, 20}}, {{12, 20}}, {.run_speed = 20});
  scene.me(0).move_to({20, 0, 20}, Pace::run);
  scene.me(1).move_to({2, 0, 20}, Pace::run);
  scene.run(one_tick);
  const Vec2 offset = on_ground(scene.position(1) - scene.position(0));
  EXPECT_GE(glm::length(nearest_on_segment({0, 0}, {2, 0}, offset)), touching);
}

TEST(Bodies, ARunnerGoesAroundAStandingPlayerWithoutPushingIt) {
  Scene scene({{10, 20}}, {{15, 20}});
  scene.me(0).move_to({20, 0, 20}, Pace::run);
  EXPECT_GE(least_gap(scene, 3), touching);
  EXPECT_LT(scene.me(0).distance_to({20, 0, 20}), 0.01F);
  EXPECT_EQ(scene.position(1), Vec3(15, 0, 20));
}

TEST(Bodies, ARunnerOvertakesAWalker) {
  Scene scene({{10, 20}, {13, 20}}, {});
  scene.me(0).move_to({60, 0, 20}, Pace::run);
  scene.me(1).move_to({60, 0, 20}, Pace::walk);
  EXPECT_GE(least_gap(scene, 4), touching);
  EXPECT_GT(scene.position(0).x, scene.position(1).x);
}

TEST(Bodies, ACrowdGathersAtOnePointAndCanLeaveAgain) {
  const std::vector<Spot> homes = ring(10);
  Scene scene(homes, {});
  for (Seat seat = 0; seat < 10; ++seat) scene.me(seat).move_to({20, 0, 20}, Pace::run);
  EXPECT_GE(least_gap(scene, 10), touching);
  for (Seat seat = 0; seat < 10; ++seat) {
    EXPECT_FALSE(scene.me(seat).moving()) << seat;
    EXPECT_LT(scene.me(seat).distance_to({20, 0, 20}), 3) << seat;
    scene.me(seat).move_to({homes[seat].x, 0, homes[seat].z}, Pace::run);
  }
  EXPECT_GE(least_gap(scene, 6), touching);
  for (Seat seat = 0; seat < 10; ++seat)
    EXPECT_LT(scene.me(seat).distance_to({homes[seat].x, 0, homes[seat].z}), 0.01F) << seat;
}

TEST(Bodies, RunnersWhoseWaysCrossAtOnePointAllArrive) {
  for (const int count : {3, 4, 6, 10}) {
    const std::vector<Spot> starts = ring(count);
    const auto opposite = [&](Seat seat) { return Vec3(40 - starts[seat].x, 0, 40 - starts[seat].z); };
    Scene scene(starts, {});
    for (Seat seat = 0; seat < count; ++seat) scene.me(seat).move_to(opposite(seat), Pace::run);
    EXPECT_GE(least_gap(scene, 10), touching);
    int arrived = 0;
    for (Seat seat = 0; seat < count; ++seat)
      arrived += scene.me(seat).distance_to(opposite(seat)) < 0.01F ? 1 : 0;
    EXPECT_EQ(arrived, count);
  }
}

TEST(Bodies, UnevenCrowdsGetThroughEachOther) {
  Random random(1);
  int runners = 0;
  int arrived = 0;
  for (int trial = 0; trial < 48; ++trial) {
    std::vector<Spot> starts = ring(3 + trial % 8);
    for (Spot& start : starts) {
      start.x += random.uniform(-0.4F, 0.4F);
      start.z += random.uniform(-0.4F, 0.4F);
    }
    const auto opposite = [&](Seat seat) { return Vec3(40 - starts[seat].x, 0, 40 - starts[seat].z); };
    Scene scene(starts, {});
    for (Seat seat = 0; seat < std::ssize(starts); ++seat) {
      scene.me(seat).move_to(opposite(seat), trial % 3 == 0 ? Pace::walk : Pace::run);
    }
    EXPECT_GE(least_gap(scene, 20), touching);
    for (Seat seat = 0; seat < std::ssize(starts); ++seat, ++runners) {
      arrived += scene.me(seat).distance_to(opposite(seat)) < 0.01F ? 1 : 0;
    }
  }
  EXPECT_GE(arrived, 0.99 * runners);  // In the worst crush, one may run out of patience.
}

TEST(Bodies, TwoFilesPassInACorridor) {
  Scene scene({{8, 10}, {6, 10}, {4, 10}}, {{32, 10}, {34, 10}, {36, 10}}, {}, causeway(3));
  for (Seat seat = 0; seat < 6; ++seat) scene.me(seat).move_to({seat < 3 ? 37 : 3, 0, 10}, Pace::run);
  EXPECT_GE(least_gap(scene, 15), touching);
  for (Seat seat = 0; seat < 6; ++seat) EXPECT_NEAR(scene.position(seat).x, seat < 3 ? 37 : 3, 3) << seat;
}

TEST(Bodies, TwoWhoCannotPassGiveUpAndCanTurnBack) {
  Scene scene({{8, 10}}, {{32, 10}}, {}, causeway(1.5F));
  scene.me(0).move_to({35, 0, 10}, Pace::run);
  scene.me(1).move_to({5, 0, 10}, Pace::run);
  EXPECT_GE(least_gap(scene, 8), touching);
  for (const Seat seat : {0, 1}) {
    EXPECT_NEAR(scene.position(seat).x, 20, 2);
    EXPECT_FALSE(scene.me(seat).moving());
    scene.me(seat).move_to({seat == 0 ? 5 : 35, 0, 10}, Pace::run);
  }
  scene.run(4);
  EXPECT_NEAR(scene.position(0).x, 5, 0.01);
  EXPECT_NEAR(scene.position(1).x, 35, 0.01);
}

TEST(Bodies, SeatOrderDoesNotChangeWhoGetsThrough) {
  std::vector<Spot> spots{{12, 20}, {27, 21}, {20, 13}, {19, 28}, {14, 14}, {26, 25}};
  const auto race_to_the_middle = [](const std::vector<Spot>& starts) {
    Scene scene(starts, {});
    for (Seat seat = 0; seat < 6; ++seat) scene.me(seat).move_to({20, 0, 20}, Pace::run);
    scene.run(5);
    return scene.state().players;
  };
  const std::vector<Avatar> forwards = race_to_the_middle(spots);
  std::ranges::reverse(spots);
  const std::vector<Avatar> backwards = race_to_the_middle(spots);
  for (Seat seat = 0; seat < 6; ++seat)
    EXPECT_EQ(forwards[seat].position, backwards[5 - seat].position) << seat;
}

}  // namespace
}  // namespace holmgang::paintbol::test
