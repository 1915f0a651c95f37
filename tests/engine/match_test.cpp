#include <functional>

#include "holmgang/built_ins.hpp"
#include "matches.hpp"
#include "support/learner.hpp"
#include "support/scratch.hpp"
#include "truffles.hpp"

namespace holmgang::test {
namespace {

using testing::HasSubstr;

Value walk(double direction) { return Value::Object{{"do", "walk"}, {"direction", direction}}; }

TEST(Match, AnInactiveSeatTakesNoOrdersUntilItJoins) {
  Match match = start(all_games(), truffle_plan(""));
  step(match, truffles::ticks_out - 1);
  EXPECT_FALSE(match.active(1));
  EXPECT_EQ(match.submit(1, walk(0)).reason(), "this seat is not in play");
  match.step();
  EXPECT_TRUE(match.active(1));
  EXPECT_TRUE(match.submit(1, walk(0)));
}

TEST(Match, SeatsLeaveAndComeBack) {
  Match match = start(all_games(), truffle_plan());
  int departures = 0;
  int returns = 0;
  for (const Seat seat : {0, 2, 4}) {
    Match own = match;
    for (bool was_active = true; !own.over(); own.step()) {
      departures += was_active && !own.active(seat) ? 1 : 0;
      returns += !was_active && own.active(seat) ? 1 : 0;
      was_active = own.active(seat);
    }
  }
  EXPECT_GT(departures, 0);
  EXPECT_GT(returns, 0);
}

TEST(Match, AnOrderBetweenTurnsTakesEffectOnTheNextTickAtTheSeatsOwnGait) {
  MatchPlan plan = truffle_plan("");
  plan.seats = {{2, {"", {{"gait", "gallop"}}}}};
  Match match = start(all_games(), plan);
  match.step();
  ASSERT_FALSE(match.at_turn());
  EXPECT_EQ(to_value(match.briefing(2)), parse_json(R"({"team": 1, "gait": "gallop"})"));

  for (const auto& [seat, stride] : {std::pair{0, 1}, std::pair{2, 2}}) {
    const auto x = [&, viewer = seat] { return to_value(match.observe(viewer))["position"]["x"].number(); };
    const double before = x();
    ASSERT_TRUE(match.submit(seat, walk(before < 50 ? 0 : 180)));
    EXPECT_EQ(x(), before);
    match.step();
    EXPECT_NEAR(std::abs(x() - before), stride, 1e-4);
  }
}

TEST(Match, ExplainsAndCountsRefusedActions) {
  Match match = start(all_games(), truffle_plan(""));
  const auto reason = [&](const char* json) { return match.submit(0, parse_json(json)).reason(); };
  EXPECT_THAT(reason(R"({"do": "wlk"})"), HasSubstr("did you mean 'walk'?"));
  EXPECT_EQ(reason(R"({"do": "walk"})"), "'direction' is missing");
  EXPECT_EQ(reason(R"({"do": "walk", "direction": 181})"), "direction must be from -180 to 180, not 181");
  EXPECT_EQ(reason(R"({"do": "shove", "target": 77})"), "the target is not in sight");
  EXPECT_EQ(reason(R"({"do": "walk", "direction": 5})"), "");
  EXPECT_EQ(reason(R"({"do": "walk", "direction": 6})"), "only one action is allowed in a tick");
  match.step();
  EXPECT_EQ(to_value(match.last_orders()).list()[0], Value(Value::List{walk(5)}));
  EXPECT_EQ(match.result().teams[0].players[0].faults.invalid_actions, 5);
  EXPECT_EQ(match.result().teams[0].players[1].faults.invalid_actions, 0);
}

TEST(Match, RefusesAMalformedQuery) {
  Match match = start(all_games(), truffle_plan());
  const auto refusal = [&](const char* json) { return refusal_of([&] { match.ask(0, parse_json(json)); }); };
  EXPECT_THAT(refusal(R"({"ask": "distnce"})"), HasSubstr("did you mean 'distance'?"));
  EXPECT_EQ(refusal(R"({"ask": "distance", "target": -1})"), "target must be from 0 to 99, not -1");
  EXPECT_EQ(refusal(R"({"ask": "distance", "target": 1})"), "(accepted)");
}

TEST(Match, ThrowsForASeatThatDoesNotExist) {
  Match match = start(all_games(), truffle_plan());
  for (const Seat seat : {-1, 6}) {
    EXPECT_THROW(match.active(seat), std::out_of_range);
    EXPECT_THROW(match.briefing(seat), std::out_of_range);
    EXPECT_THROW(match.observe(seat), std::out_of_range);
    EXPECT_THROW(match.frame(seat), std::out_of_range);
    EXPECT_THROW(match.submit(seat, walk(0)), std::out_of_range);
    EXPECT_THROW(match.ask(seat, parse_json(R"({"ask": "distance", "target": 1})")), std::out_of_range);
    EXPECT_THROW(match.agent_state(seat), std::out_of_range);
    EXPECT_THROW(match.resample_hidden(seat, 1), std::out_of_range);
  }
}

TEST(Match, ResamplingDropsObservationsAlreadyRead) {
  Match match = start(all_games(), truffle_plan());
  const Value before = to_value(match.observe(1));
  match.resample_hidden(0, 1);
  EXPECT_NE(to_value(match.observe(1)), before);
}

TEST(Match, CountsABegunTurnInAnUnfinishedResult) {
  Match match = start(all_games(), truffle_plan());
  step(match, 4);
  const MatchResult result = match.result();
  EXPECT_EQ(result.end, "unfinished");
  EXPECT_EQ(result.winner, std::nullopt);
  EXPECT_EQ(result.turns, 2);
  EXPECT_DOUBLE_EQ(result.game_seconds, 4.0 / 6);
}

TEST(Match, SumsScoresByTeam) {
  Match match = start(all_games(), truffle_plan());
  std::vector<double> found(3);
  while (!match.over()) {
    match.step();
    const Value events = to_value(match.last_events());
    for (const Value& event : events.list()) ++found.at(static_cast<int>(event["seat"].number()) / 2);
  }
  const MatchResult result = match.result();
  EXPECT_EQ(result.end, "dusk");
  EXPECT_EQ(result.turns, 60);
  EXPECT_EQ(result.hash, hash_text(match.hash()));
  EXPECT_THAT(found, testing::Contains(testing::Gt(0)));
  ASSERT_EQ(result.teams.size(), 3);
  for (int team = 0; team < 3; ++team) {
    EXPECT_EQ(result.teams[team].score, found[team]);
    EXPECT_EQ(result.teams[team].players.at(1).seat, 2 * team + 1);
  }
}

TEST(Match, StandsStillOnceOver) {
  Match match = start(all_games(), truffle_plan());
  finish(match);
  const Value result = result_of(match);
  match.step();
  EXPECT_EQ(result_of(match), result);
  EXPECT_FALSE(match.active(0));
  EXPECT_EQ(match.submit(0, walk(0)).reason(), "the match is over");
}

TEST(Match, HashesTheSameWhoeverSendsTheActions) {
  const Registry registry = all_games();
  Match bots = start(registry, truffle_plan());
  Match external = start(registry, truffle_plan(""));
  while (!bots.over()) {
    bots.step();
    const Value orders = to_value(bots.last_orders());
    for (Seat seat = 5; seat >= 0; --seat) {
      for (const Value& action : orders.list()[seat].list()) ASSERT_TRUE(external.submit(seat, action));
    }
    external.step();
    ASSERT_EQ(external.hash(), bots.hash());
  }
}

TEST(Match, AssignmentReplacesEverything) {
  const Registry registry = all_games();
  Match source = start(registry, truffle_plan());
  Match target = start(registry, truffle_plan("", 2));
  step(source, 20);
  target = source;
  finish(source);
  finish(target);
  EXPECT_EQ(result_of(target), result_of(source));
}

TEST(Match, RefusesAConfigWhosePartsDisagree) {
  const Registry registry = all_games();
  const Match match = start(registry, truffle_plan());
  const auto refusal = [&](const std::function<void(MatchConfig&)>& alter) {
    MatchConfig config = match.config();
    alter(config);
    return refusal_of([&] { return Match(registry, config, match.map()); });
  };
  EXPECT_EQ(refusal([](auto& config) { config.seats.pop_back(); }), "the seats do not match the teams");
  EXPECT_EQ(refusal([](auto& config) { config.layout.team_of_seat[0] = 3; }),
            "the seats do not match the teams");
  EXPECT_EQ(refusal([](auto& config) { config.rules.set("team_size", 3); }),
            "the seats do not match the rules");
  EXPECT_THAT(refusal([](auto& config) { config.layout.ticks_per_turn = 0; }), HasSubstr("ticks_per_turn"));
  EXPECT_THAT(refusal([](auto& config) { config.seats[0].parameters.set("patience", 0); }),
              HasSubstr("patience"));
}

TEST(SavedMatch, StaysOverIfItWasOver) {
  const Registry registry = all_games();
  Match match = start(registry, truffle_plan());
  finish(match);
  const Match loaded = Match::load(registry, match.save());
  EXPECT_TRUE(loaded.over());
  EXPECT_EQ(result_of(loaded), result_of(match));
}

TEST(SavedMatch, IsRefusedWhenDamagedOrWithoutItsGame) {
  const Registry registry = all_games();
  const Match match = start(registry, truffle_plan());
  const std::string saved = match.save();
  const auto refusal = [&](const std::string& bytes) {
    return refusal_of([&] { Match::load(registry, bytes); });
  };
  EXPECT_THAT(refusal(saved.substr(0, saved.size() - 1)), HasSubstr("truncated"));
  EXPECT_THAT(refusal(saved + "x"), HasSubstr("corrupt"));
  EXPECT_THAT(refusal(encode_map(*match.map())), HasSubstr("not a saved match"));
  EXPECT_THAT(refusal_of([&] { Match::load(built_ins(), saved); }), HasSubstr("unknown game 'truffles'"));
}

TEST(SavedMatch, WithoutItsMapGoesOnOnlyOnThatMap) {
  const Registry registry = all_games();
  const std::string saved = start(registry, truffle_plan()).save_without_map();
  EXPECT_THROW(Match::load(registry, saved), InputError);
  EXPECT_THROW(Match::load(registry, saved, registry.generator("pasture").generate({}, 2)), InputError);
}

TEST(Match, AnEncoderRefusesWhatDoesNotFit) {
  const Registry registry = all_games(), shipped = built_ins();
  Match truffles = start(registry, truffle_plan());
  EXPECT_THROW(truffles.encoder(), InputError);
  for (const GameEntry& game : shipped.games()) {
    Match match = start(registry, {.game = game.name, .teams = {{}, {}}, .seed = 1});
    const auto encoder = match.encoder();
    EncodedView view(encoder->encoding());
    EXPECT_THROW(match.encoder({{"team_spirit", "2"}}), InputError);
    EXPECT_THROW(match.choose(*encoder, 0, {}), InputError);
    EXPECT_THROW(match.choose(*encoder, 0, std::vector(view.encoding.actions.size(), -1)), InputError);
    EXPECT_THROW(match.encode(*encoder, 0, {}, {}), std::invalid_argument);
    EXPECT_THROW(match.encode(*encoder, -1, view.observation, view.mask), std::out_of_range);
    EXPECT_THROW(truffles.encode(*encoder, 0, view.observation, view.mask), std::invalid_argument);
  }
}

}  // namespace
}  // namespace holmgang::test
