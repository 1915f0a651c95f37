#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

/// How one side of a shot stands or moves.
struct Posture {
  Stance stance = Stance::standing;
  std::optional<Pace> pace;
};
constexpr Posture standing{};
constexpr Posture crouched{Stance::crouched};
constexpr Posture walking{.pace = Pace::walk};
constexpr Posture running{.pace = Pace::run};

struct Shot {
  float range = 25;
  BodyPart part = BodyPart::chest;
  float aim_time = 1.5F;
  Posture shooter = standing, target = standing;
  float error = 0;
};

/// Brings seats 0 and 1 to the moment before the shot.
void line_up(Scene& scene, const Shot& shot) {
  for (const auto& [seat, posture] : {std::pair(0, shot.shooter), {1, shot.target}}) {
    if (posture.stance == Stance::crouched) scene.me(seat).crouch();
    if (posture.pace) scene.me(seat).move_to({scene.position(seat).x, 0, 39}, *posture.pace);
  }
  scene.run(one_turn);
  // A moving shooter faces its way, so turn it back to the target.
  scene.place(0, {scene.position(0).x, scene.position(0).z, 0});
  if (shot.aim_time == 0) return;
  scene.me(0).aim(scene.seen(0, 1), shot.part);
  scene.run(shot.aim_time);
}

HitChance estimate(const Shot& shot) {
  Scene scene({{10, 5}}, {{10 + shot.range, 5}});
  line_up(scene, shot);
  return must(scene.me(0).hit_chance(scene.seen(0, 1), shot.part));
}

struct Outcome {
  double hits = 0, headshots = 0, points = 0;  ///< For each shot.
};

/// The standard error of each share is at most 0.011.
Outcome measure(const Shot& shot) {
  constexpr int trials = 2000;
  Scene scene({{10, 5}}, {{10 + shot.range, 5}});
  line_up(scene, shot);
  const State ready = scene.state();
  Outcome outcome;
  for (int trial = 0; trial < trials; ++trial) {
    scene.rewind(ready);
    scene.me(0).order(Aim{1, shot.part});
    scene.me(0).shoot(shot.error);
    scene.run(one_tick);
    for (const HitEvent& hit : scene.hits()) {
      outcome.hits += 1.0 / trials;
      outcome.headshots += hit.headshot ? 1.0 / trials : 0;
      outcome.points += hit.points / trials;
    }
  }
  return outcome;
}

TEST(Accuracy, NineInTenAimedShotsHitAtTwentyFiveMetres) { EXPECT_NEAR(measure({}).hits, 0.9, 0.03); }

TEST(Accuracy, OneInTenSnapShotsHitsWhenBothRun) {
  EXPECT_NEAR(measure({.aim_time = 0, .shooter = running, .target = running}).hits, 0.1, 0.03);
}

void expect_true_estimate(const Shot& shot) {
  const HitChance told = estimate(shot);
  const Outcome real = measure(shot);
  SCOPED_TRACE(testing::Message() << name_of(shot.part) << " at " << shot.range << " m");
  EXPECT_TRUE(told.clear);
  EXPECT_NEAR(told.chance, real.hits, 0.04);
  EXPECT_NEAR(told.headshot, real.headshots, 0.04);
}

TEST(Accuracy, TheHitChanceIsTrueOfAStandingTarget) {
  for (const BodyPart part : {BodyPart::head, BodyPart::chest, BodyPart::legs}) {
    for (const float range : {12.F, 45.F}) expect_true_estimate({range, part});
  }
}

TEST(Accuracy, TheHitChanceIsTrueOfACrouchedTarget) {
  for (const BodyPart part : {BodyPart::head, BodyPart::chest, BodyPart::legs}) {
    for (const float range : {12.F, 45.F})
      expect_true_estimate({.range = range, .part = part, .target = crouched});
  }
}

TEST(Accuracy, TheHitChanceIsTrueOfACrouchedOrMovingShooter) {
  expect_true_estimate({.range = 40, .shooter = crouched});
  expect_true_estimate({.range = 15, .aim_time = 0, .shooter = walking, .target = running});
}

TEST(Accuracy, TheHitChanceIsTrueAtCloseRange) {
  for (const BodyPart part : {BodyPart::head, BodyPart::chest})
    expect_true_estimate({.range = 5, .part = part, .aim_time = 0, .shooter = running, .target = crouched});
}

TEST(Accuracy, GrowsWithAimTimeAndFallsWithRange) {
  EXPECT_LT(estimate({.aim_time = 0}).chance, estimate({.aim_time = 0.5F}).chance);
  EXPECT_LT(estimate({.aim_time = 0.5F}).chance, estimate({.aim_time = 1.5F}).chance);
  EXPECT_LT(estimate({.range = 50}).chance, estimate({.range = 25}).chance);
}

TEST(Accuracy, FallsAsEitherPlayerMovesFaster) {
  const auto snap = [](Posture shooter, Posture target) {
    return estimate({.aim_time = 0, .shooter = shooter, .target = target}).chance;
  };
  constexpr float clearly = 0.02F;
  EXPECT_LT(snap(walking, standing), snap(standing, standing) - clearly);
  EXPECT_LT(snap(running, standing), snap(walking, standing) - clearly);
  EXPECT_LT(snap(standing, walking), snap(standing, standing) - clearly);
  EXPECT_LT(snap(standing, running), snap(standing, walking) - clearly);
}

TEST(Accuracy, CrouchingSteadiesTheShooterAndProtectsTheTarget) {
  const double upright = measure({.range = 50}).hits;
  EXPECT_GT(measure({.range = 50, .shooter = crouched}).hits, upright + 0.03);
  EXPECT_LT(measure({.range = 50, .target = crouched}).hits, upright - 0.03);
}

TEST(Accuracy, AShootersOwnErrorWidensTheSpread) {
  EXPECT_LT(measure({.error = 2}).hits, measure({}).hits / 2);
}

TEST(Accuracy, AHeadshotMustBeAimedAtTheHeadAndStrikeIt) {
  EXPECT_EQ(measure({.aim_time = 0}).headshots, 0);
  const Outcome at_the_head = measure({.part = BodyPart::head});
  EXPECT_GT(at_the_head.headshots, 0.1);
  EXPECT_LT(at_the_head.headshots, at_the_head.hits - 0.1);
}

TEST(Accuracy, TheHeadPaysBestNearbyAndTheChestFarOff) {
  EXPECT_GT(measure({8, BodyPart::head}).points, measure({8, BodyPart::chest}).points);
  EXPECT_LT(measure({45, BodyPart::head}).points, measure({45, BodyPart::chest}).points);
}

/// Of the duels that one side wins, the share that blue does. Each shoots once it has aimed for its time.
double blue_share_of_duels(float range, float blue_aim_time, float red_aim_time) {
  Scene scene({{10, 20}}, {{10 + range, 20, 180}});
  for (const Seat seat : {0, 1}) {
    scene.control(seat, [seat, wait = seat == 0 ? blue_aim_time : red_aim_time](Player& me) {
      me.order(Aim{1 - seat});
      if (me.cooldown() == 0 && me.aiming().value_or(Aiming{}).time >= wait) me.shoot();
    });
  }
  const State start = scene.state();
  std::array<double, 2> wins{};
  for (int duel = 0; duel < 2000; ++duel) {
    scene.rewind(start);
    scene.run_until(
        60, [&] { return !scene.state().players[0].playing() || !scene.state().players[1].playing(); });
    if (scene.hits().size() == 1) ++wins.at(only(scene.hits()).attacker);
  }
  return wins[0] / (wins[0] + wins[1]);
}

TEST(Duels, NeitherSeatHasAnAdvantage) { EXPECT_NEAR(blue_share_of_duels(25, 0, 0), 0.5, 0.04); }

TEST(Duels, FiringAtOnceWinsNearby) { EXPECT_GT(blue_share_of_duels(8, 0, 0.5F), 0.5); }

TEST(Duels, TakingAimWinsFarOff) {
  EXPECT_GT(std::max(blue_share_of_duels(55, 0.5F, 0), blue_share_of_duels(55, 1, 0)), 0.5);
}

}  // namespace
}  // namespace holmgang::paintbol::test
