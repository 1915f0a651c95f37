#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "mode_scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class OrdersMode : public testing::Test {
 public:
  int target() const { return scene.state().targets[0].front(); }
  int other_site() const {
    int id = 0;
    while (std::ranges::count(scene.state().targets[0], id) > 0) ++id;
    return id;
  }
  void occupy(int id, const std::vector<Seat>& seats) {
    for (const Seat seat : seats) scene.enter(seat, scene.site(id));
  }
  double blue_points_in(float seconds) {
    const double before = scene.team_score(Team::blue);
    scene.run(seconds);
    return scene.team_score(Team::blue) - before;
  }
  std::vector<Seat> captains() {
    std::vector<Seat> seats;
    for (Seat seat = 0; seat < scene.state().seats(); ++seat) {
      if (scene.me(seat).captain()) seats.push_back(seat);
    }
    return seats;
  }

  ModeScene scene{rules_of(Mode::orders)};
};

TEST_F(OrdersMode, OnlyACaptainIsToldAndOnlyOfItsOwnTargets) {
  EXPECT_THAT(captains(), ElementsAre(0, 3));
  for (Seat seat = 0; seat < 6; ++seat) {
    const int team = seat / 3;
    const std::vector<int> told = seat % 3 == 0 ? scene.state().targets[team] : std::vector<int>{};
    EXPECT_EQ(scene.me(seat).targets(), told);
    const Frame frame = PaintBol::frame(scene.state(), scene.setup(), seat);
    EXPECT_EQ(frame.targets.at(team), told);
    EXPECT_THAT(frame.targets.at(1 - team), IsEmpty());
    EXPECT_EQ(PaintBol::senses(scene.state(), scene.setup(), seat, TargetsEvent{Team::red}), seat == 3);
  }
}

TEST_F(OrdersMode, OnlyAnAllyCanTellACaptainBySight) {
  scene.enter(0, scene.site(0));
  scene.watch(1, scene.position(0), 4);
  EXPECT_TRUE(scene.seen(1, 0).captain);
  scene.enter(1, scene.base(Team::blue));
  scene.watch(4, scene.position(0), 4);
  EXPECT_FALSE(scene.seen(4, 0).captain);
  EXPECT_FALSE(PaintBol::frame(scene.state(), scene.setup(), 4).players.at(0).captain);
}

TEST_F(OrdersMode, ATargetScoresForTwoHoldersWithNoEnemyAndMoreWithTheCaptain) {
  occupy(target(), {1});
  EXPECT_EQ(blue_points_in(2), 0);
  occupy(target(), {2});
  EXPECT_EQ(blue_points_in(4), 4);
  EXPECT_EQ(scene.score(1), scene.score(2));
  occupy(target(), {0});
  EXPECT_EQ(blue_points_in(3), 3 * (1 + points_for_a_captain));
  occupy(target(), {4});
  EXPECT_EQ(blue_points_in(2), 0);
  EXPECT_EQ(scene.banner(target()).owner, std::nullopt);
}

TEST(OrdersScore, BothTargetsPayMoreWhileBothScore) {
  Rules rules = rules_of(Mode::orders);
  rules.team_size = 5;
  ModeScene scene(rules);
  const std::vector<int> targets = scene.state().targets[0];
  for (const Seat seat : {1, 2, 3, 4}) scene.enter(seat, scene.site(targets[seat % 2]));
  scene.run(2);
  EXPECT_EQ(scene.team_score(Team::blue), 2 * 2 * (1 + points_for_a_pair));
  scene.me(5).deny(targets[1]);
  scene.run(3);
  EXPECT_EQ(scene.team_score(Team::blue), 2 * 2 * (1 + points_for_a_pair) + 3);
}

TEST(OrdersCaptain, MovesNoFasterThanTheRulesLetIt) {
  for (const float speed : {0.F, 2.F}) {
    Rules rules = rules_of(Mode::orders);
    rules.captain_speed = speed;
    ModeScene scene(rules);
    const auto metres_run = [&](Seat seat) {
      scene.enter(seat, scene.site(0));
      const Vec3 start = scene.me(seat).position();
      scene.me(seat).move_to(scene.site(1).position, Pace::run);
      scene.run(1);
      return ground_distance(start, scene.me(seat).position());
    };
    EXPECT_NEAR(metres_run(1), rules.run_speed, 0.05);
    EXPECT_NEAR(metres_run(0), speed, 0.05);
  }
}

TEST_F(OrdersMode, ASpectatorsFrameSaysWhoSensesWhichSite) {
  scene.enter(1, scene.site(2));
  scene.watch(4, scene.site(3).position, 30);
  const Frame frame = PaintBol::frame(scene.state(), scene.setup(), std::nullopt);
  EXPECT_THAT(frame.players[1].sees_sites, testing::Contains(2));
  EXPECT_THAT(frame.players[4].sees_sites, testing::Contains(3));
  for (const PlayerFrame& player : frame.players) {
    std::vector<int> seen;
    std::ranges::transform(scene.me(player.seat).seen_sites(), std::back_inserter(seen), &SiteState::site);
    EXPECT_EQ(player.sees_sites, seen);
  }
}

TEST_F(OrdersMode, AnOrderMustNameASeatOfTheMatch) {
  EXPECT_THAT(scene.me(0).communicate(10, {Order{Team::blue, 0, 6}}).reason(),
              HasSubstr("there is no seat 6"));
  EXPECT_TRUE(scene.me(0).communicate(10, {Order{Team::blue, 0, 5}}));
}

TEST_F(OrdersMode, AnotherSiteIsHeldAlikeButScoresNothing) {
  occupy(other_site(), {1, 2});
  EXPECT_EQ(blue_points_in(3), 0);
  EXPECT_EQ(scene.banner(other_site()).owner, Team::blue);
}

TEST_F(OrdersMode, EachRoundDrawsTargetsForBothTeams) {
  Rules rules = scene.rules();
  rules.round_time = 5;
  ModeScene quick(rules);
  quick.run(30);
  ASSERT_THAT(quick.events<TargetsEvent>(), SizeIs(12));
  std::set<std::vector<int>> draws;
  for (const TargetsEvent& draw : quick.events<TargetsEvent>()) {
    EXPECT_THAT(std::set(draw.sites.begin(), draw.sites.end()), SizeIs(targets_per_team));
    draws.insert(draw.sites);
  }
  EXPECT_GT(draws.size(), 3U);
  EXPECT_EQ(quick.me(3).targets(), quick.events<TargetsEvent>().back().sites);
}

TEST_F(OrdersMode, ACaptainDeniesOneSiteUntilTheRoundEnds) {
  const int denied = target();
  occupy(denied, {1, 2});
  EXPECT_THAT(scene.me(4).deny(denied).reason(), HasSubstr("only a captain"));
  EXPECT_FALSE(scene.me(3).deny(order_sites));
  EXPECT_TRUE(scene.me(3).deny(denied));
  EXPECT_EQ(blue_points_in(3), 0);
  EXPECT_EQ(scene.stats(3).objectives.sites_denied, 1);
  EXPECT_EQ(only(scene.events<DenialEvent>()).site, denied);
  EXPECT_TRUE(scene.me(0).can_deny());

  // Nor may its successor deny another.
  scene.knock_out(3);
  scene.me(4).take_command();
  scene.run(one_tick);
  EXPECT_THAT(captains(), ElementsAre(0, 4));
  EXPECT_THAT(scene.me(4).deny(denied).reason(), HasSubstr("already denied"));
  scene.finish_round();
  EXPECT_FALSE(scene.banner(denied).denied);
  EXPECT_TRUE(scene.me(4).can_deny());
}

TEST_F(OrdersMode, ACaptainWhoIsHitLosesTheCommandToWhoeverTakesIt) {
  scene.knock_out(0);
  EXPECT_THAT(scene.me(0).targets(), IsEmpty());
  scene.run(scene.rules().disabled_time);
  EXPECT_TRUE(scene.me(0).take_command());
  scene.run(one_tick);
  EXPECT_THAT(captains(), ElementsAre(3));
  scene.me(2).take_command();
  scene.run(one_tick);
  EXPECT_THAT(captains(), ElementsAre(2, 3));
  EXPECT_EQ(scene.me(2).targets(), scene.state().targets[0]);
  EXPECT_EQ(only(scene.events<CaptainEvent>()).seat, 2);
  EXPECT_EQ(scene.stats(2).objectives.commands_taken, 1);
}

TEST_F(OrdersMode, ACommandThatNobodyTakesFallsToTheFirstSeat) {
  scene.knock_out(3);
  scene.run(scene.rules().vacancy_time - 1);
  EXPECT_THAT(captains(), ElementsAre(0));
  scene.run(1);
  EXPECT_THAT(captains(), ElementsAre(0, 3));
  EXPECT_EQ(scene.stats(3).objectives.commands_taken, 0);
}

TEST_F(OrdersMode, RivalClaimsAreDecidedByLot) {
  scene.knock_out(0);
  const State vacant = scene.state();
  int won_by_first = 0;
  for (int trial = 0; trial < 200; ++trial) {
    scene.rewind(vacant);
    scene.me(1).take_command();
    scene.me(2).take_command();
    scene.run(one_tick);
    won_by_first += only(scene.events<CaptainEvent>()).seat == 1 ? 1 : 0;
  }
  EXPECT_NEAR(won_by_first, 100, 25);
}

TEST_F(OrdersMode, AClaimIsLoudAndItsVerdictDoesNotTellWhetherThereIsACaptain) {
  EXPECT_THAT(scene.me(0).take_command().reason(), HasSubstr("captain already"));
  scene.watch(4, scene.position(1), noise_reach(Activity::take_command) - 1);
  EXPECT_TRUE(scene.me(1).take_command());
  EXPECT_THAT(scene.me(1).move_to({80, 0, 70}).reason(), HasSubstr("must stand still"));
  scene.me(2).move_to({80, 0, 70});
  EXPECT_THAT(scene.me(2).take_command().reason(), HasSubstr("stop first"));
  scene.run(one_tick);
  EXPECT_THAT(captains(), ElementsAre(0, 3));
  EXPECT_EQ(only(scene.me(4).noises()).action, Activity::take_command);
}

TEST_F(OrdersMode, ASampleKeepsOnlyTheTargetsThatTheSeatIsTold) {
  std::set<std::vector<int>> own_for_captain, enemys_for_captain, own_for_other;
  for (Seed seed = 0; seed < 8; ++seed) {
    own_for_captain.insert(scene.sample(0, seed).targets[0]);
    enemys_for_captain.insert(scene.sample(0, seed).targets[1]);
    own_for_other.insert(scene.sample(1, seed).targets[0]);
    EXPECT_TRUE(scene.looks_the_same(1, scene.sample(1, seed)));
  }
  EXPECT_THAT(own_for_captain, ElementsAre(scene.state().targets[0]));
  EXPECT_GT(enemys_for_captain.size(), 2U);
  EXPECT_GT(own_for_other.size(), 2U);
}

}  // namespace
}  // namespace holmgang::paintbol::test
