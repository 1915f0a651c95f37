#include <gmock/gmock.h>

#include <set>

#include "holmgang/core/error.hpp"
#include "scene.hpp"

namespace holmgang::tanks::test {
namespace {

int living_enemies(const Stage& stage) {
  return static_cast<int>(std::ranges::count_if(stage.state.tanks, &Tank::alive)) - 1;
}

TEST(Shells, FlyAtTheirSpeedAndDoTheirDamage) {
  Stage stage = face_off(21.3F);
  ASSERT_TRUE(stage.order(0, Fire{}));
  ASSERT_TRUE(stage.run_until(3, [&] { return stage.tank(1).health < 100; }));
  EXPECT_NEAR(stage.time(), 1, 0.03);
  EXPECT_EQ(stage.tank(1).health, 90);
  EXPECT_EQ(stage.view(1).hit_at, stage.time());
  EXPECT_EQ(stage.view(0).tally.shell_hits, 1);
  EXPECT_TRUE(stage.state.shells.empty());
}

TEST(Shells, AreSpentAfterFortyMetres) {
  Stage stage = face_off(42);
  stage.order(0, Fire{});
  stage.run(3);
  EXPECT_EQ(stage.tank(1).health, 100);
  ASSERT_EQ(stage.events<BurstEvent>().size(), 1);
  EXPECT_NEAR(stage.events<BurstEvent>()[0].position.x, 60, 0.01);
}

TEST(Shells, CannotSkipATankHoweverFast) {
  for (const float distance : {3.F, 10.F, 11.F, 12.F, 13.F}) {
    Stage stage = face_off(distance, {.rules = {.shell_speed = 200}});
    stage.order(0, Fire{});
    stage.run(1);
    EXPECT_EQ(stage.tank(1).health, 90) << distance;
  }
}

TEST(Shells, PassThroughAllies) {
  Stage stage({.rules = {.mode = Mode::duel, .team_size = 2}});
  for (Seat seat = 0; seat < 4; ++seat) stage.put(seat, {20 + 8 * seat, 30});
  stage.order(0, Fire{});
  stage.run(2);
  ASSERT_EQ(stage.events<HitEvent>().size(), 1);
  EXPECT_EQ(stage.events<HitEvent>()[0].victim, 2);
}

TEST(Shells, AreLaidOnAFoeAcrossAValley) {
  Terrain terrain = Terrain::flat(120, 60);
  for (int row = 0; row <= 60; ++row) {
    for (int column = 30; column <= 120; ++column)
      terrain.heights[terrain.vertex(column, row)] = 0.4F * static_cast<float>(column - 30);
  }
  Stage stage = face_off(30, {.map = std::make_shared<const Map>(terrain, std::vector<Object>{})});
  EXPECT_EQ(Tanks::frame(stage.state, stage.setup, 0).players[0].sighted, 1);
  stage.order(0, Fire{});
  stage.run(2);
  EXPECT_EQ(stage.tank(1).health, 90);
}

TEST(Guns, AHeldTriggerFiresAtEachReload) {
  Stage stage = face_off(60, {.rules = {.enemy_reload = 3, .player_reload = 0.5F}});
  for (const Seat seat : {0, 1}) stage.order(seat, Trigger{});
  stage.run(9);
  EXPECT_EQ(stage.view(0).tally.shells_fired, 18);
  EXPECT_EQ(stage.view(1).tally.shells_fired, 3);
  stage.order(0, Trigger{false});
  stage.run(2);
  EXPECT_EQ(stage.view(0).tally.shells_fired, 18);
}

TEST(Orders, ARefusalGivesItsCause) {
  Stage stage;
  EXPECT_EQ(stage.order(5, Drive{}).reason(), "this seat has no tank");
  EXPECT_EQ(stage.order(0, MoveTo{121, 5}).reason(), "(121, 5) is outside the map, which is 120 by 60 m");
  EXPECT_EQ(stage.order(1, Launch{}).reason(), "the tank has no missiles");
  for (const Seat target : {0, 5, 99})
    EXPECT_EQ(stage.order(0, Launch{target}).reason(), "the target is no living foe");
  for (const Action& action : std::vector<Action>{Drive{1}, Fire{}, Trigger{}, Launch{}})
    EXPECT_TRUE(stage.order(0, action));
  EXPECT_EQ(stage.order(0, Head{}).reason(), "only one drive, head or move_to is allowed in a turn");
  stage.step();
  EXPECT_EQ(stage.view(0).tally.shells_fired, 1);
  EXPECT_EQ(stage.order(0, Fire{}).reason(), "the gun is not loaded");
  EXPECT_EQ(stage.order(0, Launch{}).reason(), "its last missile is still in flight");
}

TEST(Repairs, ComeInStepsUpToFullHealth) {
  Stage stage(
      {.rules = {.enemy_repair = 5, .enemy_repair_time = 5, .player_repair = 1, .player_repair_time = 1}});
  stage.tank(0).health = stage.tank(1).health = 88;
  stage.run(9);
  EXPECT_EQ(stage.tank(0).health, 97);
  EXPECT_EQ(stage.tank(1).health, 93);
  stage.run(9);
  EXPECT_EQ(stage.tank(0).health, 100);
  EXPECT_EQ(stage.tank(1).health, 100);
}

TEST(Assault, TheBaseSendsATankEveryFiveSecondsUntilFiveAreAlive) {
  Stage stage;
  for (const int expected : {1, 2, 3, 4, 5, 5, 5}) {
    EXPECT_EQ(living_enemies(stage), expected) << stage.time();
    stage.run(5);
  }
  for (Seat seat = 2; seat <= 5; ++seat)
    EXPECT_GE(ground_distance(stage.tank(seat).position, stage.tank(seat - 1).position), 2 * tank_radius);

  stage.destroy(3);
  stage.run(4.9F);
  EXPECT_FALSE(Tanks::active(stage.state, 3));
  stage.run(0.1F);
  EXPECT_EQ(stage.view(0).tanks[3].life, 2);
  EXPECT_EQ(stage.tank(3).health, 100);
}

TEST(Assault, AKillEarnsGoldByLevelAndOnlyTheAdvancedHaveMissiles) {
  for (const auto& [level, gold] :
       {std::pair{Level::beginner, 100}, {Level::intermediate, 200}, {Level::advanced, 400}}) {
    Stage stage = face_off(10, {.level = level});
    EXPECT_EQ(stage.tank(1).missiles, level == Level::advanced ? 3 : 0);
    stage.order(0, Trigger{});
    ASSERT_TRUE(stage.run_until(10, [&] { return !stage.tank(1).alive(); }));
    EXPECT_EQ(Tanks::score(stage.state, stage.setup, 0), gold);
    EXPECT_EQ(stage.events<KillEvent>().at(0).gold, gold);
    EXPECT_EQ(stage.view(0).tally.shell_hits, 10);
  }
}

std::set<Level> mixed_levels_at(int shell_hits, int missile_hits) {
  Stage stage({.rules = {.endless = true, .enemies = 1, .spawn_time = 0.1F}, .level = Level::mixed});
  stage.state.tallies[1] = {.shell_hits = shell_hits, .missile_hits = missile_hits};
  EXPECT_EQ(stage.view(1).experience, 10 * shell_hits + 50 * missile_hits);
  std::set<Level> levels;
  for (int round = 0; round < 40; ++round) {
    stage.destroy(1);
    stage.run(0.1F);
    levels.insert(stage.tank(1).level);
  }
  return levels;
}

TEST(Assault, MixedEnemiesRiseWithExperience) {
  using testing::ElementsAre;
  EXPECT_THAT(mixed_levels_at(10, 0), ElementsAre(Level::beginner));
  EXPECT_THAT(mixed_levels_at(11, 0), ElementsAre(Level::beginner, Level::intermediate));
  EXPECT_THAT(mixed_levels_at(5, 3), ElementsAre(Level::beginner, Level::intermediate));
  EXPECT_THAT(mixed_levels_at(6, 3), ElementsAre(Level::beginner, Level::intermediate, Level::advanced));
}

std::string ending_of(const Stage& stage) {
  const std::optional<Ending>& ending = stage.state.ending;
  if (!ending) return "none";
  return ending->reason + (ending->winner ? " " + stage.setup.layout.teams[*ending->winner] : " draw");
}

TEST(Assault, EndsByKillsDeathOrTimeUnlessEndless) {
  for (const bool endless : {false, true}) {
    const Staging staging{.rules = {.time_limit = 2, .kills_to_win = 1, .endless = endless}};
    Stage won(staging);
    Stage lost(staging);
    Stage idle(staging);
    won.destroy(1);
    lost.destroy(0, 1);
    for (Stage* stage : {&won, &lost, &idle}) stage->run(3);
    EXPECT_EQ(ending_of(won), endless ? "none" : "kills player");
    EXPECT_EQ(ending_of(lost), "destroyed enemy");
    EXPECT_EQ(ending_of(idle), endless ? "none" : "time_limit enemy");
  }
}

TEST(Duel, TanksAreEqualWhateverTheirOptions) {
  EXPECT_THROW(Stage({.rules = {.mode = Mode::duel}, .tank = Model::heavy}), InputError);
  const Stage stage({.rules = {.mode = Mode::duel, .team_size = 10}, .level = Level::advanced});
  for (const SeenTank& tank : stage.view(0).tanks) {
    EXPECT_EQ(tank.health, 100);
    EXPECT_EQ(tank.missiles, 3);
    EXPECT_EQ(stage.view(tank.seat).top_speed, 5);
  }
}

TEST(Duel, GoesToTheLastTeamAliveElseToTheMostHealth) {
  const Staging staging{.rules = {.mode = Mode::duel, .time_limit = 1, .team_size = 2}};
  Stage even(staging);
  Stage hurt(staging);
  Stage wiped(staging);
  hurt.tank(0).health = 99;
  for (const Seat seat : {2, 3}) wiped.destroy(seat);
  for (Stage* stage : {&even, &hurt, &wiped}) stage->run(2);
  EXPECT_EQ(ending_of(even), "time_limit draw");
  EXPECT_EQ(ending_of(hurt), "time_limit red");
  EXPECT_EQ(ending_of(wiped), "destroyed blue");
}

TEST(Duel, AnEvenExchangeDestroysBoth) {
  Stage stage = face_off(15, {.rules = {.mode = Mode::duel}});
  for (const Seat seat : {0, 1}) stage.order(seat, Trigger{});
  stage.run(60);
  EXPECT_EQ(ending_of(stage), "destroyed draw");
}

TEST(Duel, DealsTheBasesByLot) {
  std::set<float> starts;
  for (Seed seed = 1; seed <= 8; ++seed)
    starts.insert(Stage({.rules = {.mode = Mode::duel}, .seed = seed}).tank(0).position.x);
  EXPECT_EQ(starts.size(), 2);
}

TEST(Setting, ImpossibleTeamsAndMapsAreRefused) {
  const auto refusal = [](const std::function<void()>& attempt) -> std::string {
    try {
      attempt();
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  };
  const auto on = [&](const Terrain& terrain, int team_size) {
    return refusal([&] {
      const Stage stage({.rules = {.mode = Mode::duel, .team_size = team_size},
                         .map = std::make_shared<const Map>(terrain, std::vector<Object>{})});
    });
  };
  using testing::HasSubstr;
  EXPECT_THAT(refusal([] { Tanks::layout({}, 3); }), HasSubstr("takes 2 agents"));
  Terrain sea = Terrain::flat(40, 40);
  std::ranges::fill(sea.water, Water::sea);
  EXPECT_THAT(on(sea, 1), HasSubstr("no ground that a tank can drive on"));
  EXPECT_THAT(on(Terrain::flat(8, 8), 1), HasSubstr("too little open ground"));
  EXPECT_THAT(on(Terrain::flat(20, 10), 10), HasSubstr("team_size: the map has room for"));
  EXPECT_EQ(on(Terrain::flat(20, 20), 1), "accepted");
}

}  // namespace
}  // namespace holmgang::tanks::test
