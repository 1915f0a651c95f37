#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "scene.hpp"
#include "support/scratch.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

using holmgang::test::refusal_of;

TEST(Start, HasTwoTeamsOfFiveWhoDecideTwiceASecondAtTenHertz) {
  const Layout layout = PaintBol::layout({}, 2);
  EXPECT_THAT(layout.teams, ElementsAre("blue", "red"));
  EXPECT_THAT(layout.team_of_seat, ElementsAre(0, 0, 0, 0, 0, 1, 1, 1, 1, 1));
  EXPECT_EQ(layout.ticks_per_second, 10);
  EXPECT_EQ(layout.ticks_per_turn, 5);
  EXPECT_THAT(refusal_of([] { PaintBol::layout({}, 3); }), HasSubstr("takes 2 agents"));
}

TEST(Start, RefusesAMapTooSmallForThePlayers) {
  const std::vector<Spot> team(5);
  EXPECT_THAT(refusal_of([&] { return Scene(team, team, {}, map_of(Terrain::flat(6, 6))).score(0); }),
              HasSubstr("walkable ground"));
}

/// Land only where x < 20.
SharedMap shore() {
  Terrain terrain = Terrain::flat(40, 20);
  add_lake(terrain, {20, 0}, {40, 20});
  return map_of(terrain, {bush(10, 10)});
}

bool on_open_land(Vec3 point) { return point.x < 20 && !bush(10, 10).footprint().covers(on_ground(point)); }

TEST(Start, PutsEverySeatAtItsOwnRandomWalkablePoint) {
  const Scene scene(std::vector<Spot>(5), std::vector<Spot>(5), {}, shore());
  constexpr int starts = 200;
  std::vector<Vec3> means(10, Vec3(0));
  for (Seed seed = 0; seed < starts; ++seed) {
    const State state = PaintBol::start(scene.setup(), derive_seed(seed, "game"));
    for (Seat seat = 0; seat < 10; ++seat) {
      const Avatar& player = state.players[seat];
      ASSERT_TRUE(player.playing() && on_open_land(player.position));
      for (Seat other = 0; other < seat; ++other)
        ASSERT_GE(ground_distance(player.position, state.players[other].position), 2 * personal_radius);
      means[seat] += player.position / static_cast<float>(starts);
    }
  }
  for (const Vec3 mean : means) EXPECT_LT(ground_distance(mean, {10, 0, 10}), 2);
}

TEST(Lives, AHitCostsOneOfFiveAndDisablesForFiveSeconds) {
  Scene scene({{20, 20}}, {{21, 20}});
  EXPECT_EQ(scene.me(1).lives(), 5);
  scene.me(0).melee();
  scene.run(one_tick);
  EXPECT_EQ(scene.me(1).lives(), 4);
  scene.run(4.9F);
  EXPECT_EQ(scene.me(1).status(), Status::disabled);
  scene.run(one_tick);
  EXPECT_EQ(scene.me(1).status(), Status::playing);
}

TEST(Lives, ADisabledPlayerSensesNothing) {
  Scene scene({{20, 20}}, {{21, 20, 180}}, {}, field({tree(10, 25)}));
  scene.plant_grenade(0, 10, 15, 4);
  ASSERT_THAT(scene.me(1).seen_objects(), SizeIs(1));
  ASSERT_THAT(scene.me(1).seen_grenades(), SizeIs(1));
  scene.me(0).melee();
  for (int turn = 0; turn < 2; ++turn) {
    scene.me(0).communicate(10, {});
    scene.run(one_turn);
    const Observation& sensed = scene.me(1).observation(Sensors::all);
    EXPECT_THAT(sensed.players, IsEmpty());
    EXPECT_THAT(sensed.objects, IsEmpty());
    EXPECT_THAT(sensed.grenades, IsEmpty());
    EXPECT_THAT(sensed.noises, IsEmpty());
    EXPECT_THAT(sensed.messages, IsEmpty());
  }
}

TEST(Lives, ADisabledPlayerCannotBeSeenOrHitAndBlocksNothing) {
  Scene scene({{20, 20}}, {{21, 20}, {40, 20}}, {.shot_spread = 0});
  scene.me(0).melee();
  scene.run(1);
  EXPECT_FALSE(scene.sees(0, 1));
  scene.me(0).melee();
  scene.plant_grenade(0, 26.5F, 20);
  scene.run(1);
  fire(scene, 0, 2);
  scene.me(0).move_to({21, 0, 20});
  scene.run(1);
  EXPECT_THAT(scene.victims(), ElementsAre(1, 2));
  EXPECT_LT(ground_distance(scene.position(0), scene.position(1)), 0.01F);
}

TEST(Lives, AHitEndsThePlayersOrders) {
  Scene scene({{20, 20}}, {{21, 20, 180}});
  scene.me(1).move_to({90, 0, 20}, Pace::crouch);
  scene.me(1).aim(scene.seen(1, 0));
  scene.me(0).melee();
  scene.run(5.5F);
  ASSERT_TRUE(scene.me(1).playing());
  EXPECT_FALSE(scene.me(1).moving());
  EXPECT_FALSE(scene.me(1).aiming());
}

TEST(Lives, APlayerReappearsAtARandomWalkablePoint) {
  Scene scene({{5, 5}}, {{6, 5}}, {}, shore());
  const State start = scene.state();
  std::set<std::pair<bool, bool>> quarters;
  for (int trial = 0; trial < 40; ++trial) {
    scene.rewind(start);
    scene.me(0).melee();
    scene.run(5.5F);
    EXPECT_TRUE(on_open_land(scene.position(1)));
    quarters.emplace(scene.position(1).x < 10, scene.position(1).z < 10);
  }
  EXPECT_THAT(quarters, SizeIs(4));
}

TEST(Lives, WithNoneLeftAPlayerIsOutForGood) {
  Scene scene({{20, 20}}, {{21, 20}, {90, 20}}, {.lives = 1});
  scene.me(0).melee();
  scene.run(10);
  EXPECT_EQ(scene.me(1).status(), Status::out);
  EXPECT_FALSE(PaintBol::active(scene.state(), 1));
  EXPECT_FALSE(PaintBol::ending(scene.state()));
}

TEST(Lives, SeveralHitsInOneTickCostOneAndCreditEachAttacker) {
  Scene scene({{20, 20}, {22, 20, 180}, {21, 30, -90}}, {{21, 20}}, {.shot_spread = 0});
  scene.me(0).melee();
  scene.me(1).melee();
  fire(scene, 2, 3);
  scene.run(one_tick);
  EXPECT_EQ(scene.me(3).lives(), 4);
  for (const Seat attacker : {0, 1, 2}) EXPECT_EQ(scene.stats(attacker).lives_taken, 1) << attacker;
}

TEST(Lives, OneAttackerIsCreditedOnceForOneLife) {
  Scene scene({{10, 20}}, {{30, 20}}, {.shot_spread = 0});
  scene.plant_grenade(0, 31, 20);
  fire(scene, 0, 1);
  scene.run(one_tick);
  EXPECT_EQ(scene.me(1).lives(), 4);
  EXPECT_EQ(scene.stats(0).lives_taken, 1);
}

TEST(Lives, EachChangeOfStatusIsLogged) {
  Scene scene({{20, 20}}, {{21, 20}}, {.lives = 2});
  scene.me(0).melee();
  scene.run(5.5F);
  scene.place(1, {21, 20});
  scene.me(0).melee();
  scene.run(one_tick);
  std::vector<std::tuple<Seat, Status, int>> changes;
  for (const StatusEvent& event : scene.events<StatusEvent>())
    changes.emplace_back(event.seat, event.status, event.lives);
  EXPECT_THAT(changes, ElementsAre(std::tuple(1, Status::disabled, 1), std::tuple(1, Status::playing, 1),
                                   std::tuple(1, Status::out, 0)));
}

Ending ending_of(const Scene& scene) { return must(PaintBol::ending(scene.state())); }

TEST(MatchEnding, ATeamWithNoPlayersLosesWhateverItsScore) {
  for (const Seat winner : {0, 1}) {
    Scene scene({{20, 20}}, {{21, 20, 180}}, {.lives = 1});
    scene.avatar(1 - winner).tally.hit_points = 100;
    scene.me(winner).melee();
    scene.run(one_tick);
    EXPECT_EQ(ending_of(scene).winner, winner);
    EXPECT_EQ(ending_of(scene).reason, "elimination");
  }
}

TEST(MatchEnding, ATeamThatIsOnlyDisabledPlaysOn) {
  Scene scene({{20, 20}}, {{21, 20}});
  scene.me(0).melee();
  scene.run(1);
  ASSERT_EQ(scene.me(1).status(), Status::disabled);
  EXPECT_FALSE(PaintBol::ending(scene.state()));
}

TEST(MatchEnding, EqualScoresDrawAfterSixHundredSeconds) {
  Scene scene({{10, 20}}, {{90, 20}});
  scene.run(599.9F);
  EXPECT_FALSE(PaintBol::ending(scene.state()));
  scene.run(one_tick);
  EXPECT_EQ(ending_of(scene).reason, "time_limit");
  EXPECT_FALSE(ending_of(scene).winner);
}

TEST(MatchEnding, AtTheTimeLimitTheHigherSumOfScoresWins) {
  for (const int winner : {0, 1}) {
    Scene scene({{10, 10}, {10, 30}}, {{90, 10}, {90, 30}}, {.time_limit = 1});
    scene.avatar(2 * winner).tally.hit_points = 2;
    scene.avatar(2 * winner + 1).tally.hit_points = 2;
    scene.avatar(2 * (1 - winner)).tally.hit_points = 3;
    scene.run(1);
    EXPECT_EQ(ending_of(scene).winner, winner);
  }
}

TEST(MatchEnding, BonusesCountTowardsTheResult) {
  Scene scene({{10, 20}}, {{90, 20}}, {.time_limit = 1});
  scene.avatar(0).tally.hit_points = 1;
  scene.avatar(0).grenades = 0;
  scene.run(1);
  EXPECT_EQ(ending_of(scene).winner, 1);
}

TEST(MatchEnding, WhenBothTeamsGoOutTogetherTheScoreDecides) {
  for (const std::optional<int> leader : {std::optional<int>(), std::optional(0), std::optional(1)}) {
    Scene scene({{20, 20}}, {{21, 20, 180}}, {.lives = 1});
    if (leader) scene.avatar(*leader).tally.hit_points = 1;
    scene.me(0).melee();
    scene.me(1).melee();
    scene.run(one_tick);
    EXPECT_EQ(ending_of(scene).reason, "mutual_elimination");
    EXPECT_EQ(ending_of(scene).winner, leader);
  }
}

}  // namespace
}  // namespace holmgang::paintbol::test
