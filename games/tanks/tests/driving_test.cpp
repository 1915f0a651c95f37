#include <gtest/gtest.h>

#include "app/free_drive.hpp"
#include "holmgang/built_ins.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/path_queue.hpp"
#include "scene.hpp"

namespace holmgang::tanks::test {
namespace {

/// It opens towards lesser x.
SharedMap ground_with_a_pocket() {
  return ground_with(
      {wall_between({40, 20}, {55, 20}), wall_between({55, 20}, {55, 40}), wall_between({55, 40}, {40, 40})});
}

bool drives_to(Stage& stage, Seat seat, Vec2 goal, float seconds) {
  stage.order(seat, MoveTo{goal.x, goal.y});
  return stage.run_until(seconds, [&] { return !stage.tank(seat).helm.destination; }) &&
         glm::distance(stage.tank(seat).place(), stage.setup.world->reachable_near(goal)) < 1;
}

TEST(Driving, EachModelHasItsHealthAndSpeed) {
  for (const auto& [model, health, speed] :
       {std::tuple{Model::light, 100, 5}, {Model::medium, 150, 8}, {Model::heavy, 200, 10}}) {
    Stage stage = face_off(90, {.tank = model});
    stage.order(0, Drive{1});
    stage.run(1);
    const float before = stage.tank(0).position.x;
    stage.run(2);
    EXPECT_NEAR(stage.tank(0).position.x - before, 2 * speed, 0.01);
    EXPECT_NEAR(stage.view(1).tanks[0].speed, speed, 0.01);
    EXPECT_EQ(stage.tank(0).health, health);
  }
}

TEST(Driving, HeadTurnsTheShorterWayAt45DegreesASecondAndHolds) {
  Stage stage = face_off(50);
  stage.put(0, {20, 30}, 150);
  stage.order(0, Head{-120});
  stage.run(1);
  EXPECT_NEAR(stage.tank(0).motion.facing, -165, 0.01);
  stage.run(3);
  EXPECT_NEAR(stage.tank(0).motion.facing, -120, 0.001);
  EXPECT_EQ(stage.tank(0).place(), Vec2(20, 30));
}

TEST(Driving, TrainingDrivesAsABattleDoes) {
  Stage stage = face_off(90, {.tank = Model::medium});
  app::FreeDrive free(Model::medium, Perlin{.contours{.height = 0, .sea_level = 0}}.endless(1), {});
  stage.order(0, Drive{1, 0.5F});
  for (int tick = 0; tick < 100; ++tick) {
    stage.step();
    free.tick({1, 0.5F});
  }
  EXPECT_LT(glm::distance(Vec2(20 + free.x(), 30 + free.z()), stage.tank(0).place()), 0.01F);
  EXPECT_EQ(free.message()["facing"], Value(stage.tank(0).motion.facing));
}

TEST(Collisions, AWallStopsATankOrLetsItSlide) {
  const Staging staging{.map = ground_with({wall_between({30, 10}, {30, 50})})};
  for (const float facing : {0.F, 30.F}) {
    Stage stage = face_off(80, staging);
    stage.put(0, {25, 30}, facing);
    stage.order(0, Drive{1});
    stage.run(4);
    EXPECT_NEAR(stage.tank(0).position.x, 30 - 0.4F - tank_radius, 0.01);
    EXPECT_NEAR(stage.view(0).tanks[0].speed, 5 * sin_degrees(facing), 0.05);
  }
}

TEST(Collisions, WaterAndTheEdgeStopATank) {
  Terrain terrain = Terrain::flat(120, 60);
  for (int row = 20; row < 40; ++row) terrain.water[terrain.cell(30, row)] = Water::lake;
  Stage stage = face_off(80, {.map = std::make_shared<const Map>(terrain, std::vector<Object>{})});
  stage.order(0, Drive{1});
  stage.order(1, Drive{-1});
  stage.run(10);
  EXPECT_NEAR(stage.tank(0).position.x, 30 - tank_radius, 0.01);
  EXPECT_NEAR(stage.tank(1).position.x, 120 - tank_radius, 0.01);
}

TEST(Collisions, TanksNeitherOverlapNorPush) {
  for (const float throttle : {0.F, 1.F}) {
    Stage stage = face_off(10, {.tank = Model::heavy});
    stage.order(0, Drive{1});
    stage.order(1, Drive{throttle});
    const auto gap = [&] { return stage.tank(1).position.x - stage.tank(0).position.x - 2 * tank_radius; };
    EXPECT_FALSE(stage.run_until(4, [&] { return gap() < -0.01F || stage.tank(1).position.x > 30; }));
    EXPECT_LT(gap(), 0.01F);
  }
}

TEST(Paths, LeadOutOfAPocketAndAroundIt) {
  Stage stage = face_off(90, {.map = ground_with_a_pocket()});
  stage.put(0, {50, 30});
  const auto line = std::get<Line>(Tanks::answer(stage.state, stage.setup, 0, LineQuery{{60, 30}}));
  EXPECT_FALSE(line.clear || line.drivable);
  const auto route = std::get<Route>(Tanks::answer(stage.state, stage.setup, 0, PathQuery{{60, 30}}));
  EXPECT_NEAR(route.length, 50, 5);
  EXPECT_TRUE(drives_to(stage, 0, {60, 30}, 25));
}

TEST(Paths, LeadAroundAParkedTankAndEndAtOneOnTheGoal) {
  Stage stage = face_off(10);
  EXPECT_TRUE(drives_to(stage, 0, {45, 30}, 9));
  stage.order(0, MoveTo{30, 30});
  EXPECT_TRUE(stage.run_until(12, [&] { return !stage.view(0).destination; }));
  EXPECT_LT(ground_distance(stage.tank(0).position, stage.tank(1).position), 3.2F);
}

TEST(Paths, TwoTanksThatMeetHeadOnPass) {
  Stage stage = face_off(30);
  stage.order(1, MoveTo{10, 30});
  EXPECT_TRUE(drives_to(stage, 0, {60, 30}, 12));
  EXPECT_LT(stage.tank(1).position.x, 15);
}

TEST(Paths, ReachRandomGoalsOnEveryKindOfMap) {
  const Registry registry = built_ins();
  for (const MapGenerator& generator : registry.generators()) {
    const SharedMap map = generator.generate({{"size", "100"}}, 1);
    for (const Model model : {Model::light, Model::heavy}) {
      Stage stage({.rules = {.endless = true, .enemies = 1, .spawn_time = 600}, .map = map, .tank = model});
      stage.destroy(1);
      Random random(1);
      for (int trip = 0; trip < 4; ++trip) {
        const float x = random.uniform(0, 100);
        EXPECT_TRUE(drives_to(stage, 0, {x, random.uniform(0, 100)}, 120))
            << generator.name() << ", " << name_of(model) << ", trip " << trip;
      }
    }
  }
}

TEST(PathQueue, ServesACrowdInTurnWithinTheBudget) {
  Stage stage(
      {.rules = {.mode = Mode::duel, .team_size = 3, .path_budget = 25}, .map = ground_with_a_pocket()});
  for (Seat seat = 0; seat < 6; ++seat) {
    stage.put(seat, {50, 23 + 2.7F * static_cast<float>(seat)});
    stage.tank(seat).helm.destination = Vec2(70, 30);
    request_path(stage.state, seat);
  }
  int ticks = 0;
  for (; !stage.state.path_queue.empty(); ++ticks) {
    ASSERT_LT(ticks, 1000);
    const int spent = serve_paths({stage.state, stage.setup, stage.history});
    const auto waiting = std::ssize(stage.state.path_queue);
    ASSERT_TRUE(waiting == 0 ? spent <= 25 : spent == 25) << spent;
    for (Seat seat = 0; seat < 6; ++seat) ASSERT_EQ(stage.tank(seat).helm.path.empty(), seat >= 6 - waiting);
  }
  EXPECT_GT(ticks, 12);
}

TEST(PathQueue, AGoalThatKeepsChangingStarvesNobody) {
  Stage stage = face_off(90, {.rules = {.path_budget = 20}, .map = ground_with_a_pocket()});
  stage.put(0, {50, 30});
  EXPECT_TRUE(stage.run_until(10, [&] {
    stage.order(0, MoveTo{70, stage.state.tick % 2 == 0 ? 25.F : 35.F});
    stage.order(1, MoveTo{50, stage.state.tick % 2 == 0 ? 25.F : 35.F});
    return !stage.tank(0).helm.path.empty() && !stage.tank(1).helm.path.empty();
  }));
}

TEST(PathQueue, AnotherOrderOrDeathGivesUpTheSearch) {
  Stage stage = face_off(90, {.rules = {.path_budget = 1}, .map = ground_with_a_pocket()});
  stage.order(0, MoveTo{70, 30});
  stage.order(1, MoveTo{50, 30});
  stage.step();
  ASSERT_EQ(stage.state.path_queue.size(), 2);
  stage.destroy(1);
  stage.order(0, Drive{});
  stage.step();
  EXPECT_TRUE(stage.state.path_queue.empty());
  EXPECT_FALSE(stage.state.path_job);
}

}  // namespace
}  // namespace holmgang::tanks::test
