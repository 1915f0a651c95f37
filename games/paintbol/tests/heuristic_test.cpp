#include <gmock/gmock.h>

#include <algorithm>

#include "bots/heuristic.hpp"
#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::SizeIs;

/// Each scene is played from several seeds, so that wandering cannot pass for the behaviour.
constexpr Seed seeds = 5;

SharedMap meadow() {
  static const SharedMap map = map_of(Terrain::flat(100, 100));
  return map;
}

constexpr Rules no_grenades{.grenades = 0};

/// It can neither shoot nor strike, so the enemy stays in the scene.
void disarm(Scene& scene, Seat seat) { scene.avatar(seat).cooldown_ticks = 10'000; }

bool comes_near(Scene& scene, Seat seat, Vec3 point, float seconds) {
  return scene.run_until(seconds, [&] { return scene.me(seat).distance_to(point) < 6; });
}

/// Seat 0 glimpses an enemy at (65, 55), who then vanishes.
void show_a_glimpse(Scene& scene) {
  disarm(scene, 0);
  scene.hand_to(0, HeuristicBot{});
  scene.place(1, {65, 55, 180});
  scene.run(one_turn);
  scene.place(1, {2, 2, 180});
}

TEST(HeuristicAgent, RemembersASighting) {
  for (Seed seed = 0; seed < seeds; ++seed) {
    Scene scene({{50, 50}}, {{}}, no_grenades, meadow(), seed);
    show_a_glimpse(scene);
    EXPECT_TRUE(comes_near(scene, 0, {65, 0, 55}, 10)) << seed;
    EXPECT_THAT(scene.reports(0), Contains("hunt"));
  }
}

TEST(HeuristicAgent, SneaksTheLastMetresToASighting) {
  Scene scene({{50, 50}}, {{}}, no_grenades, meadow());
  show_a_glimpse(scene);
  ASSERT_TRUE(comes_near(scene, 0, {65, 0, 55}, 10));
  EXPECT_EQ(scene.orders<MoveTo>(0).back().mode, Pace::crouch);
}

TEST(HeuristicAgent, GivesUpOnAStaleSighting) {
  Scene scene({{50, 50}}, {{}}, no_grenades, meadow());
  show_a_glimpse(scene);
  scene.run(one_turn);
  EXPECT_TRUE(scene.run_until(40, [&] { return scene.slot(0).state == "explore"; }));
}

TEST(HeuristicAgent, TurnsToFootstepsBehindIt) {
  for (Seed seed = 0; seed < seeds; ++seed) {
    Scene scene({{50, 50}}, {{35, 50}}, {}, meadow(), seed);
    scene.me(1).move_to({35, 0, 70}, Pace::run);
    scene.run(one_turn);
    scene.hand_to(0, HeuristicBot{});
    EXPECT_TRUE(scene.run_until(1, [&] { return scene.sees(0, 1); })) << seed;
    EXPECT_THAT(scene.reports(0), Contains("investigate"));
  }
}

TEST(HeuristicAgent, GoesTowardsAShotBeyondItsSight) {
  for (Seed seed = 0; seed < seeds; ++seed) {
    Scene scene({{50, 50}, {2, 10}}, {{2, 2, 90}}, {}, meadow(), seed);
    fire(scene, 2, 1);
    scene.run(one_turn);
    scene.hand_to(0, HeuristicBot{});
    scene.run(2);
    EXPECT_NEAR(bearing({50, 0, 50}, scene.position(0)), -135, 15) << seed;
  }
}

TEST(HeuristicAgent, TellsAnAllyOfAnEnemy) {
  Scene scene({{50, 50}, {42, 50, 180}}, {{90, 50}}, no_grenades, meadow());
  disarm(scene, 0);
  scene.hand_to(0, HeuristicBot{});
  ASSERT_TRUE(scene.run_until(3, [&] { return !scene.me(1).messages().empty(); }));
  EXPECT_TRUE(std::ranges::any_of(only(scene.me(1).messages()).items, [&](const Item& item) {
    const auto* player = std::get_if<SeenPlayer>(&item);
    return player != nullptr && player->team == Team::red && player->position == scene.position(2);
  }));
}

TEST(HeuristicAgent, GoesWhereItIsToldThatAnEnemyIs) {
  for (Seed seed = 0; seed < seeds; ++seed) {
    Scene scene({{50, 50}, {45, 50}}, {{2, 2}}, no_grenades, meadow(), seed);
    scene.me(1).communicate(10, {SeenPlayer{2, Team::red, {50, 0, 66}}});
    scene.run(one_turn);
    scene.hand_to(0, HeuristicBot{});
    EXPECT_TRUE(comes_near(scene, 0, {50, 0, 66}, 10)) << seed;
  }
}

TEST(HeuristicAgent, FollowsAnAlly) {
  for (Seed seed = 0; seed < seeds; ++seed) {
    Scene scene({{20, 50}, {10, 50}}, {}, {}, meadow(), seed);
    scene.me(0).move_to({95, 0, 50});
    scene.hand_to(1, HeuristicBot{});
    EXPECT_FALSE(scene.run_until(22, [&] { return scene.me(1).distance_to(scene.position(0)) > 25; }))
        << seed;
    EXPECT_THAT(scene.reports(1), Contains("follow"));
  }
}

TEST(HeuristicAgent, AmbushesAnEnemyWhoseBackIsTurned) {
  Scene scene({{10, 20}}, {{16, 20}});
  scene.hand_to(0, HeuristicBot{});
  ASSERT_TRUE(scene.run_until(6, [&] { return !scene.hits().empty(); }));
  EXPECT_EQ(only(scene.hits()).attack, Attack::melee);
  EXPECT_TRUE(only(scene.hits()).stealth);
  EXPECT_THAT(scene.reports(0), Contains("ambush"));
}

TEST(HeuristicAgent, TakesCoverFromEnemiesWhoAimAtIt) {
  Scene scene({{10, 20}}, {{40, 19, 180}, {40, 20, 180}, {40, 21, 180}}, no_grenades, field({bush(14, 23)}));
  disarm(scene, 0);
  scene.hand_to(0, HeuristicBot{});
  for (const Seat enemy : {1, 2, 3}) ASSERT_TRUE(scene.me(enemy).order(Aim{0}));
  EXPECT_TRUE(
      scene.run_until(4, [&] { return !scene.sees(1, 0) && !scene.sees(2, 0) && !scene.sees(3, 0); }));
  EXPECT_THAT(scene.reports(0), Contains("take_cover"));
}

TEST(HeuristicAgent, DodgesAGrenade) {
  for (Seed seed = 0; seed < seeds; ++seed) {
    Scene scene({{50, 50}}, {{2, 2}}, {}, meadow(), seed);
    scene.plant_grenade(1, 52, 50, 1.5F);
    scene.hand_to(0, HeuristicBot{});
    scene.run(2);
    ASSERT_THAT(scene.events<BurstEvent>(), SizeIs(1));
    EXPECT_THAT(scene.hits(), IsEmpty()) << seed;
    EXPECT_THAT(scene.reports(0), Contains("dodge"));
  }
}

TEST(HeuristicAgent, StrikesAnEnemyUpClose) {
  Scene scene({{10, 20}}, {{11.5F, 20, 180}});
  scene.hand_to(0, HeuristicBot{});
  scene.run(1);
  EXPECT_EQ(only(scene.hits()).attack, Attack::melee);
}

TEST(HeuristicAgent, ShootsAnEnemyInTheOpen) {
  Scene scene({{10, 20}}, {{30, 20, 180}}, no_grenades);
  scene.hand_to(0, HeuristicBot{});
  ASSERT_TRUE(scene.run_until(8, [&] { return !scene.hits().empty(); }));
  EXPECT_EQ(only(scene.hits()).attack, Attack::shot);
}

/// The enemy ducks before seat 0 can shoot.
void let_enemy_duck(Scene& scene, Seat enemy) {
  scene.avatar(0).cooldown_ticks = 5;
  scene.hand_to(0, HeuristicBot{});
  scene.me(enemy).crouch();
}

TEST(HeuristicAgent, ThrowsAGrenadeAtAnEnemyWhoDucksBehindCover) {
  Scene scene({{10, 20}}, {{30, 20, 180}}, {}, field({low_wall(28, 20)}));
  let_enemy_duck(scene, 1);
  scene.run(5);
  EXPECT_EQ(only(scene.hits()).attack, Attack::grenade);
  EXPECT_EQ(only(scene.hits()).victim, 1);
}

TEST(HeuristicAgent, KeepsItsGrenadeWhenAnAllyIsBesideTheEnemy) {
  Scene scene({{10, 20}, {26, 23}}, {{30, 20, 180}}, {}, field({low_wall(28, 20)}));
  let_enemy_duck(scene, 2);
  scene.run(3);
  EXPECT_THAT(scene.orders<ThrowGrenade>(0), IsEmpty());
}

}  // namespace
}  // namespace holmgang::paintbol::test
