#include "holmgang/built_ins.hpp"
#include "matches.hpp"
#include "support/scratch.hpp"
#include "truffles.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string refusal_to(const MatchPlan& plan) {
  return refusal_of([&] { resolve(all_games(), plan); });
}

TEST(Registry, FindsWhatWasAdded) {
  Registry registry = all_games();
  registry.add_benchmark({"hunt", "sniffers", truffle_plan()});
  const GameEntry& game = registry.game("truffles");
  EXPECT_EQ(&game, &registry.games().back());
  EXPECT_EQ(game.default_map, "pasture");
  EXPECT_EQ(game.action, &type_of<truffles::Api::Action>());
  EXPECT_EQ(game.agent("sniffer").summary, "Follows its nose");
  EXPECT_EQ(registry.generator("pasture").summary(), "Flat and empty");
  EXPECT_EQ(registry.benchmark("hunt").plan.game, "truffles");
}

TEST(Registry, SuggestsTheNearestName) {
  const Registry registry = all_games();
  EXPECT_THAT(refusal_of([&] { registry.game("trufles"); }),
              HasSubstr("unknown game 'trufles'; did you mean 'truffles'?"));
  EXPECT_THAT(refusal_of([&] { registry.game("truffles").agent("snifer"); }),
              HasSubstr("unknown truffles agent 'snifer'; did you mean 'sniffer'?"));
  EXPECT_THAT(refusal_of([&] { registry.generator("feild"); }), HasSubstr("did you mean 'field'?"));
  EXPECT_THAT(refusal_of([&] { registry.benchmark("paintball"); }), HasSubstr("did you mean 'paintbol'?"));
  EXPECT_THAT(refusal_of([] { Registry().game("any"); }), HasSubstr("there are none"));
}

TEST(Registry, RefusesANameTwice) {
  Registry registry = all_games();
  EXPECT_THROW(truffles::add_to(registry), std::logic_error);
  EXPECT_THROW(registry.add_agent<truffles::Sniffer>("sniffer", ""), std::logic_error);
  EXPECT_THROW(registry.add_benchmark(registry.benchmarks().front()), std::logic_error);
}

TEST(Registry, KeepsEachGamesAgentsApart) {
  Registry registry = all_games();
  registry.add_agent<truffles::Sniffer>("basic", "A pig");
  EXPECT_EQ(registry.game("truffles").agent("basic").summary, "A pig");
  EXPECT_NE(registry.game("paintbol").agent("basic").summary, "A pig");
  EXPECT_THROW(registry.game("paintbol").agent("sniffer"), InputError);
}

TEST(Registry, RefusesAnAgentWithoutItsGame) {
  EXPECT_THAT(refusal_of([] { built_ins().add_agent<truffles::Sniffer>("sniffer", ""); }),
              HasSubstr("unknown game 'truffles'"));
}

TEST(Resolve, WritesOutEveryDefault) {
  const MatchConfig config = resolve(all_games(), truffle_plan("sniffer", 7));
  EXPECT_EQ(config.seed, 7);
  EXPECT_EQ(config.rules_version, 1);
  EXPECT_EQ(config.rules, parse_json(R"({"team_size": 2, "turns": 60})"));
  EXPECT_THAT(config.layout.team_of_seat, ElementsAre(0, 0, 1, 1, 2, 2));
  ASSERT_EQ(config.seats.size(), 6);
  EXPECT_EQ(to_value(ref_to(config.seats[5])), parse_json(R"({"name": "sniffer", "agent": "sniffer",
      "parameters": {"patience": 4, "temper": 0.2}, "options": {"gait": "trot"}, "program": "", "spellings": {}})"));
}

TEST(Resolve, LetsTheLastSettingWin) {
  MatchPlan plan = truffle_plan();
  plan.rules = {{"team_size", "5"}, {"team_size", "1"}};
  EXPECT_THAT(resolve(all_games(), plan).layout.team_of_seat, ElementsAre(0, 1, 2));
}

TEST(Resolve, SortsSettingsIntoParametersAndSeatOptions) {
  MatchPlan plan = truffle_plan();
  plan.teams[1] = {"sniffer", {{"gait", "gallop"}, {"patience", "9"}}, "Hasty"};
  const MatchConfig config = resolve(all_games(), plan);
  for (Seat seat = 0; seat < 6; ++seat) {
    const bool hasty = seat == 2 || seat == 3;
    EXPECT_EQ(config.seats[seat].name, hasty ? "Hasty" : "sniffer");
    EXPECT_EQ(config.seats[seat].parameters["patience"].number(), hasty ? 9 : 4);
    EXPECT_EQ(config.seats[seat].options["gait"].text(), hasty ? "gallop" : "trot");
  }
}

TEST(Resolve, ReplacesSingleSeats) {
  MatchPlan plan = truffle_plan();
  plan.seats = {{3, {"", {{"gait", "gallop"}}}}};
  const MatchConfig config = resolve(all_games(), plan);
  EXPECT_EQ(config.seats[2].agent, "sniffer");
  EXPECT_EQ(
      to_value(ref_to(config.seats[3])),
      parse_json(
          R"({"name": "external", "agent": "", "parameters": {}, "options": {"gait": "gallop"}, "program": "", "spellings": {}})"));
}

TEST(Resolve, NamesABadRuleAndItsOrigin) {
  MatchPlan plan = truffle_plan();
  plan.rules = {{"trns", "5", "rules.toml:3"}};
  EXPECT_THAT(refusal_to(plan), HasSubstr("rules.toml:3: unknown rule 'trns'; did you mean 'turns'?"));
  plan.rules = {{"turns", "0", "--set"}};
  EXPECT_EQ(refusal_to(plan), "--set: turns must be from 1 to 1000, not 0");
  plan.rules = {{"turns", "many", "--set"}};
  EXPECT_EQ(refusal_to(plan), "--set: turns: expected a number, not 'many'");
}

TEST(Resolve, NamesABadParameterOrSeatOption) {
  MatchPlan plan = truffle_plan();
  plan.teams[2].settings = {{"patiance", "1"}};
  EXPECT_THAT(refusal_to(plan), HasSubstr("unknown sniffer parameter 'patiance'; did you mean 'patience'?"));
  plan.teams[2].settings = {{"gait", "galop"}};
  EXPECT_THAT(refusal_to(plan), AllOf(HasSubstr("gait"), HasSubstr("did you mean 'gallop'?")));
  plan.teams[2] = {"", {{"patience", "1"}}};
  EXPECT_THAT(refusal_to(plan), HasSubstr("unknown seat option 'patience'"));
}

TEST(Resolve, RefusesTeamsAndSeatsThatTheGameLacks) {
  MatchPlan plan = truffle_plan();
  plan.seats = {{6, {"sniffer"}}};
  EXPECT_EQ(refusal_to(plan), "there is no seat 6; the seats are 0 to 5");
  plan.seats = {{-1, {"sniffer"}}};
  EXPECT_EQ(refusal_to(plan), "there is no seat -1; the seats are 0 to 5");
  plan.teams.pop_back();
  EXPECT_EQ(refusal_to(plan), "truffles takes 3 agents, not 2");
}

TEST(Resolve, KeepsToTheLimitsOnPlayersAndSeeds) {
  MatchPlan plan = truffle_plan("sniffer", max_seed);
  plan.rules = {{"team_size", "33"}};
  EXPECT_EQ(refusal_to(plan), "(accepted)");
  plan.rules = {{"team_size", "34"}};
  EXPECT_EQ(refusal_to(plan), "a match may have 100 players, not 102");
  EXPECT_EQ(refusal_to(truffle_plan("sniffer", max_seed + 1)), "the seed must be from 0 to 9007199254740991");
}

}  // namespace
}  // namespace holmgang::test
