#include <gmock/gmock.h>

#include <limits>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Seat 0 sees its ally 1 and the enemy 2, but not the enemy 3 behind it.
class Ordering : public testing::Test {
 public:
  Scene scene{{{20, 20}, {30, 25}}, {{30, 15}, {5, 20}}};
  Player me = scene.me(0);
};

TEST_F(Ordering, OneTurnCombinesAMoveAnAimAnAttackAndAMessage) {
  EXPECT_TRUE(me.move_to({20, 0, 30}));
  EXPECT_TRUE(me.aim(scene.seen(0, 2)));
  EXPECT_TRUE(me.shoot());
  EXPECT_TRUE(me.communicate(20, {}));
  scene.run(one_turn);
  EXPECT_NEAR(me.position().z, 21.5, 0.05);
  EXPECT_THAT(scene.events<ShotEvent>(), SizeIs(1));
  EXPECT_THAT(scene.me(1).messages(), SizeIs(1));
}

TEST_F(Ordering, ASecondOrderOfAGroupIsRefused) {
  const std::vector<std::pair<std::string, std::vector<Action>>> groups{
      {"move or stance", {Stop{}, MoveTo{1, 1}, Crouch{}, Stand{}}},
      {"aim or look", {Aim{2}, Look{}, StopAiming{}}},
      {"attack", {Melee{}, Shoot{}, ThrowGrenade{}}},
      {"message", {Communicate{}}}};
  for (const auto& [group, actions] : groups) {
    ASSERT_TRUE(me.order(actions.front()));
    for (const Action& action : actions) EXPECT_THAT(me.can(action).reason(), HasSubstr("only one " + group));
  }
}

TEST_F(Ordering, ARefusedOrderDoesNothingButCountAsInvalid) {
  EXPECT_FALSE(me.shoot());
  EXPECT_TRUE(me.melee());
  scene.run(one_turn);
  EXPECT_THAT(scene.events<ShotEvent>(), IsEmpty());
  EXPECT_EQ(scene.slot(0).invalid_actions, 1);
}

TEST_F(Ordering, AskingWhetherAnOrderIsPossibleNeitherGivesNorCountsIt) {
  EXPECT_TRUE(me.can(MoveTo{1, 1}));
  EXPECT_FALSE(me.can(Shoot{}));
  scene.run(one_turn);
  EXPECT_FALSE(me.moving());
  EXPECT_EQ(scene.slot(0).invalid_actions, 0);
}

TEST_F(Ordering, ADestinationMustBeOnTheMap) {
  for (const MoveTo move : {MoveTo{-1, 20}, MoveTo{101, 20}, MoveTo{20, -1}, MoveTo{20, 41}})
    EXPECT_THAT(me.can(move).reason(), HasSubstr("outside the map"));
  EXPECT_TRUE(me.can(MoveTo{0, 0}));
  EXPECT_TRUE(me.can(MoveTo{100, 40}));
}

TEST_F(Ordering, AMovingPlayerMustStopToLook) {
  me.move_to({90, 0, 20});
  EXPECT_THAT(me.look(90).reason(), HasSubstr("stop first"));
  scene.run(one_turn);
  EXPECT_THAT(me.look(90).reason(), HasSubstr("stop first"));
  me.stop();
  EXPECT_TRUE(me.look(90));
}

TEST_F(Ordering, OnlyAnEnemyInSightCanBeAimedAt) {
  EXPECT_THAT(me.can(Aim{1}).reason(), HasSubstr("ally"));
  // A hidden enemy and a seat that does not exist get the same reason.
  for (const Seat target : {0, 3, 50}) EXPECT_THAT(me.can(Aim{target}).reason(), HasSubstr("not in sight"));
  EXPECT_TRUE(me.can(Aim{2}));
}

TEST_F(Ordering, TheHitChanceIsToldOnlyForAnEnemyInSight) {
  EXPECT_THAT(reason_of(me.ask(HitChanceQuery{1})), HasSubstr("ally"));
  for (const Seat target : {0, 3, 50})
    EXPECT_THAT(reason_of(me.ask(HitChanceQuery{target})), HasSubstr("not in sight"));
  EXPECT_THAT(reason_of(me.ask(HitChanceQuery{-1})), HasSubstr("target must be from 0"));
  EXPECT_EQ(reason_of(me.ask(HitChanceQuery{2})), "(answered)");
}

TEST_F(Ordering, ShootingNeedsAnAim) {
  EXPECT_THAT(me.can(Shoot{}).reason(), HasSubstr("aim before shooting"));
  me.aim(scene.seen(0, 2));
  scene.run(one_turn);
  EXPECT_TRUE(me.can(Shoot{}));
  me.stop_aiming();
  EXPECT_THAT(me.can(Shoot{}).reason(), HasSubstr("aim before shooting"));
}

TEST_F(Ordering, AShooterCannotDropItsAimInTheSameTurn) {
  me.aim(scene.seen(0, 2));
  scene.run(one_turn);
  me.shoot();
  EXPECT_THAT(me.stop_aiming().reason(), HasSubstr("keep aiming"));
  EXPECT_THAT(me.look(0).reason(), HasSubstr("keep aiming"));
}

TEST_F(Ordering, AShotOrAMeleeBlocksBothForOneSecond) {
  const State start = scene.state();
  for (const Action& attack : {Action(Shoot{45}), Action(Melee{})}) {
    scene.rewind(start);
    me.aim(scene.seen(0, 2));
    ASSERT_TRUE(me.order(attack));
    scene.run(one_turn);
    EXPECT_FLOAT_EQ(me.cooldown(), 0.5F);
    scene.run(0.4F);
    EXPECT_THAT(me.can(Shoot{}).reason(), HasSubstr("cooldown"));
    EXPECT_THAT(me.can(Melee{}).reason(), HasSubstr("cooldown"));
    EXPECT_TRUE(me.can(ThrowGrenade{}));
    scene.run(one_tick);
    EXPECT_TRUE(me.can(Shoot{}));
    EXPECT_TRUE(me.can(Melee{}));
  }
}

TEST_F(Ordering, APlayerHasThreeGrenades) {
  for (int left = 3; left > 0; --left) {
    EXPECT_EQ(me.grenades(), left);
    EXPECT_TRUE(me.throw_grenade(0, 45, 1));
    scene.run(one_turn);
  }
  EXPECT_THAT(me.throw_grenade(0, 45, 1).reason(), HasSubstr("no grenades"));
}

TEST_F(Ordering, ABadNumberIsRefusedByTheNameOfItsField) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::vector<std::pair<Action, std::string>> cases{
      {MoveTo{nan, 1}, "x must be a finite"},
      {Look{infinity}, "direction must be a finite"},
      {Aim{-1}, "target must be from 0"},
      {Shoot{-1}, "error must be from 0"},
      {ThrowGrenade{0, 91, 1}, "angle must be from -90 to 90"},
      {ThrowGrenade{0, 45, 1.1F}, "force must be from 0 to 1"},
      {ThrowGrenade{0, 45, -0.1F}, "force must be from 0 to 1"},
      {Communicate{-1}, "range must be from 0"},
      {Communicate{10, {SeenPlayer{.position = {nan, 0, 0}}}}, "position"}};
  for (const auto& [action, reason] : cases) EXPECT_THAT(me.can(action).reason(), HasSubstr(reason));
}

TEST_F(Ordering, APlayerWhoIsDisabledOrOutCanDoNothing) {
  scene.avatar(1).lives = 1;
  scene.plant_grenade(2, 25, 22.5F);
  scene.run(one_turn);
  for (const Action& action :
       std::vector<Action>{MoveTo{1, 1}, Stop{}, Crouch{}, Stand{}, Look{}, Aim{2}, StopAiming{}, Shoot{},
                           Melee{}, ThrowGrenade{}, Communicate{}}) {
    EXPECT_THAT(me.can(action).reason(), HasSubstr("is disabled"));
    EXPECT_THAT(scene.me(1).can(action).reason(), HasSubstr("is out"));
  }
}

}  // namespace
}  // namespace holmgang::paintbol::test
