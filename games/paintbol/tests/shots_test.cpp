#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr Rules true_shots{.shot_spread = 0};

TEST(Aim, TurnsThePlayerAndFollowsTheTarget) {
  Scene scene({{10, 20}}, {{20, 30}});
  scene.me(0).aim(scene.seen(0, 1), BodyPart::legs);
  scene.run(one_turn);
  EXPECT_NEAR(scene.me(0).facing(), 45, 0.1);
  scene.me(1).move_to({20, 0, 10}, Pace::run);
  scene.run(4);
  EXPECT_NEAR(scene.me(0).facing(), -45, 0.1);
  EXPECT_EQ(must(scene.me(0).aiming()).target, 1);
  EXPECT_EQ(must(scene.me(0).aiming()).part, BodyPart::legs);
}

TEST(Aim, TimeGrowsWhileTheTargetIsTheSame) {
  Scene scene({{10, 20}}, {{30, 20}});
  scene.me(0).aim(scene.seen(0, 1));
  scene.run(1);
  EXPECT_FLOAT_EQ(must(scene.me(0).aiming()).time, 1);
  scene.me(0).aim(scene.seen(0, 1), BodyPart::head);
  scene.run(1);
  EXPECT_FLOAT_EQ(must(scene.me(0).aiming()).time, 2);
}

TEST(Aim, TimeRestartsWithANewTarget) {
  Scene scene({{10, 20}}, {{30, 20}, {30, 25}});
  scene.me(0).aim(scene.seen(0, 1));
  scene.run(2);
  scene.me(0).aim(scene.seen(0, 2));
  scene.run(one_turn);
  EXPECT_FLOAT_EQ(must(scene.me(0).aiming()).time, one_turn);
}

TEST(Aim, TimeRestartsAfterAShot) {
  Scene scene({{10, 20}}, {{60, 20}});
  scene.me(0).aim(scene.seen(0, 1));
  scene.run(2);
  scene.me(0).shoot(45);
  scene.run(one_turn);
  EXPECT_LE(must(scene.me(0).aiming()).time, one_turn);
}

TEST(Aim, IsLostWhenTheTargetPassesBehindCover) {
  Scene scene({{10, 20}}, {{30, 15}}, {}, field({bush(25, 20)}));
  scene.me(0).aim(scene.seen(0, 1));
  scene.me(1).move_to({30, 0, 25});
  scene.run(one_turn);
  EXPECT_TRUE(scene.me(0).aiming());
  scene.run(4);
  EXPECT_TRUE(scene.sees(0, 1));
  EXPECT_FALSE(scene.me(0).aiming());
}

TEST(Aim, IsLostWhenTheTargetIsHit) {
  Scene scene({{10, 20}}, {{30, 20}}, true_shots);
  fire(scene, 0, 1);
  scene.run(one_turn);
  EXPECT_FALSE(scene.me(0).aiming());
}

TEST(Aim, EndsWithStopAimingOrLook) {
  for (const Action& ending : {Action(StopAiming{}), Action(Look{10})}) {
    Scene scene({{10, 20}}, {{30, 20}});
    scene.me(0).aim(scene.seen(0, 1));
    scene.run(one_turn);
    ASSERT_TRUE(scene.me(0).order(ending));
    scene.run(one_turn);
    EXPECT_FALSE(scene.me(0).aiming());
  }
}

TEST(Shots, FlyFromTheEyesToTheChosenPart) {
  for (const BodyPart part : {BodyPart::head, BodyPart::chest, BodyPart::legs}) {
    Scene scene({{10, 20}}, {{40, 20}}, true_shots);
    const Vec3 eyes = scene.me(0).eyes();
    fire(scene, 0, 1, part);
    scene.run(one_tick);
    const ShotEvent shot = only(scene.events<ShotEvent>());
    EXPECT_EQ(shot.from, eyes);
    EXPECT_NEAR(shot.to.x, 40, 0.5);
    EXPECT_NEAR(shot.to.y, height_of(part, Stance::standing), 0.05);
    EXPECT_EQ(only(scene.hits()).attack, Attack::shot);
    EXPECT_EQ(only(scene.hits()).headshot, part == BodyPart::head);
  }
}

TEST(Shots, AnObjectInTheWayTakesTheShot) {
  Scene scene({{10, 20}}, {{30, 20}}, true_shots, field({low_wall(28, 20)}));
  EXPECT_FALSE(must(scene.me(0).hit_chance(scene.seen(0, 1), BodyPart::chest)).clear);
  EXPECT_TRUE(must(scene.me(0).hit_chance(scene.seen(0, 1), BodyPart::head)).clear);
  fire(scene, 0, 1, BodyPart::chest);
  scene.run(1);
  EXPECT_THAT(scene.hits(), IsEmpty());
  EXPECT_NEAR(only(scene.events<ShotEvent>()).to.x, 28, 0.8);
  fire(scene, 0, 1, BodyPart::head);
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), ElementsAre(1));
}

TEST(Shots, TheGroundInTheWayTakesTheShot) {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 26, 1);
  Scene scene({{10, 20}}, {{30, 20}}, true_shots, map_of(terrain));
  EXPECT_FALSE(must(scene.me(0).hit_chance(scene.seen(0, 1), BodyPart::legs)).clear);
  fire(scene, 0, 1, BodyPart::legs);
  scene.run(one_tick);
  EXPECT_THAT(scene.hits(), IsEmpty());
}

TEST(Shots, AnAllyInTheWayTakesTheShot) {
  Scene scene({{10, 20}, {28, 20}}, {{30, 20}}, true_shots);
  scene.me(1).crouch();
  scene.run(one_turn);
  EXPECT_FALSE(must(scene.me(0).hit_chance(scene.seen(0, 2), BodyPart::legs)).clear);
  fire(scene, 0, 2, BodyPart::legs);
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), ElementsAre(1));
  EXPECT_EQ(scene.me(1).lives(), 4);
  EXPECT_EQ(scene.me(2).lives(), 5);
}

TEST(Shots, StopAtTheFirstBody) {
  Scene scene({{10, 20}}, {{32, 20}, {30, 20}}, true_shots, field({tree(40, 20)}));
  fire(scene, 0, 2);
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), ElementsAre(2));
}

TEST(Shots, TwoPlayersCanShootEachOtherInOneTick) {
  Scene scene({{10, 20}}, {{30, 20, 180}}, true_shots);
  fire(scene, 0, 1);
  fire(scene, 1, 0);
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), UnorderedElementsAre(0, 1));
}

/// Whether a melee from (20, 20), facing along +z, hits an enemy at that distance and angle from the facing.
bool melee_hits(float distance, float angle) {
  const Vec3 enemy = ahead({20, 0, 20}, 90 + angle, distance);
  Scene scene({{20, 20, 90}}, {{enemy.x, enemy.z}});
  scene.me(0).melee();
  scene.run(one_tick);
  return scene.me(1).lives() == 4;
}

TEST(MeleeAttack, ReachesTwoMetres) {
  EXPECT_TRUE(melee_hits(1.95F, 0));
  EXPECT_FALSE(melee_hits(2.05F, 0));
}

TEST(MeleeAttack, CoversNinetyDegrees) {
  for (const float angle : {-44.F, 44.F}) EXPECT_TRUE(melee_hits(1.5F, angle)) << angle;
  for (const float angle : {-46.F, 46.F, 180.F}) EXPECT_FALSE(melee_hits(1.5F, angle)) << angle;
}

TEST(MeleeAttack, HitsEveryEnemyAndNoAlly) {
  Scene scene({{20, 20}, {21, 20}}, {{21.5F, 21}, {21.5F, 19}});
  scene.me(0).melee();
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), UnorderedElementsAre(2, 3));
  for (const HitEvent& hit : scene.hits()) EXPECT_EQ(hit.attack, Attack::melee);
}

TEST(MeleeAttack, TwoPlayersCanStrikeEachOtherInOneTick) {
  Scene scene({{20, 20}}, {{21, 20, 180}});
  scene.me(0).melee();
  scene.me(1).melee();
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), UnorderedElementsAre(0, 1));
}

TEST(MeleeAttack, NeitherSeatCanRunFromABlowOfTheSameTick) {
  for (const Seat attacker : {0, 1}) {
    Scene scene({{20, 20}}, {{21.9F, 20, 180}});
    scene.me(attacker).melee();
    scene.me(1 - attacker).move_to({attacker == 0 ? 40 : 2, 0, 20}, Pace::run);
    scene.run(one_tick);
    EXPECT_THAT(scene.victims(), ElementsAre(1 - attacker));
  }
}

}  // namespace
}  // namespace holmgang::paintbol::test
