#include <gmock/gmock.h>

#include <algorithm>

#include "mode_scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Blue's seat 1 has just grabbed the red flag.
class CarriedFlag : public testing::Test {
 public:
  CarriedFlag() {
    step_onto(1, scene.site(1).position);
    scene.run(one_tick);
  }

  void step_onto(Seat seat, Vec3 point, float aside = 0) {
    scene.avatar(seat).shielded = false;
    scene.place(seat, {point.x, point.z + aside});
  }
  /// In the open, away from both stands.
  void drop() {
    step_onto(1, open_ground);
    scene.knock_out(1);
  }
  std::vector<FlagChange> changes() const {
    std::vector<FlagChange> all;
    std::ranges::transform(scene.events<FlagEvent>(), std::back_inserter(all), &FlagEvent::change);
    return all;
  }

  ModeScene scene{rules_of(Mode::flag)};
  Vec3 open_ground = (scene.site(0).position + scene.site(1).position) / 2.F + Vec3(12, 0, 0);
};

TEST_F(CarriedFlag, AGrabAndACaptureScoreAndTheFlagGoesHome) {
  EXPECT_TRUE(scene.me(1).carries_flag());
  EXPECT_EQ(scene.banner(1).owner, std::nullopt);
  EXPECT_EQ(scene.score(1), points_for_a_grab);
  scene.enter(1, scene.site(0));
  scene.run(1);
  EXPECT_THAT(changes(), ElementsAre(FlagChange::grabbed, FlagChange::captured));
  EXPECT_FALSE(scene.me(1).carries_flag());
  EXPECT_EQ(scene.banner(1).owner, Team::red);
  EXPECT_EQ(scene.team_score(Team::blue), points_for_a_grab + points_for_a_capture);
  EXPECT_EQ(scene.stats(1).objectives.flags_grabbed, 1);
  EXPECT_EQ(scene.stats(1).objectives.flags_captured, 1);
}

TEST_F(CarriedFlag, NobodyTakesItsOwnFlagOrOneThatIsCarried) {
  step_onto(0, scene.site(0).position);
  step_onto(2, scene.position(1), 1);
  step_onto(3, scene.position(1), -1);
  scene.run(1);
  EXPECT_THAT(changes(), ElementsAre(FlagChange::grabbed));
}

TEST_F(CarriedFlag, ALoneCarrierIsSlowAndCannotAttack) {
  scene.place(1, {40, 70});
  EXPECT_THAT(scene.me(1).melee().reason(), HasSubstr("carrier cannot attack"));
  EXPECT_FALSE(scene.me(1).can(ThrowGrenade{}));
  scene.me(1).move_to({70, 0, 70}, Pace::run);
  scene.run(2);
  EXPECT_NEAR(scene.position(1).x, 40 + 2 * scene.rules().carrier_speed, 0.05);
}

TEST_F(CarriedFlag, OnlyAnAllyNearbySpeedsTheCarrier) {
  const auto metres_in_a_second = [&](Seat beside, float distance) {
    scene.place(1, {40, 70});
    scene.place(beside, {40, 70 + distance});
    scene.me(1).move_to({70, 0, 70}, Pace::run);
    scene.run(1);
    return scene.position(1).x - 40;
  };
  EXPECT_NEAR(metres_in_a_second(3, 5), scene.rules().carrier_speed, 0.05);
  EXPECT_NEAR(metres_in_a_second(0, scene.rules().escort_range + 1), scene.rules().carrier_speed, 0.05);
  EXPECT_NEAR(metres_in_a_second(0, 5), scene.rules().escorted_speed, 0.05);
}

TEST_F(CarriedFlag, ACarrierIsHeardEvenStandingStill) {
  scene.watch(3, scene.position(1), noise_reach(Activity::carry_flag) - 1);
  scene.watch(4, scene.position(1), noise_reach(Activity::carry_flag) + 1);
  scene.run(one_turn - one_tick);
  EXPECT_EQ(only(scene.me(3).noises()).action, Activity::carry_flag);
  EXPECT_THAT(scene.me(4).noises(), IsEmpty());
}

TEST_F(CarriedFlag, ADroppedFlagLiesInSightUntilItReturnsByItself) {
  drop();
  scene.watch(0, open_ground, 4);
  EXPECT_THAT(scene.me(0).seen_flags(), testing::Contains(testing::Field(&SeenFlag::position, open_ground)));
  scene.run(scene.rules().flag_return_time - one_tick);
  EXPECT_THAT(changes(), ElementsAre(FlagChange::grabbed, FlagChange::dropped));
  scene.run(one_tick);
  EXPECT_EQ(scene.events<FlagEvent>().at(2).seat, std::nullopt);
  EXPECT_EQ(scene.banner(1).owner, Team::red);
}

TEST_F(CarriedFlag, AnAllyPicksItUpForNoPoint) {
  drop();
  step_onto(2, open_ground);
  scene.run(one_tick);
  EXPECT_EQ(changes().back(), FlagChange::picked_up);
  EXPECT_TRUE(scene.me(2).carries_flag());
  EXPECT_EQ(scene.score(2), 0);
}

TEST_F(CarriedFlag, ItsOwnerReturnsItWithATouch) {
  drop();
  step_onto(4, open_ground);
  scene.run(one_tick);
  EXPECT_EQ(scene.banner(1).owner, Team::red);
  EXPECT_EQ(scene.stats(4).objectives.flags_returned, 1);
}

TEST_F(CarriedFlag, ARaceForItIsDecidedByLot) {
  drop();
  step_onto(2, open_ground, 1);
  step_onto(4, open_ground, -1);
  const State race = scene.state();
  int picked_up = 0;
  for (int trial = 0; trial < 200; ++trial) {
    scene.rewind(race);
    scene.run(one_tick);
    picked_up += only(changes()) == FlagChange::picked_up ? 1 : 0;
  }
  EXPECT_NEAR(picked_up, 100, 25);
}

TEST_F(CarriedFlag, ASampleDoesNotTellWhereAHiddenCarrierIs) {
  // A flag that lay there would show above the wall.
  scene.place(3, {70, 80});
  scene.place(1, {81.5F, 80});
  scene.me(1).crouch();
  scene.run(one_tick);
  ASSERT_FALSE(scene.sees(3, 1));
  for (Seed seed = 0; seed < 5; ++seed) {
    const State sample = scene.sample(3, seed);
    EXPECT_TRUE(scene.looks_the_same(3, sample));
    EXPECT_NE(sample.flags[1].position, scene.position(1));
  }
}

TEST_F(CarriedFlag, ASampleKeepsASeenCarrierAnEmptyStandAndADroppedFlag) {
  const auto expect_true_samples = [&] {
    for (Seed seed = 0; seed < 5; ++seed) {
      const State sample = scene.sample(3, seed);
      EXPECT_TRUE(scene.looks_the_same(3, sample));
      EXPECT_TRUE(PaintBol::can_resume(sample, scene.setup()));
      EXPECT_EQ(sample.sites[1].owner, std::nullopt);
    }
  };
  scene.watch(3, scene.position(1), 5);
  EXPECT_TRUE(scene.seen(3, 1).carries_flag);
  expect_true_samples();
  drop();
  expect_true_samples();
  scene.watch(3, open_ground, 4);
  expect_true_samples();
}

}  // namespace
}  // namespace holmgang::paintbol::test
