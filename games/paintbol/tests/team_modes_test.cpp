#include <gmock/gmock.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "mode_scene.hpp"
#include "support/scratch.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MatchConfig config_with(const Settings& rules) {
  return resolve(built_ins(), {.game = "paintbol", .teams = {{"commander"}, {"commander"}}, .rules = rules});
}

std::string refusal_of_rules(const Settings& rules) {
  return holmgang::test::refusal_of([&] { config_with(rules); });
}

TEST(ModeRules, AnUnknownModeIsRefusedWithTheChoices) {
  EXPECT_THAT(refusal_of_rules({{"mode", "siege"}}),
              HasSubstr("'siege' (choices: deathmatch, zones, flag, orders)"));
}

TEST(ModeRules, ATeamModeChangesDefaultsButNotWhatTheUserSet) {
  EXPECT_EQ(config_with({}).rules, to_value(ref_to(Rules{.navigation = Navigation::quick})));
  const Value rules = config_with({{"lives", "2"}, {"mode", "flag"}}).rules;
  EXPECT_EQ(rules["voices"], Value(true));
  EXPECT_EQ(rules["lives"], Value(2));
}

TEST(ModeRules, ATeamThatDoesNotFitIsRefused) {
  EXPECT_THAT(refusal_of_rules({{"mode", "orders"}, {"team_size", "1"}}),
              HasSubstr("team_size of 2 or more"));
  EXPECT_THAT(refusal_of_rules({{"mode", "flag"}, {"team_size", "50"}, {"base_radius", "5"}}),
              HasSubstr("room for 16 players, not 50"));
  EXPECT_NO_THROW(config_with({{"team_size", "50"}, {"base_radius", "5"}}));
}

TEST(ModeRules, ACommanderThatCannotMoveSendsBothOthersToATarget) {
  const Registry registry = built_ins();
  const Settings rules{{"mode", "orders"}, {"team_size", "3"}, {"captain_speed", "0"}, {"time_limit", "80"}};
  const MatchPlan plan{.game = "paintbol", .teams = {{"commander"}, {""}}, .seed = 1, .rules = rules};
  Match match(registry, resolve(registry, plan), plain());
  while (!match.over()) match.step();
  EXPECT_GT(match.result().teams[0].score, 50);
}

TEST(ModeRules, ADeathmatchHasNoSitesAndNoCommand) {
  Scene scene({{10, 20}}, {{30, 20}});
  EXPECT_THAT(scene.me(0).sites(), IsEmpty());
  EXPECT_FALSE(scene.me(0).captain());
  EXPECT_FALSE(scene.me(0).shielded());
  EXPECT_FALSE(scene.me(0).deny(0));
  EXPECT_THAT(scene.me(0).take_command().reason(), HasSubstr("only in the mode orders"));
  EXPECT_THAT(scene.me(0).communicate(10, {Order{}}).reason(), HasSubstr("there is no site 0"));
}

TEST(ModeRules, OutsideOrdersTheFirstSeatIsCaptainWheneverItPlays) {
  for (const Mode mode : {Mode::zones, Mode::flag}) {
    ModeScene scene(rules_of(mode));
    EXPECT_FALSE(scene.me(3).can_deny());
    scene.knock_out(3);
    EXPECT_FALSE(scene.me(3).captain());
    EXPECT_FALSE(scene.me(4).take_command());
    scene.run(scene.rules().disabled_time);
    EXPECT_TRUE(scene.me(3).captain());
  }
}

class TeamMode : public testing::TestWithParam<Mode> {
 public:
  ModeScene scene{rules_of(GetParam())};
};

TEST_P(TeamMode, AFullTeamStartsShieldedInItsBase) {
  for (const auto& [team_size, radius] : {std::pair(50, scene.rules().base_radius), {16, 5}}) {
    paintbol::Setup setup = scene.setup();
    setup.rules.team_size = team_size;
    setup.rules.base_radius = radius;
    setup.layout = PaintBol::layout(setup.rules, 2);
    setup.world = PaintBol::prepare(setup);
    for (const Avatar& player : PaintBol::start(setup, 1).players) {
      EXPECT_TRUE(player.playing() && player.shielded);
      EXPECT_TRUE(setup.world->places.bases.at(static_cast<int>(player.team)).contains(player.position));
    }
  }
}

TEST_P(TeamMode, APlayerReappearsInItsBaseShieldedAndWithGrenades) {
  scene.place(4, {70, 70});
  scene.avatar(4).grenades = 0;
  scene.knock_out(4);
  scene.run(scene.rules().disabled_time);
  EXPECT_TRUE(scene.base(Team::red).contains(scene.position(4)));
  EXPECT_TRUE(scene.me(4).shielded());
  EXPECT_EQ(scene.me(4).grenades(), scene.rules().grenades);
}

TEST_P(TeamMode, AShieldStopsEveryAttackUntilItsBearerAttacks) {
  scene.watch(3, scene.position(0), 1.5F);
  EXPECT_TRUE(scene.seen(3, 0).shielded);
  fire(scene, 3, 0);
  scene.plant_grenade(3, scene.position(0).x, scene.position(0).z);
  scene.run(scene.rules().cooldown + one_turn);
  EXPECT_TRUE(scene.me(3).melee());
  scene.run(scene.rules().cooldown + one_turn);
  EXPECT_THAT(scene.hits(), IsEmpty());

  scene.me(0).order(ThrowGrenade{0, 90, 1});
  fire(scene, 3, 0);
  scene.run(one_tick);
  EXPECT_THAT(scene.victims(), ElementsAre(0));
}

TEST_P(TeamMode, AShieldIsLostForGoodOutsideTheBase) {
  const Vec3 home = scene.position(0);
  scene.place(0, {70, 70});
  scene.run(one_tick);
  scene.place(0, {home.x, home.z});
  scene.run(one_tick);
  EXPECT_FALSE(scene.me(0).shielded());
  EXPECT_TRUE(scene.me(1).shielded());
}

TEST_P(TeamMode, EachRoundRefillsGrenades) {
  Rules rules = scene.rules();
  rules.round_time = 5;
  ModeScene quick(rules);
  quick.avatar(1).grenades = 0;
  quick.run(rules.round_time - one_tick);
  EXPECT_EQ(quick.me(1).grenades(), 0);
  quick.run(one_tick);
  EXPECT_EQ(quick.me(1).grenades(), rules.grenades);
}

TEST_P(TeamMode, HitsAndBonusesGiveNoPointsInTheScoreOrTheStats) {
  scene.knock_out(3);
  const Stats stats = scene.stats(0);
  EXPECT_EQ(stats.lives_taken, 1);
  EXPECT_EQ(only(scene.hits()).points, 0);
  EXPECT_EQ(stats.tally.hit_points, 0);
  EXPECT_EQ(stats.bonus_lives, 0);
  EXPECT_EQ(stats.bonus_grenades, 0);
  EXPECT_EQ(scene.score(0), 0);
}

TEST_P(TeamMode, ObjectivesDecideAtTheTimeLimit) {
  Rules rules = scene.rules();
  rules.time_limit = 1;
  ModeScene brief(rules);
  brief.knock_out(3);
  brief.avatar(4).objectives.points = 1;
  brief.run(1);
  EXPECT_EQ(must(brief.state().ending).winner, 1);
}

TEST_P(TeamMode, ATeamThatRunsOutOfLivesLosesWhateverItsScore) {
  Rules rules = scene.rules();
  rules.lives = 1;
  ModeScene mortal(rules);
  mortal.avatar(0).objectives.points = 100;
  for (const Seat seat : {0, 1, 2}) mortal.knock_out(seat);
  EXPECT_EQ(must(mortal.state().ending).winner, 1);
}

TEST_P(TeamMode, ADamagedSaveIsRefused) {
  const auto overhears = [](const Message& message) {
    return [message](State& state) { state.players[1].messages = {message}; };
  };
  const int sites = static_cast<int>(scene.state().sites.size());
  const std::vector<std::function<void(State&)>> damages{
      [](State& state) { state.sites.pop_back(); },
      [](State& state) { state.sites[0].site = 50; },
      [](State& state) { state.vacancies.clear(); },
      [](State& state) { state.keepers.assign(state.sites.size(), 6); },
      [](State& state) { state.flags.assign(2, {{-5, 0, 0}}); },
      [](State& state) { state.targets.assign(2, {0, order_sites}); },
      [](State& state) { state.have_denied.assign(2, Team::red); },
      [](State& state) { state.players[1].captain = true; },
      [](State& state) { state.players[1].carries_flag = state.players[2].carries_flag = true; },
      overhears({.items = {Order{Team::blue, sites}}}),
      overhears({.items = {SiteState{sites}}}),
      overhears({.speaker = -1}),
      overhears({.speaker = 6})};
  scene.me(0).communicate(20, {Order{Team::blue, sites - 1}});
  scene.run(one_tick);
  EXPECT_TRUE(PaintBol::can_resume(scene.state(), scene.setup()));
  for (std::size_t i = 0; i < damages.size(); ++i) {
    State state = scene.state();
    damages[i](state);
    EXPECT_FALSE(PaintBol::can_resume(state, scene.setup())) << "damage " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(, TeamMode, testing::Values(Mode::zones, Mode::flag, Mode::orders),
                         [](const auto& mode) { return name_of(mode.param); });

}  // namespace
}  // namespace holmgang::paintbol::test
