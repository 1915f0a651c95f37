#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;
using testing::UnorderedElementsAre;

constexpr Rules sure_shots{.shot_spread = 0};

TEST(Points, AreOneDoubledByStealthAndDoubledByAHeadshot) {
  struct Case {
    bool stealth, headshot;
    double points;
  };
  for (const Case hit : {Case{false, false, 1}, {true, false, 2}, {false, true, 2}, {true, true, 4}}) {
    Scene scene({{10, 20}}, {{30, 20, hit.stealth ? 0.F : 180.F}}, sure_shots);
    fire(scene, 0, 1, hit.headshot ? BodyPart::head : BodyPart::chest);
    scene.run(one_tick);
    EXPECT_EQ(only(scene.hits()).points, hit.points);
    const Tally tally = scene.stats(0).tally;
    EXPECT_EQ(tally.hit_points, hit.points);
    EXPECT_EQ(tally.stealth_hits, hit.stealth ? 1 : 0);
    EXPECT_EQ(tally.headshots, hit.headshot ? 1 : 0);
    EXPECT_EQ(tally.multi_kills, 0);
  }
}

TEST(Points, StealthNeedsFiveSecondsUnseen) {
  for (const float unseen : {4.5F, 5.5F}) {
    Scene scene({{10, 20}}, {{30, 20, 180}}, sure_shots);
    scene.run(2);
    scene.me(1).look(0);
    scene.run(unseen);
    fire(scene, 0, 1);
    scene.run(one_tick);
    EXPECT_EQ(only(scene.hits()).stealth, unseen > 5) << unseen;
  }
}

TEST(Points, StealthSurvivesBeingHeardOrBeingSeenByOthers) {
  Scene scene({{10, 20}}, {{30, 20}, {30, 30, 180}}, sure_shots);
  scene.me(0).communicate(50, {});
  scene.run(one_turn);
  ASSERT_TRUE(scene.sees(2, 0));
  fire(scene, 0, 1);
  scene.run(one_tick);
  EXPECT_TRUE(only(scene.hits()).stealth);
}

/// Enemies near (40, 20), who all see a player at (10, 20).
std::vector<Spot> watchers(int count) {
  std::vector<Spot> spots(count);
  for (int i = 0; i < count; ++i) spots[i] = {40, 18 + 2 * static_cast<float>(i), 180};
  return spots;
}

TEST(Points, EachOfSeveralEnemiesIsWorthTwiceTheirNumberSquared) {
  for (const int count : {2, 3}) {
    Scene scene({{10, 20}}, watchers(count));
    scene.plant_grenade(0, 40, 20);
    scene.run(one_tick);
    for (const HitEvent& hit : scene.hits()) {
      EXPECT_EQ(hit.enemies_hit, count);
      EXPECT_EQ(hit.points, 2 * count * count);
    }
    EXPECT_EQ(scene.stats(0).tally.hit_points, count * 2 * count * count);
    EXPECT_EQ(scene.stats(0).tally.multi_kills, 1);
    EXPECT_EQ(scene.stats(0).lives_taken, count);
  }
}

TEST(Points, TheFactorAndPowerAreParameters) {
  Scene scene({{10, 20}}, watchers(2), {.multi_hit_factor = 1.5, .multi_hit_power = 3});
  scene.plant_grenade(0, 40, 20);
  scene.run(one_tick);
  EXPECT_EQ(scene.stats(0).tally.hit_points, 2 * 1.5 * 8);
}

TEST(Points, StealthIsJudgedForEachVictimOfOneAttack) {
  Scene scene({{20, 20}}, {{21.5F, 21, 180}, {21.5F, 19, 0}});
  scene.me(0).melee();
  scene.run(one_tick);
  EXPECT_EQ(scene.stats(0).tally.hit_points, 8 + 2 * 8);
}

TEST(Points, AnAllyOrOneselfCostsOneWithNoMultiplier) {
  Scene scene({{37, 22}, {43, 24}}, watchers(2));
  scene.plant_grenade(0, 40, 20);
  scene.run(one_tick);
  ASSERT_THAT(scene.hits(), SizeIs(4));
  for (const HitEvent& hit : scene.hits()) EXPECT_EQ(hit.points, hit.victim < 2 ? -1 : 8) << hit.victim;
  const Stats stats = scene.stats(0);
  EXPECT_EQ(stats.tally.friendly_fire, 2);
  EXPECT_EQ(stats.tally.grenade_hits, 2);
  EXPECT_EQ(stats.tally.stealth_hits, 0);
  EXPECT_EQ(stats.lives_taken, 2);
}

TEST(Points, AlliesDoNotMakeAMultipleHit) {
  Scene scene({{10, 20}, {42, 22}}, watchers(1));
  scene.plant_grenade(0, 40, 20);
  scene.run(one_tick);
  ASSERT_THAT(scene.hits(), SizeIs(2));
  EXPECT_EQ(scene.stats(0).tally.hit_points, 1 - 1);
  EXPECT_EQ(scene.stats(0).tally.multi_kills, 0);
}

TEST(Points, AShotInAnAllysHeadIsNeitherAHeadshotNorAHit) {
  Scene scene({{10, 20}, {29, 20.1F}}, {{30, 20}}, sure_shots);
  fire(scene, 0, 2, BodyPart::head);
  scene.run(one_tick);
  EXPECT_EQ(only(scene.hits()).points, -1);
  const Tally tally = scene.stats(0).tally;
  EXPECT_EQ(tally.shots_fired, 1);
  EXPECT_EQ(tally.shot_hits, 0);
  EXPECT_EQ(tally.headshots, 0);
}

TEST(Bonuses, LivesGiveTwoForAllOneForSomeAndNothingForNone) {
  Scene scene({{10, 20}}, {});
  for (const auto& [lives, bonus] : {std::pair(5, 2), {4, 1}, {1, 1}, {0, 0}}) {
    scene.avatar(0).lives = lives;
    EXPECT_EQ(scene.stats(0).bonus_lives, bonus) << lives;
    EXPECT_EQ(scene.stats(0).lives_left, lives);
  }
}

TEST(Bonuses, AnyGrenadeLeftGivesTwo) {
  Scene scene({{10, 20}}, {});
  for (const auto& [grenades, bonus] : {std::pair(3, 2), {1, 2}, {0, 0}}) {
    scene.avatar(0).grenades = grenades;
    EXPECT_EQ(scene.stats(0).bonus_grenades, bonus) << grenades;
    EXPECT_EQ(scene.stats(0).grenades_left, grenades);
  }
}

TEST(Bonuses, AccuracyGivesTwoFromNinetyPercentAndCostsTwoUpToTen) {
  Scene scene({{10, 20}}, {});
  EXPECT_EQ(scene.stats(0).bonus_accuracy, 0);
  for (const auto& [hits, bonus] : {std::pair(100, 2), {90, 2}, {89, 0}, {11, 0}, {10, -2}, {0, -2}}) {
    scene.avatar(0).tally = {.shots_fired = 100, .shot_hits = hits};
    EXPECT_EQ(scene.stats(0).bonus_accuracy, bonus) << hits;
  }
}

TEST(Bonuses, VarietyIsTheLeastOfTheThreeKindsOfHit) {
  Scene scene({{10, 20}}, {});
  for (const Tally& tally : {Tally{.shot_hits = 2, .melee_hits = 3, .grenade_hits = 4},
                             Tally{.shot_hits = 4, .melee_hits = 2, .grenade_hits = 3},
                             Tally{.shot_hits = 3, .melee_hits = 4, .grenade_hits = 2}}) {
    scene.avatar(0).tally = tally;
    EXPECT_EQ(scene.stats(0).bonus_variety, 2);
  }
}

TEST(Score, IsHitPointsPlusBonusesAndIsKeptCurrent) {
  Scene scene({{10, 20}}, {{11.5F, 20, 180}, {30, 10, 180}, {30, 30, 180}}, sure_shots);
  constexpr int lives = 2;
  constexpr int grenades = 2;
  constexpr int accuracy = 2;
  constexpr int variety = 1;
  EXPECT_EQ(scene.score(0), lives + grenades);
  scene.me(0).melee();
  scene.run(1);
  EXPECT_EQ(scene.score(0), 1 + lives + grenades);
  EXPECT_EQ(scene.score(1), 1 + grenades);
  fire(scene, 0, 2);
  scene.run(one_turn);
  EXPECT_EQ(scene.score(0), 2 + lives + grenades + accuracy);
  scene.me(0).throw_grenade_at(scene.position(3));
  scene.run(3.5F);
  EXPECT_EQ(scene.score(0), 3 + lives + grenades + accuracy + variety);
}

TEST(Score, StatsHaveTheDocumentedKeys) {
  EXPECT_THAT(keys_of(to_value(ref_to(Scene({{10, 20}}, {}).stats(0)))),
              UnorderedElementsAre("hit_points", "bonus_lives", "bonus_grenades", "bonus_accuracy",
                                   "bonus_variety", "shot_hits", "shots_fired", "melee_hits", "grenade_hits",
                                   "lives_taken", "stealth_hits", "headshots", "multi_kills", "friendly_fire",
                                   "lives_left", "grenades_left", "objective_points", "zones_captured",
                                   "flags_grabbed", "flags_captured", "flags_returned", "commands_taken",
                                   "sites_denied", "messages_sent", "messages_overheard"));
}

TEST(Score, AHitEventHasTheDocumentedForm) {
  Scene scene({{10, 20}}, {{30, 20}}, sure_shots);
  fire(scene, 0, 1);
  scene.run(one_tick);
  // The engine adds the time.
  const Value expected = parse_json(R"({"type":"hit","attacker":0,"victim":1,"attack":"shot","stealth":true,
                                        "headshot":false,"enemies_hit":1,"points":2})");
  const Value event = to_value(ref_to(Event(only(scene.hits()))));
  EXPECT_TRUE(event == expected) << to_json(event);
  EXPECT_THAT(names_of(Attack{}),
              ElementsAre(testing::StrEq("shot"), testing::StrEq("melee"), testing::StrEq("grenade")));
}

TEST(Frames, TheFullFrameHasEveryPlayersPositionStatusAndScore) {
  Scene scene({{20, 20}}, {{21, 20}, {5, 5}});
  scene.me(0).melee();
  scene.run(one_tick);
  const Frame frame = PaintBol::frame(scene.state(), scene.setup(), std::nullopt);
  ASSERT_THAT(frame.players, SizeIs(3));
  for (const PlayerFrame& player : frame.players) {
    EXPECT_EQ(player.position, scene.position(player.seat));
    EXPECT_EQ(player.status, player.seat == 1 ? Status::disabled : Status::playing);
    EXPECT_EQ(player.score, scene.score(player.seat));
  }
  EXPECT_EQ(only(frame.noises).action, Activity::melee);
}

TEST(Frames, OneSeatsFrameHasOnlyWhatItKnows) {
  const Scene scene({{20, 20}}, {{30, 20}, {5, 5}});
  const Frame frame = PaintBol::frame(scene.state(), scene.setup(), 0);
  ASSERT_THAT(frame.players, SizeIs(2));
  EXPECT_EQ(frame.players[0].lives, 5);
  EXPECT_FALSE(frame.players[0].score);
  EXPECT_EQ(frame.players[1].seat, 1);
  EXPECT_FALSE(frame.players[1].lives);
}

}  // namespace
}  // namespace holmgang::paintbol::test
