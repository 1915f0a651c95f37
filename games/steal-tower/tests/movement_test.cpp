#include <gmock/gmock.h>

#include <algorithm>

#include "bots/casual.hpp"
#include "bots/greedy.hpp"
#include "bots/markov.hpp"
#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

Plan with_trampoline() { return {.trampolines = {over_the_wall}, .map = walled_ground()}; }

/// Sends seat 0 over the wall, and stops the clock just after it has left the ground.
void take_off(Scene& scene) {
  scene.builder(0).position = {20, 10};
  scene.me(0).move_to(Vec3(40, 0, 10));
  ASSERT_TRUE(scene.run_until(5, [&] { return scene.seen(0).action == Activity::jump; }));
}

TEST(Movement, EachClassRunsAtItsOwnSpeedWhateverItCarries) {
  for (const auto& [kind, speed] :
       {std::pair(Class::builder, 3.F), {Class::thief, 7.F}, {Class::strongman, 2.F}}) {
    Plan plan{.classes = {kind, kind}};
    plan.rules.builder_speed = 3;
    plan.rules.thief_speed = 7;
    plan.rules.strongman_speed = 2;
    Scene scene(plan);
    scene.builder(1).load = 1;
    for (const Seat seat : {0, 1}) scene.me(seat).move_to(Vec3(50, 0, 20));
    scene.run(4);
    EXPECT_NEAR(scene.seen(0).position.x, 10 + 4 * speed, 0.01);
    EXPECT_NEAR(scene.seen(1).position.x, 90 - 4 * speed, 0.01);
    EXPECT_EQ(scene.seen(0).action, Activity::run);
    EXPECT_NEAR(std::abs(scene.seen(1).facing), 180, 0.01);
  }
}

TEST(Movement, AThiefsSpeedFollowsTheNumberOfBuildersUnlessItIsSet) {
  const auto covered = [](std::size_t builders, std::optional<float> speed) {
    Plan plan{.classes = {Class::thief}};
    plan.homes.resize(builders, {90, 20});
    plan.rules.thief_speeds = {3, 4, 6};
    plan.rules.thief_speed = speed;
    Scene scene(plan);
    scene.me(0).move_to(Vec3(50, 0, 20));
    scene.run(1);
    EXPECT_NEAR(scene.seen(0).position.x - 10, scene.me(0).talents().speed, 0.01);
    return scene.seen(0).position.x - 10;
  };
  EXPECT_NEAR(covered(2, std::nullopt), 3, 0.01);
  EXPECT_NEAR(covered(3, std::nullopt), 4, 0.01);
  EXPECT_NEAR(covered(6, std::nullopt), 6, 0.01);
  EXPECT_EQ(covered(6, 7), covered(2, 7));
}

TEST(Movement, ADestinationLastsUntilArrivalOrAStop) {
  Scene scene;
  for (const Seat seat : {0, 1}) scene.me(seat).move_to(Vec3(30, 0, 20));
  scene.run(2);
  scene.me(1).stop();
  scene.run(4);
  EXPECT_NEAR(scene.seen(0).position.x, 30, 0.01);
  EXPECT_NEAR(scene.seen(1).position.x, 80, 0.01);
  for (const Seat seat : {0, 1}) {
    EXPECT_FALSE(scene.me(seat).moving());
    EXPECT_EQ(scene.seen(seat).action, Activity::idle);
  }
}

TEST(Movement, GoesRoundAWallInTheTimeThatThePathQueryImplies) {
  Scene scene({.map = walled_ground()});
  const Route route = scene.me(0).path_to({50, 0, 20});
  EXPECT_NEAR(route.length, 2 * std::hypot(19, 11) + 2, 1);
  scene.me(0).move_to(Vec3(50, 0, 20));
  const Footprint wall = walled_ground()->objects()[0].footprint();
  ASSERT_TRUE(scene.run_until(20, [&] {
    EXPECT_FALSE(wall.covers(scene.builder(0).position));
    return !scene.me(0).moving();
  }));
  EXPECT_NEAR(scene.time(), route.length / 5, one_tick);
}

TEST(Orders, OutsideTheMapOrASecondInOneTickAreRefused) {
  Scene scene;
  for (const Vec3 point : {Vec3(-1, 0, 5), Vec3(101, 0, 5), Vec3(5, 0, -1), Vec3(5, 0, 41)})
    EXPECT_THAT(scene.me(0).move_to(point).reason(), HasSubstr("outside the map"));
  EXPECT_TRUE(scene.me(0).move_to(Vec3(100, 0, 40)));
  EXPECT_THAT(scene.me(0).stop().reason(), HasSubstr("one order"));
  EXPECT_THROW(scene.me(0).path_to({NAN, 0, 0}), std::invalid_argument);
}

TEST(Senses, ShowEverythingButWhereRivalsAreHeading) {
  Scene scene({.logs = {{50, 5}}, .boosters = {{50, 35}}, .classes = {Class::builder, Class::thief}});
  scene.builder(1).load = 2;
  scene.me(1).move_to(Vec3(50, 0, 20));
  scene.run(1);
  const Observation observation = scene.me(0).observation();
  EXPECT_EQ(observation.builders[1].kind, Class::thief);
  EXPECT_EQ(observation.builders[1].load, 2);
  EXPECT_THAT(observation.logs, SizeIs(1));
  EXPECT_THAT(observation.boosters, SizeIs(1));
  EXPECT_FALSE(observation.destination);
  EXPECT_FALSE(StealTower::frame(scene.state(), scene.setup(), 0).players[1].destination);
  const Frame whole = StealTower::frame(scene.state(), scene.setup(), std::nullopt);
  EXPECT_EQ(whole.players[1].destination, Vec2(50, 20));
  EXPECT_THAT(whole.items, testing::ElementsAre(2, 3));
}

TEST(Trampolines, ThrowABuilderOverTheWallAtItsRunningSpeed) {
  Scene scene(with_trampoline());
  take_off(scene);
  float highest = 0;
  ASSERT_TRUE(scene.run_until(5, [&] {
    highest = std::max(highest, scene.seen(0).position.y);
    return !scene.me(0).moving();
  }));
  EXPECT_NEAR(highest, 4.5, 0.05);
  EXPECT_NEAR(scene.time(), 4, 1.01 * one_tick);
  ASSERT_THAT(scene.events<JumpEvent>(), SizeIs(1));
  EXPECT_NEAR(scene.events<JumpEvent>()[0].to.x, 33, 0.01);
  EXPECT_EQ(scene.builder(0).tally.jumps, 1);
}

TEST(Trampolines, WorkOneWay) {
  Scene scene({.homes = {{20, 10}, {40, 10}}, .trampolines = {over_the_wall}, .map = walled_ground()});
  EXPECT_EQ(scene.me(0).path_to({40, 0, 10}).jumps, 1);
  EXPECT_EQ(scene.me(1).path_to({20, 0, 10}).jumps, 0);
  EXPECT_NEAR(scene.me(0).distance(scene.me(0).home(), scene.me(1).home()), 20, 0.01);
  EXPECT_GT(scene.me(0).distance(scene.me(1).home(), scene.me(0).home()), 45);
}

TEST(Trampolines, AJumpIsFinishedBeforeAStop) {
  Scene scene(with_trampoline());
  take_off(scene);
  scene.me(0).stop();
  scene.run(3);
  EXPECT_LT(glm::distance(scene.seen(0).position, Vec3(33, 0, 10)), 0.01);
}

TEST(Trampolines, ANewWayStartsFromTheLanding) {
  Scene scene(with_trampoline());
  take_off(scene);
  const float start = scene.time();
  const Route back = scene.me(0).path_to({20, 0, 10});
  EXPECT_NEAR(back.points.front().x, 33, 0.01);
  scene.me(0).move_to(Vec3(20, 0, 10));
  ASSERT_TRUE(scene.run_until(20, [&] { return !scene.me(0).moving(); }));
  EXPECT_GT(back.length, 45);
  EXPECT_NEAR(scene.time() - start, back.length / 5, one_tick);
}

TEST(Trampolines, NothingIsPickedUpFromTheAir) {
  Scene scene({.logs = {{50, 10}}, .trampolines = {{{27, 10}, {55, 10}}}, .map = walled_ground()});
  scene.builder(0).position = {20, 10};
  scene.me(0).move_to(Vec3(60, 0, 10));
  scene.run(10);
  EXPECT_THAT(scene.events<JumpEvent>(), SizeIs(1));
  EXPECT_THAT(scene.pick_ups(0), IsEmpty());
}

/// Its jumps on the way to a log straight across the wall. From z = 21 on, the way round is the shorter.
int jumps_to_log(const auto& bot, float z) {
  Scene scene({.homes = {{20, z}, {90, 20}},
               .logs = {{40, z}},
               .trampolines = {over_the_wall},
               .map = walled_ground()});
  scene.hand_to(0, bot);
  EXPECT_TRUE(scene.run_until(30, [&] { return scene.builder(0).load == 1; }));
  return scene.builder(0).tally.jumps;
}

TEST(Trampolines, EveryBotTakesOneWhenItIsShorterAndNotWhenItIsLonger) {
  for (const auto& [z, jumps] : {std::pair(10.F, 1), {19.F, 1}, {22.F, 0}, {28.F, 0}}) {
    EXPECT_EQ(jumps_to_log(MarkovBot{}, z), jumps) << z;
    EXPECT_EQ(jumps_to_log(GreedyBot{}, z), jumps) << z;
    EXPECT_EQ(jumps_to_log(CasualBot{}, z), jumps) << z;
  }
}

}  // namespace
}  // namespace holmgang::steal_tower::test
