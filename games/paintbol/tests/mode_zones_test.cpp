#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "mode_scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

Rules zone_rules(int rich_zones = 0) {
  Rules rules = rules_of(Mode::zones);
  rules.rich_zones = rich_zones;
  return rules;
}

/// Until zone 0 is the team's.
float seconds_to_capture(ModeScene& scene, Team team) {
  const int start = scene.state().tick;
  scene.run_until(2 * scene.rules().capture_time, [&] { return scene.banner(0).owner == team; });
  return to_seconds(scene.state().tick - start);
}

std::vector<int> rich_zones_of(const State& state) {
  std::vector<int> ids;
  for (const SiteState& zone : state.sites) {
    if (zone.worth > 1) ids.push_back(zone.site);
  }
  return ids;
}

TEST(Zones, OnePlayerCapturesInTheCaptureTimeAndTwoInHalfOfIt) {
  for (const int players : {1, 2}) {
    ModeScene scene(zone_rules());
    for (Seat seat = 0; seat < players; ++seat) scene.enter(seat, scene.site(0));
    EXPECT_NEAR(seconds_to_capture(scene, Team::blue),
                scene.rules().capture_time / static_cast<float>(players), 0.11);
    EXPECT_EQ(only(scene.events<SiteEvent>()).owner, Team::blue);
    EXPECT_EQ(scene.stats(1).objectives.zones_captured, players - 1);
  }
}

TEST(Zones, AConcealedPlayerCapturesFaster) {
  std::vector<Object> trees;
  for (int z = 4; z < 120; z += 10) {
    for (int x = 4; x < 120; x += 10)
      trees.push_back(tree(static_cast<float>(x) + 0.5F, static_cast<float>(z)));
  }
  ModeScene scene(zone_rules(), map_of(Terrain::flat(120, 120), trees));
  const Vec3 trunk = std::ranges::min(trees, {}, [&](const Object& one) {
                       return ground_distance(one.position, scene.site(0).position);
                     }).position;
  scene.place(0, {trunk.x, trunk.z + 1.2F});
  scene.me(0).crouch();
  EXPECT_NEAR(seconds_to_capture(scene, Team::blue), scene.rules().capture_time / weight_of_cover, 0.11);
}

TEST(Zones, ACaptureWaitsWhileContestedAndIsLostWhenItsTakersLeave) {
  ModeScene scene(zone_rules());
  scene.enter(0, scene.site(0));
  scene.run(scene.rules().capture_time / 2);
  scene.enter(3, scene.site(0));
  scene.run(scene.rules().capture_time);
  EXPECT_EQ(scene.banner(0).taker, Team::blue);
  EXPECT_NEAR(scene.banner(0).progress, 0.5, 0.02);

  scene.enter(0, scene.base(Team::blue));
  scene.run(one_tick);
  EXPECT_EQ(scene.banner(0).taker, Team::red);
  EXPECT_LT(scene.banner(0).progress, 0.1);

  scene.enter(3, scene.base(Team::red));
  scene.run(one_tick);
  EXPECT_EQ(scene.banner(0).taker, std::nullopt);
  EXPECT_EQ(scene.banner(0).progress, 0);
  EXPECT_THAT(scene.events<SiteEvent>(), IsEmpty());
}

TEST(Zones, AZoneScoresUnattendedUntilTheEnemyCapturesIt) {
  ModeScene scene(zone_rules());
  scene.enter(1, scene.site(0));
  seconds_to_capture(scene, Team::blue);
  scene.knock_out(1);
  const double before = scene.score(1);
  scene.run(5);
  EXPECT_EQ(scene.score(1), before + 5);

  scene.enter(3, scene.site(0));
  EXPECT_NEAR(seconds_to_capture(scene, Team::red), scene.rules().capture_time, 0.11);
  const double blue = scene.team_score(Team::blue), red = scene.team_score(Team::red);
  scene.run(5);
  EXPECT_EQ(scene.team_score(Team::blue), blue);
  EXPECT_EQ(scene.team_score(Team::red), red + 5);
}

TEST(Zones, ARichZoneNeedsSeveralTakersScoresMoreAndTurnsNeutralWithTheRound) {
  ModeScene scene(zone_rules(15));
  scene.enter(0, scene.site(0));
  scene.run(scene.rules().capture_time + 1);
  EXPECT_EQ(scene.banner(0).progress, 0);
  for (const Seat seat : {1, 2}) scene.enter(seat, scene.site(0));
  seconds_to_capture(scene, Team::blue);
  const double before = scene.team_score(Team::blue);
  scene.run(3);
  EXPECT_EQ(scene.team_score(Team::blue), before + 3 * scene.rules().rich_worth);
  scene.finish_round();
  EXPECT_EQ(scene.banner(0).owner, std::nullopt);
}

TEST(Zones, ATeamOfOneCanCaptureARichZone) {
  Rules rules = zone_rules(1);
  rules.team_size = rules.zones = 1;
  ModeScene scene(rules);
  scene.enter(1, scene.site(0));
  EXPECT_NEAR(seconds_to_capture(scene, Team::red), rules.capture_time, 0.11);
}

TEST(Zones, EachRoundDrawsTheRichZonesAnew) {
  Rules rules = zone_rules(2);
  rules.round_time = 5;
  ModeScene scene(rules);
  std::set<std::vector<int>> draws;
  for (int round = 0; round < 6; ++round, scene.finish_round()) draws.insert(rich_zones_of(scene.state()));
  EXPECT_GT(draws.size(), 2U);
  EXPECT_THAT(draws, Each(testing::SizeIs(2)));
}

TEST(Zones, ABannerIsSensedFromInsideOrInSightAndNoFurther) {
  ModeScene scene(zone_rules());
  const auto senses = [&] {
    const bool observed = std::ranges::count(scene.me(0).seen_sites(), 0, &SiteState::site) > 0;
    const Frame frame = PaintBol::frame(scene.state(), scene.setup(), 0);
    EXPECT_EQ(std::ranges::count(frame.sites, 0, &SiteState::site) > 0, observed);
    EXPECT_EQ(PaintBol::senses(scene.state(), scene.setup(), 0, SiteEvent{0}), observed);
    return observed;
  };
  const auto senses_from = [&](float distance, float turn) {
    scene.watch(0, scene.site(0).position, distance);
    scene.avatar(0).facing = wrap_degrees(scene.avatar(0).facing + turn);
    return senses();
  };
  EXPECT_TRUE(senses_from(scene.rules().sight_range - 1, 0));
  EXPECT_FALSE(senses_from(scene.rules().sight_range + 1, 0));
  EXPECT_FALSE(senses_from(scene.rules().site_radius + 1, 180));
  EXPECT_TRUE(senses_from(scene.rules().site_radius - 1, 180));
  scene.knock_out(0);
  EXPECT_FALSE(senses());
}

TEST(Zones, ASampleKeepsTheBannersInSightAndDrawsTheRest) {
  ModeScene scene(zone_rules(2));
  for (const SiteState& zone : scene.sample(0, 1).sites) EXPECT_EQ(zone.owner, std::nullopt);
  scene.enter(0, scene.site(0));
  scene.enter(1, scene.site(0));
  scene.run(scene.rules().capture_time);
  std::set<std::vector<int>> draws;
  for (Seed seed = 0; seed < 8; ++seed) {
    const State sample = scene.sample(0, seed);
    EXPECT_TRUE(scene.looks_the_same(0, sample));
    EXPECT_TRUE(PaintBol::can_resume(sample, scene.setup()));
    EXPECT_THAT(rich_zones_of(sample), ElementsAre(testing::_, testing::_));
    draws.insert(rich_zones_of(sample));
  }
  EXPECT_GT(draws.size(), 1U);
}

}  // namespace
}  // namespace holmgang::paintbol::test
