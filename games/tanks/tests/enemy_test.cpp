#include "bots/enemy.hpp"

#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::tanks::test {
namespace {

using testing::ElementsAre;

/// Along this z a wall stands between the tanks.
constexpr float walled_lane = 50;

/// One enemy bot in seat 1, against a parked player that cannot be destroyed.
class EnemyScene final : public detail::SeatLink<Api> {
 public:
  explicit EnemyScene(Level level, SharedMap map = ground_with({wall_between({25, 40}, {25, 60})}))
      : stage(face_off(60, {.map = std::move(map), .level = level})),
        briefing_(Tanks::brief(stage.setup, 1)) {}

  /// Returns the state of the last turn.
  std::string play(float seconds) {
    for (int left = ticks_in(seconds); left > 0; left -= ticks_per_turn) {
      stage.tank(0).health = 100;
      view_ = stage.view(1);
      Player me(*this, slot_);
      bot.act(me);
      EXPECT_EQ(slot_.error, "");
      for (const Action& order : std::exchange(orders_, {})) stage.order(1, order);
      if (history.empty() || history.back() != slot_.state) history.push_back(slot_.state);
      stage.run(turn_seconds);
    }
    return slot_.state;
  }

  /// The same, with the tanks put back at that distance before each turn.
  std::string hold(float distance, float seconds = 1, float lane = 30) {
    for (int left = ticks_in(seconds); left > 0; left -= ticks_per_turn) {
      stage.put(0, {20, lane});
      stage.put(1, {20 + distance, lane}, 180);
      play(turn_seconds);
    }
    return slot_.state;
  }

  float distance() { return ground_distance(stage.tank(0).position, stage.tank(1).position); }
  const Tally& tally() const { return stage.state.tallies[1]; }

  const Rules& rules() const override { return stage.setup.rules; }
  const Briefing& briefing() const override { return briefing_; }
  const Observation& observe(Sensors /*sensors*/) override { return view_; }
  Answer ask(const Query& query) override { return Tanks::answer(stage.state, stage.setup, 1, query); }
  bool over() const override { return false; }
  std::vector<Action>& orders() override { return orders_; }

  Stage stage;
  EnemyBot bot;
  std::vector<std::string> history;  ///< Without repeats in a row.

 private:
  Briefing briefing_;
  Observation view_;
  std::vector<Action> orders_;
  detail::AgentSlot slot_{.random = Random(1)};
};

TEST(TankEnemy, EachLevelStartsInItsOwnState) {
  EXPECT_EQ(EnemyScene(Level::beginner).play(turn_seconds), "Stay");
  EXPECT_EQ(EnemyScene(Level::intermediate).play(turn_seconds), "Find");
  EXPECT_EQ(EnemyScene(Level::advanced).play(turn_seconds), "Bezier");
}

TEST(TankEnemy, ABeginnerChasesAndAttacksWithMarginsOfTwoMetres) {
  EnemyScene scene(Level::beginner);
  for (const auto& [distance, state] : {std::pair(30.1F, "Stay"),
                                        {29.9F, "Chase"},
                                        {20.1F, "Chase"},
                                        {19.9F, "Attack"},
                                        {21.9F, "Attack"},
                                        {22.1F, "Chase"},
                                        {31.9F, "Chase"},
                                        {32.1F, "Stay"}})
    EXPECT_EQ(scene.hold(distance), state) << distance;
  EXPECT_THAT(scene.history, ElementsAre("Stay", "Chase", "Attack", "Chase", "Stay"));
}

TEST(TankEnemy, AttackNeedsAClearLine) {
  EnemyScene scene(Level::beginner);
  EXPECT_EQ(scene.hold(15, 1, walled_lane), "Chase");
  EXPECT_EQ(scene.hold(15), "Attack");
  EXPECT_EQ(scene.hold(15, 1, walled_lane), "Chase");
}

TEST(TankEnemy, ALineThatComesAndGoesEndsAttackAtMostTwiceASecond) {
  EnemyScene scene(Level::beginner);
  scene.hold(15);
  scene.history.clear();
  for (int turn = 0; turn < 20; ++turn) scene.hold(15, turn_seconds, turn % 2 == 0 ? walled_lane : 30);
  EXPECT_LE(std::ranges::count(scene.history, "Chase"), 4);
}

TEST(TankEnemy, FindLeavesForChaseAndAttackAndChaseForFind) {
  EnemyScene scene(Level::intermediate);
  EXPECT_EQ(scene.hold(30.1F), "Find");
  EXPECT_EQ(scene.hold(29.9F), "Chase");
  EXPECT_EQ(scene.hold(31.9F), "Chase");
  EXPECT_EQ(scene.hold(32.1F), "Find");
  EXPECT_EQ(scene.hold(19.9F), "Attack");
  EXPECT_EQ(scene.hold(25, 2, walled_lane), "Find");
  EXPECT_THAT(scene.history, ElementsAre("Find", "Chase", "Find", "Attack", "Chase", "Find"));
}

TEST(TankEnemy, FindKeepsToItsRange) {
  EnemyScene advanced(Level::advanced);
  advanced.stage.tank(1).missiles = 0;
  EXPECT_EQ(advanced.hold(51.9F, 15), "Find");
  EXPECT_EQ(advanced.hold(52.1F), "Stay");
  EXPECT_EQ(advanced.hold(50.1F), "Stay");
  EXPECT_EQ(advanced.hold(49.9F, 15), "Find");
  EXPECT_THAT(advanced.history, ElementsAre("Bezier", "Find", "Stay", "Find"));

  EnemyScene intermediate(Level::intermediate);
  EXPECT_EQ(intermediate.hold(95), "Find");
  intermediate.bot.parameters.find_range = 90;
  EXPECT_EQ(intermediate.hold(95), "Stay");
}

TEST(TankEnemy, RetreatsFromEveryStateBelow20HealthUntilAbove60) {
  for (const auto& [level, distance, state] : {std::tuple(Level::beginner, 40.F, "Stay"),
                                               {Level::beginner, 25.F, "Chase"},
                                               {Level::beginner, 15.F, "Attack"},
                                               {Level::intermediate, 40.F, "Find"},
                                               {Level::advanced, 40.F, "Bezier"}}) {
    EnemyScene scene(level);
    scene.stage.tank(1).health = 20;
    EXPECT_EQ(scene.hold(distance, 0.5F), state);
    for (const auto& [health, next] : {std::pair(19, "Retreat"), {60, "Retreat"}, {61, "Stay"}}) {
      scene.stage.tank(1).health = health;
      EXPECT_EQ(scene.hold(distance, turn_seconds), next) << state << " at " << health;
    }
  }
}

TEST(TankEnemy, FleesOutOfRangeAndReturnsToItsPostOnceMended) {
  EnemyScene scene(Level::beginner);
  scene.stage.tank(1).post = {60, 0, 15};
  scene.hold(15);
  scene.stage.tank(1).health = 10;
  scene.play(25);
  EXPECT_GT(scene.distance(), scene.rules().shell_range());
  scene.stage.tank(1).health = 100;
  scene.play(25);
  EXPECT_LT(ground_distance(scene.stage.tank(1).position, scene.stage.tank(1).post), 5);
}

TEST(TankEnemy, FindAndBezierTradePlacesOnHalfOfOneTossASecond) {
  constexpr int seconds = 200;
  EnemyScene scene(Level::advanced);
  scene.stage.setup.rules.missile_life = 1;  // The player is out of reach, so it keeps its missiles.
  scene.hold(45, turn_seconds);
  int changes = 0;
  for (int second = 0; second < seconds; ++second) {
    const std::string before = scene.history.back();
    ASSERT_EQ(scene.hold(45, 1 - turn_seconds), before);
    changes += scene.hold(45, turn_seconds) == before ? 0 : 1;
  }
  EXPECT_NEAR(changes, seconds / 2., 21);  // Three standard errors.
  EXPECT_THAT(scene.history, testing::Each(testing::AnyOf("Find", "Bezier")));
}

TEST(TankEnemy, OnlyAnAdvancedOneLaunchesMissiles) {
  for (const Level level : {Level::beginner, Level::intermediate, Level::advanced}) {
    EnemyScene scene(level);
    scene.hold(45, 40);
    EXPECT_EQ(scene.tally().missiles_launched, level == Level::advanced ? 3 : 0);
  }
}

TEST(TankEnemy, DrivesToItsPostAndWaitsThereUntilItIsHit) {
  EnemyScene scene(Level::beginner);
  Tank& tank = scene.stage.tank(1);
  tank.post = {55, 0, 20};
  scene.play(15);
  EXPECT_LT(ground_distance(tank.position, tank.post), 5);
  EXPECT_EQ(tank.motion.speed, 0);
  EXPECT_THAT(scene.history, ElementsAre("Stay"));
  tank.hit_at = scene.stage.state.tick;
  EXPECT_EQ(scene.play(8), "Attack");
}

TEST(TankEnemy, AHitWakesItForTenSeconds) {
  for (const auto& [level, state] : {std::pair(Level::beginner, "Chase"), {Level::intermediate, "Find"}}) {
    EnemyScene scene(level);
    scene.bot.parameters.find_range = 50;
    EXPECT_EQ(scene.hold(70), "Stay");
    scene.stage.tank(1).hit_at = scene.stage.state.tick;
    EXPECT_EQ(scene.hold(70, 9.5F), state);
    EXPECT_EQ(scene.hold(70), "Stay");
  }
}

TEST(TankEnemy, AnIntermediateFindsItsWayOutOfAUShapedWall) {
  // The U holds the enemy, and opens away from the player.
  EnemyScene scene(Level::intermediate,
                   ground_with({wall_between({35, 15}, {35, 45}), wall_between({35, 15}, {60, 15}),
                                wall_between({35, 45}, {60, 45})}));
  scene.stage.put(1, {42, 30}, 180);
  scene.bot.parameters.aim_error = 0;
  EXPECT_EQ(scene.play(35), "Attack");
  EXPECT_GT(scene.tally().shell_hits, 0);
}

TEST(TankEnemy, ABeginnerSwervesRoundAShortWall) {
  EnemyScene scene(Level::beginner, ground_with({wall_between({33, 25}, {33, 35})}));
  scene.stage.put(1, {42, 30}, 180);
  EXPECT_EQ(scene.play(20), "Attack");
}

TEST(TankEnemy, ReactionTimeDelaysTheFirstShotAndAimErrorCostsHits) {
  const auto shots_of = [](float reaction_time, float aim_error, float seconds) {
    EnemyScene scene(Level::beginner);
    scene.bot.parameters = {reaction_time, aim_error};
    scene.stage.put(1, {39, 30}, 180);
    scene.play(seconds);
    return scene.tally();
  };
  EXPECT_EQ(shots_of(2, 0, 1.8F).shells_fired, 0);
  EXPECT_EQ(shots_of(2, 0, 2.2F).shells_fired, 1);
  const Tally exact = shots_of(0, 0, 62);
  EXPECT_EQ(exact.shell_hits, exact.shells_fired);
  EXPECT_LT(shots_of(0, 12, 62).shell_hits, exact.shell_hits / 2);
}

}  // namespace
}  // namespace holmgang::tanks::test
