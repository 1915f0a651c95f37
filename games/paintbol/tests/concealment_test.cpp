#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::HasSubstr;

/// The enemy 1 crouches beside a tree, 40 m in front of seat 0 and of its own ally 2.
class Concealment : public testing::Test {
 public:
  Concealment() {
    scene.me(1).crouch();
    scene.run(one_turn);
  }
  static SharedMap lone_tree() {
    static const SharedMap map = field({tree(60.5F, 22)});
    return map;
  }

  Scene scene{{{20.5F, 20.5F}}, {{60.5F, 20.5F, 180}, {20.5F, 15}}, {.concealed_beyond = 25}, lone_tree()};
};

TEST_F(Concealment, HidesFromEnemiesBeyondItsRange) {
  EXPECT_TRUE(scene.me(1).concealed());
  EXPECT_FALSE(scene.sees(0, 1));
  EXPECT_TRUE(scene.sees(2, 1));
  scene.place(0, {35, 20.5F});
  EXPECT_FALSE(scene.sees(0, 1));
  scene.place(0, {36, 20.5F});
  EXPECT_TRUE(scene.sees(0, 1));
}

TEST_F(Concealment, LeavesNoTraceInQueriesVerdictsOrFrames) {
  for (const float wait : {0.F, one_tick}) {
    scene.run(wait);
    EXPECT_THAT(reason_of(scene.me(0).ask(HitChanceQuery{1})), HasSubstr("not in sight"));
    EXPECT_THAT(scene.me(0).can(Aim{1}).reason(), HasSubstr("not in sight"));
    EXPECT_EQ(only(PaintBol::frame(scene.state(), scene.setup(), 0).players).seat, 0);
  }
}

TEST_F(Concealment, IsDrawnAnewInASample) {
  // Sampling goes by `team_size`, so the teams must have it.
  Scene duel({{20.5F, 20.5F}}, {{60.5F, 20.5F, 180}}, {.team_size = 1, .concealed_beyond = 25}, lone_tree());
  duel.me(1).crouch();
  duel.run(one_turn);
  State sample = duel.state();
  Random random(1);
  PaintBol::resample_hidden(sample, duel.setup(), 0, random);
  EXPECT_NE(sample.players[1].position, duel.position(1));
}

TEST_F(Concealment, NeedsAnObjectAndTheRule) {
  scene.place(1, {60.5F, 17});
  EXPECT_TRUE(scene.sees(0, 1));
  Scene plainly({{20.5F, 20.5F}}, {{60.5F, 20.5F}}, {}, lone_tree());
  plainly.me(1).crouch();
  plainly.run(one_turn);
  EXPECT_TRUE(plainly.sees(0, 1));
}

TEST_F(Concealment, EndsWithStandingMovingOrAttackingButNotWithTalk) {
  const State hidden = scene.state();
  const auto is_seen_after = [&](const Action& action) {
    scene.rewind(hidden);
    EXPECT_TRUE(scene.me(1).order(action));
    scene.run(one_turn);
    return scene.sees(0, 1);
  };
  EXPECT_TRUE(is_seen_after(Stand{}));
  EXPECT_TRUE(is_seen_after(MoveTo{70, 20.5F, Pace::crouch}));
  EXPECT_TRUE(is_seen_after(Melee{}));
  EXPECT_FALSE(is_seen_after(Look{90}));
  EXPECT_FALSE(is_seen_after(Communicate{50}));
}

TEST_F(Concealment, BreaksAnEnemysAim) {
  scene.me(1).stand();
  scene.run(one_turn);
  ASSERT_TRUE(scene.me(0).order(Aim{1}));
  scene.me(1).crouch();
  scene.run(one_tick);
  EXPECT_FALSE(scene.me(0).aiming());
}

}  // namespace
}  // namespace holmgang::paintbol::test
