#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

/// Whether a player who faces along +x sees an enemy at that distance and bearing.
bool sees_at(float distance, float direction) {
  const Vec3 enemy = ahead({20, 0, 20}, direction, distance);
  return Scene({{20, 20}}, {{enemy.x, enemy.z}}).sees(0, 1);
}

TEST(Sight, ReachesSixtyMetres) {
  EXPECT_TRUE(sees_at(59.9F, 0));
  EXPECT_FALSE(sees_at(60.1F, 0));
}

TEST(Sight, CoversAHundredAndTwentyDegrees) {
  for (const float direction : {-59.F, 59.F}) EXPECT_TRUE(sees_at(15, direction)) << direction;
  for (const float direction : {-61.F, 61.F, 180.F}) EXPECT_FALSE(sees_at(15, direction)) << direction;
}

TEST(Sight, TurnsWithThePlayer) {
  Scene scene({{20, 20}}, {{30, 20}, {10, 20}});
  scene.me(0).look(180);
  scene.run(one_turn);
  EXPECT_EQ(only(scene.me(0).seen_players()).id, 2);
}

TEST(Sight, IsBlockedByTerrain) {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 20, 3);
  Scene scene({{10, 20}}, {{30, 20}, {20, 25}}, {}, map_of(terrain));
  EXPECT_FALSE(scene.sees(0, 1));
  EXPECT_TRUE(scene.sees(0, 2));
}

TEST(Sight, IsBlockedByTreesAndBushes) {
  for (const Object& object : {tree(20, 20), bush(20, 20)}) {
    Scene scene({{10, 20}}, {{30, 20}, {30, 28}}, {}, field({object}));
    EXPECT_FALSE(scene.sees(0, 1));
    EXPECT_TRUE(scene.sees(0, 2));
  }
}

TEST(Sight, IsBlockedByAlliesAndEnemies) {
  EXPECT_FALSE(Scene({{10, 20}, {15, 20}}, {{30, 20}}).sees(0, 2));
  EXPECT_FALSE(Scene({{10, 20}}, {{15, 20}, {30, 20}}).sees(0, 2));
  EXPECT_TRUE(Scene({{10, 20}}, {{15, 21}, {30, 20}}).sees(0, 2));
}

TEST(Sight, AShoulderBesideAThinTrunkIsEnough) {
  EXPECT_TRUE(Scene({{10, 20}}, {{30, 20}}, {}, field({tree(29, 20, 0.15F)})).sees(0, 1));
}

TEST(Sight, CrouchingBehindALowWallHidesAndBlinds) {
  Scene scene({{10, 20}}, {{30, 20, 180}}, {}, field({low_wall(28, 20)}));
  EXPECT_TRUE(scene.sees(0, 1));
  EXPECT_TRUE(scene.sees(1, 0));
  scene.me(1).crouch();
  scene.run(one_turn);
  EXPECT_FALSE(scene.sees(0, 1));
  EXPECT_FALSE(scene.sees(1, 0));
}

TEST(Sight, GivesAPlayersIdTeamPositionFacingAndStance) {
  Scene scene({{10, 20}}, {{30, 25, 70}});
  scene.me(1).crouch();
  scene.run(one_turn);
  EXPECT_EQ(
      to_json(to_value(ref_to(only(scene.me(0).seen_players())))),
      to_json(to_value(ref_to(SeenPlayer{1, Team::red, {30, 0, 25}, 70, Stance::crouched, Activity::idle}))));
}

TEST(Sight, GivesAPlayersCurrentAction) {
  const std::vector<std::pair<std::vector<Action>, Activity>> cases{
      {{MoveTo{30, 35, Pace::run}}, Activity::run},
      {{MoveTo{30, 35, Pace::walk}}, Activity::walk},
      {{MoveTo{30, 35, Pace::crouch}}, Activity::crouch},
      {{Aim{0}}, Activity::aim},
      {{Aim{0}, Shoot{45}}, Activity::shoot},
      {{Melee{}}, Activity::melee},
      {{ThrowGrenade{0, 45, 1}}, Activity::throw_grenade},
      {{Communicate{1}}, Activity::communicate}};
  for (const auto& [actions, activity] : cases) {
    SCOPED_TRACE(name_of(activity));
    Scene scene({{10, 20}}, {{30, 20, 180}});
    for (const Action& action : actions) ASSERT_TRUE(scene.me(1).order(action));
    scene.run(one_turn);
    EXPECT_EQ(scene.seen(0, 1).action, activity);
    scene.me(1).stop();
    scene.me(1).stop_aiming();
    scene.run(one_turn);
    EXPECT_EQ(scene.seen(0, 1).action, Activity::idle);
  }
}

TEST(Sight, SortsEnemiesFromAlliesNearestFirst) {
  Scene scene({{10, 20}, {15, 25}}, {{40, 20}, {25, 15}});
  EXPECT_EQ(only(scene.me(0).seen_allies()).id, 1);
  ASSERT_THAT(scene.me(0).seen_enemies(), SizeIs(2));
  EXPECT_EQ(scene.me(0).seen_enemies().back().id, 2);
  EXPECT_EQ(must(scene.me(0).nearest_enemy()).id, 3);
  EXPECT_FALSE(scene.me(2).nearest_enemy());
}

TEST(Sight, GivesAnObjectsPositionAndDimensions) {
  Scene scene({{10, 20}}, {}, {}, field({low_wall(30, 22, 8)}));
  const SeenObject wall = only(scene.me(0).seen_objects());
  EXPECT_EQ(wall.kind, ObjectKind::log);
  EXPECT_EQ(wall.position, Vec3(30, 0, 22));
  EXPECT_LT(glm::distance(wall.size, Vec3(1.6F, 1.36F, 8)), 0.05F);
}

TEST(Sight, MissesObjectsThatAreBehindTooFarOrHidden) {
  Scene scene({{10, 20}}, {}, {}, field({tree(20, 20, 1.5F), bush(3, 20), bush(75, 35), bush(40, 20)}));
  EXPECT_EQ(only(scene.me(0).seen_objects()).kind, ObjectKind::tree);
}

TEST(Sight, APlayerCanHideAnObject) {
  const SharedMap map = field({bush(40, 20)});
  EXPECT_THAT(Scene({{10, 20}}, {{11, 20}}, {}, map).me(0).seen_objects(), IsEmpty());
  EXPECT_THAT(Scene({{10, 20}}, {{11, 22}}, {}, map).me(0).seen_objects(), SizeIs(1));
}

TEST(Sight, ShowsAGrenadeInFlightAndOnTheGround) {
  Scene scene({{10, 20}}, {{40, 30, -135}, {40, 10}});
  scene.me(0).throw_grenade_at({30, 0, 20});
  scene.run(one_turn);
  EXPECT_FALSE(only(scene.me(1).seen_grenades()).landed);
  EXPECT_GT(only(scene.me(1).seen_grenades()).position.y, 1);
  scene.run(1.5F);
  EXPECT_TRUE(only(scene.me(1).seen_grenades()).landed);
  EXPECT_NEAR(only(scene.me(1).seen_grenades()).position.x, 30, 0.3);
  EXPECT_THAT(scene.me(2).seen_grenades(), IsEmpty());
}

TEST(Sight, MissesAGrenadeBehindCover) {
  Scene scene({{10, 20}}, {}, {}, field({low_wall(28, 20)}));
  scene.plant_grenade(0, 30, 20);
  EXPECT_THAT(scene.me(0).seen_grenades(), IsEmpty());
}

TEST(Sight, APlayerKnowsItselfAndTheTimeButNotTheScore) {
  Scene scene({{10, 20, 30}}, {{90, 20}});
  scene.run(1.5F);
  const Player me = scene.me(0);
  EXPECT_FLOAT_EQ(me.time(), 1.5F);
  EXPECT_EQ(me.position(), Vec3(10, 0, 20));
  EXPECT_FLOAT_EQ(me.facing(), 30);
  EXPECT_EQ(me.team(), Team::blue);
  EXPECT_EQ(me.map_size(), Vec2(100, 40));

  const std::uint64_t known = hash_of(ref_to(me.observation()));
  scene.avatar(0).tally.hit_points = 7;
  scene.avatar(1).lives = 1;
  EXPECT_EQ(hash_of(ref_to(me.observation())), known);
}

}  // namespace
}  // namespace holmgang::paintbol::test
