#include <gmock/gmock.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "mode_scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// All six stand in one site.
class Voices : public testing::Test {
 public:
  Voices() {
    for (Seat seat = 0; seat < 6; ++seat) scene.enter(seat, scene.site(0));
  }
  void speak(Seat seat) {
    ASSERT_TRUE(
        scene.me(seat).communicate(20, {Order{Team::blue, 2, 1}, SiteState{1, Team::red}, SeenFlag{}}));
    scene.run(one_turn);
  }

  ModeScene scene{rules_of(Mode::orders)};
};

TEST_F(Voices, OnlyAlliesKnowTheSpeakerAndItsRank) {
  speak(0);
  EXPECT_EQ(only(scene.me(1).messages()).speaker, 0);
  EXPECT_TRUE(only(scene.me(1).messages()).from_captain);
  const Message overheard = only(scene.me(3).messages());
  EXPECT_EQ(overheard.speaker, std::nullopt);
  EXPECT_FALSE(overheard.from_captain);
  EXPECT_EQ(std::get<Order>(overheard.items.at(0)).site, 2);
  EXPECT_EQ(std::get<SiteState>(overheard.items.at(1)).owner, Team::red);
  speak(2);
  EXPECT_EQ(only(scene.me(1).messages()).speaker, 2);
  EXPECT_FALSE(only(scene.me(1).messages()).from_captain);
}

TEST_F(Voices, AreUnknownWithoutTheRule) {
  Rules rules = scene.rules();
  rules.voices = false;
  ModeScene strangers(rules);
  strangers.me(0).communicate(20, {});
  strangers.run(one_turn);
  EXPECT_EQ(only(strangers.me(1).messages()).speaker, std::nullopt);
  EXPECT_FALSE(only(strangers.me(1).messages()).from_captain);
}

TEST_F(Voices, AnItemMustNameASiteOfTheMap) {
  EXPECT_THAT(scene.me(0).communicate(20, {Order{Team::blue, order_sites}}).reason(), HasSubstr("no site 6"));
  EXPECT_THAT(scene.me(0).communicate(20, {SiteState{order_sites}}).reason(), HasSubstr("no site 6"));
  EXPECT_FALSE(scene.me(0).communicate(20, {SiteState{-1}}));
}

TEST_F(Voices, StatsCountTheMessagesThatAnEnemyGot) {
  speak(0);
  for (const Seat enemy : {3, 4, 5}) scene.set_options(enemy, {.overhears = false});
  speak(0);
  EXPECT_EQ(scene.stats(0).objectives.messages_sent, 2);
  EXPECT_EQ(scene.stats(0).objectives.messages_overheard, 1);
}

TEST_F(Voices, AMuteSeatCannotSpeakButHears) {
  scene.set_options(1, {.mute = true});
  EXPECT_EQ(scene.me(1).communicate(20, {}).reason(), "the seat is mute");
  speak(0);
  EXPECT_THAT(scene.me(1).messages(), SizeIs(1));
}

TEST_F(Voices, AnInaudibleSeatMaySpeakButReachesNobody) {
  scene.set_options(1, {.audible = false});
  speak(1);
  EXPECT_THAT(scene.me(0).messages(), IsEmpty());
  EXPECT_THAT(scene.me(3).noises(), IsEmpty());
}

TEST_F(Voices, ADeafSeatGetsNoNoiseOrMessageButSpeaks) {
  scene.set_options(1, {.deaf = true});
  speak(0);
  EXPECT_THAT(scene.me(1).messages(), IsEmpty());
  EXPECT_THAT(scene.me(1).noises(), IsEmpty());
  EXPECT_THAT(only(scene.events<MessageEvent>()).hearers, ElementsAre(2, 3, 4, 5));
  speak(1);
  EXPECT_THAT(scene.me(0).messages(), SizeIs(1));
}

TEST_F(Voices, ASeatThatDoesNotOverhearGetsAnEnemysTalkAsANoise) {
  scene.set_options(3, {.overhears = false});
  speak(0);
  EXPECT_THAT(scene.me(3).messages(), IsEmpty());
  EXPECT_EQ(only(scene.me(3).noises()).action, Activity::communicate);
  speak(4);
  EXPECT_THAT(scene.me(3).messages(), SizeIs(1));
}

TEST(SeatOptionsOfAnAgent, BindItsSeatsAloneInAnyMode) {
  const Registry registry = built_ins();
  const MatchPlan plan{
      .game = "paintbol", .teams = {{"", {{"mute", "true"}}}, {""}}, .rules = {{"team_size", "1"}}};
  Match match(registry, resolve(registry, plan), field());
  const Value message = Value::Object{{"do", "communicate"}, {"range", 10}};
  EXPECT_EQ(to_value(match.briefing(0))["options"]["mute"], Value(true));
  EXPECT_FALSE(match.submit(0, message));
  EXPECT_TRUE(match.submit(1, message));
}

}  // namespace
}  // namespace holmgang::paintbol::test
