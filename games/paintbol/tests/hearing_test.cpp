#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

/// The noises heard at `distance` from where seat 0 stands a turn after these orders.
std::vector<Noise> heard_at(float distance, const std::vector<Action>& actions) {
  Scene scene({{10, 20, 90}}, {{10, 35}, {95, 5}});
  for (const Action& action : actions) EXPECT_TRUE(scene.me(0).order(action));
  const State start = scene.state();
  scene.run(one_turn);
  const Vec3 source = scene.position(0);

  scene.rewind(start);
  scene.place(2, {source.x + distance, source.z});
  for (const Action& action : actions) scene.me(0).order(action);
  scene.run(one_turn);
  return scene.me(2).noises();
}

TEST(Hearing, EachActionIsHeardWithinItsReach) {
  struct Case {
    std::vector<Action> actions;
    Activity cause;
    float reach;
  };
  for (const Case& noise : std::vector<Case>{{{MoveTo{10, 2, Pace::run}}, Activity::run, 30},
                                             {{MoveTo{10, 2, Pace::walk}}, Activity::walk, 12},
                                             {{MoveTo{10, 2, Pace::crouch}}, Activity::crouch, 3},
                                             {{Aim{1}, Shoot{}}, Activity::shoot, 80},
                                             {{Melee{}}, Activity::melee, 8},
                                             {{ThrowGrenade{90, 45, 1}}, Activity::throw_grenade, 6},
                                             {{Communicate{17}}, Activity::communicate, 17}}) {
    SCOPED_TRACE(name_of(noise.cause));
    EXPECT_EQ(only(heard_at(noise.reach - 0.1F, noise.actions)).action, noise.cause);
    EXPECT_THAT(heard_at(noise.reach + 0.1F, noise.actions), IsEmpty());
  }
}

TEST(Hearing, StancesLookingAndAimingAreSilent) {
  for (const Action& action : std::vector<Action>{Stop{}, Crouch{}, Stand{}, Look{}, Aim{1}, StopAiming{}})
    EXPECT_THAT(heard_at(1, {action}), IsEmpty());
}

TEST(Hearing, ABurstIsHeardWithinAHundredAndTwentyMetresByTheThrowerToo) {
  Scene scene({{124.9F, 5}}, {{125.1F, 8}}, {}, map_of(Terrain::flat(130, 12)));
  scene.plant_grenade(0, 5, 5);
  scene.run(one_turn);
  EXPECT_EQ(only(scene.me(0).noises()).action, Activity::burst);
  EXPECT_THAT(scene.me(1).noises(), IsEmpty());
}

TEST(Hearing, GivesOnlyTheDirectionAndTheAction) {
  Scene scene({{20, 20, 90}}, {{16, 16}}, {}, field({tree(18, 18)}));
  scene.me(1).melee();
  scene.run(one_turn);
  const Noise noise = only(scene.me(0).noises());
  EXPECT_NEAR(noise.direction, -135, 0.1);
  EXPECT_THAT(keys_of(to_value(ref_to(noise))), UnorderedElementsAre("type", "direction", "action"));
}

TEST(Hearing, GivesEachNoiseOfOthersForOneTurn) {
  Scene scene({{20, 20}, {25, 20}}, {{20, 25}});
  for (const Seat seat : {0, 1, 2}) scene.me(seat).melee();
  scene.run(one_turn);
  EXPECT_THAT(scene.me(0).noises(), SizeIs(2));
  scene.run(one_turn);
  EXPECT_THAT(scene.me(0).noises(), IsEmpty());
}

TEST(Hearing, AStepThatEndsBeforeTheTurnIsStillHeard) {
  EXPECT_EQ(only(heard_at(20, {MoveTo{10, 19.5F, Pace::run}})).action, Activity::run);
}

TEST(Hearing, TheOrderOfNoisesAndMessagesDoesNotTellWhoMadeThem) {
  for (const bool hearing : {true, false}) {
    const auto heard = [&](Seat east, Seat south) {
      Scene scene({{20, 20, -135}}, {{90, 5}, {90, 35}}, {.hearing = hearing});
      scene.place(east, {25, 20});
      scene.place(south, {20, 25});
      scene.me(east).communicate(10, {Noise{1}});
      scene.me(south).communicate(10, {Noise{2}});
      scene.run(one_turn);
      EXPECT_THAT(scene.me(0).messages(), SizeIs(2));
      return to_json(to_value(ref_to(scene.me(0).observation())));
    };
    EXPECT_EQ(heard(1, 2), heard(2, 1));
  }
}

TEST(Hearing, SwitchedOffItGivesNoNoisesButTalkStillArrives) {
  Scene scene({{20, 20}, {24, 20}}, {}, {.hearing = false});
  scene.me(1).move_to({30, 0, 20}, Pace::run);
  scene.me(1).melee();
  scene.me(1).communicate(10, {});
  scene.run(one_turn);
  EXPECT_THAT(scene.me(0).noises(), IsEmpty());
  EXPECT_FALSE(only(scene.me(0).messages()).direction);
}

/// None of this is true.
std::vector<Item> lies() {
  return {Noise{12, Activity::shoot}, SeenPlayer{7, Team::red, {1, 2, 3}},
          SeenObject{ObjectKind::bush, {4, 5, 6}}};
}

TEST(Talk, ReachesAlliesAndEnemiesInRangeUnchanged) {
  Scene scene({{50, 20}, {69.9F, 20}, {29.9F, 20}}, {{50, 30}, {70.1F, 22}});
  scene.me(0).communicate(20, lies());
  scene.run(one_turn);
  for (const Seat hearer : {1, 3})
    EXPECT_EQ(to_value(ref_to(only(scene.me(hearer).messages()).items)), to_value(ref_to(lies())));
  for (const Seat other : {0, 2, 4}) EXPECT_THAT(scene.me(other).messages(), IsEmpty()) << other;
}

TEST(Talk, ComesWithItsNoiseButNotItsSpeakerForOneTurn) {
  Scene scene({{50, 20}}, {{50, 30}});
  scene.me(0).communicate(20, lies());
  scene.run(one_turn);
  const Message message = only(scene.me(1).messages());
  EXPECT_NEAR(must(message.direction), -90, 0.1);
  EXPECT_EQ(only(scene.me(1).noises()).action, Activity::communicate);
  EXPECT_THAT(keys_of(to_value(ref_to(message))),
              UnorderedElementsAre("direction", "items", "symbols", "speaker", "from_captain"));
  scene.run(one_turn);
  EXPECT_THAT(scene.me(1).messages(), IsEmpty());
}

TEST(Talk, CanBeRelayed) {
  Scene scene({{10, 20}, {30, 20}, {50, 20}}, {});
  scene.me(0).communicate(25, lies());
  scene.run(one_turn);
  EXPECT_THAT(scene.me(2).messages(), IsEmpty());
  scene.me(1).communicate(25, only(scene.me(1).messages()).items);
  scene.run(one_turn);
  EXPECT_THAT(only(scene.me(2).messages()).items, SizeIs(3));
}

TEST(Talk, IsLoggedWithItsSpeakerContentAndHearers) {
  Scene scene({{55, 20}, {50, 20}}, {{50, 30}, {90, 20}}, {.vocabulary = 4});
  scene.me(1).communicate(20, lies(), {3});
  scene.run(one_turn);
  const MessageEvent event = only(scene.events<MessageEvent>());
  EXPECT_EQ(event.speaker, 1);
  EXPECT_EQ(to_value(ref_to(event.items)), to_value(ref_to(lies())));
  EXPECT_THAT(event.symbols, ElementsAre(3));
  EXPECT_THAT(event.hearers, ElementsAre(0, 2));
}

TEST(Talk, CarriesUpToThirtyTwoItemsUpToAHundredMetres) {
  Scene scene({{10, 20}}, {});
  EXPECT_THAT(scene.me(0).communicate(100.1F, {}).reason(), HasSubstr("at most 100 m"));
  EXPECT_THAT(scene.me(0).communicate(10, std::vector<Item>(33)).reason(), HasSubstr("may hold 32 items"));
  EXPECT_TRUE(scene.me(0).communicate(100, std::vector<Item>(32)));
}

TEST(Talk, HasNoSymbolsByDefault) {
  EXPECT_THAT(Scene({{10, 20}}, {}).me(0).communicate(10, {}, {0}).reason(), HasSubstr("vocabulary"));
}

TEST(Talk, CarriesUpToEightSymbolsOfTheVocabulary) {
  Scene scene({{10, 20}}, {{15, 20}}, {.vocabulary = 4});
  Player me = scene.me(0);
  EXPECT_THAT(me.communicate(10, {}, {4}).reason(), HasSubstr("vocabulary"));
  EXPECT_THAT(me.communicate(10, {}, {-1}).reason(), HasSubstr("symbols must be from 0"));
  EXPECT_THAT(me.communicate(10, {}, std::vector<int>(9)).reason(), HasSubstr("may hold 8 items"));
  const std::vector<int> sentence{3, 0, 1, 2, 2, 1, 0, 3};
  EXPECT_TRUE(me.communicate(10, {}, sentence));
  scene.run(one_turn);
  EXPECT_EQ(only(scene.me(1).messages()).symbols, sentence);
}

TEST(Talk, CanBeSwitchedOff) {
  EXPECT_THAT(Scene({{10, 20}}, {}, {.talk = false}).me(0).communicate(10, {}).reason(),
              HasSubstr("talk is off"));
}

TEST(Talk, WithoutOverhearingEnemiesGetOnlyTheNoise) {
  Scene scene({{50, 20}, {55, 20}}, {{50, 25}}, {.overhearing = false});
  scene.me(0).communicate(20, lies());
  scene.run(one_turn);
  EXPECT_THAT(scene.me(1).messages(), SizeIs(1));
  EXPECT_THAT(scene.me(2).messages(), IsEmpty());
  EXPECT_EQ(only(scene.me(2).noises()).action, Activity::communicate);
  EXPECT_THAT(only(scene.events<MessageEvent>()).hearers, ElementsAre(1));
}

}  // namespace
}  // namespace holmgang::paintbol::test
