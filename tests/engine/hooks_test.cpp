#include "holmgang/engine/replay.hpp"
#include "holmgang/hosting.hpp"
#include "matches.hpp"
#include "truffles.hpp"

// The optional parts of a game or an agent. Steal Tower has them all, and truffles has none.
namespace holmgang::test {
namespace {

MatchPlan tower_plan(std::size_t builders, Settings rules = {}) {
  return {.game = "steal-tower",
          .teams = std::vector(builders, AgentSpec{"markov"}),
          .seed = 1,
          .rules = std::move(rules)};
}

/// Reports how often it has finished.
struct Epilogue {
  struct Parameters {
    bool throws = false;

    void fields(Fields& f) { f("throws", throws); }
  };
  struct Memory {
    int finishes = 0;

    void fields(Fields& f) { f("finishes", finishes); }
  };

  Parameters parameters;
  Memory memory;

  static void act(truffles::Player& me) { me.report("playing"); }
  void finish(truffles::Player& me) {
    if (parameters.throws) throw std::runtime_error("a sore loser");
    me.report(std::to_string(++memory.finishes) + ", " + me.can(truffles::Walk{}).reason());
  }
};

Registry with_epilogue() {
  Registry registry = all_games();
  registry.add_agent<Epilogue>("epilogue", "");
  return registry;
}

TEST(RulePresets, ComeBetweenTheDefaultsAndTheUsersSettings) {
  const Registry registry = all_games();
  const auto time_limit = [&](const Settings& rules) {
    return resolve(registry, tower_plan(2, rules)).rules["time_limit"].number();
  };
  EXPECT_EQ(time_limit({{"level", "2"}}), 900);
  EXPECT_EQ(time_limit({{"level", "2"}, {"time_limit", "7"}}), 7);
  // Even a setting that equals the default, and comes first.
  EXPECT_EQ(time_limit({{"time_limit", "600"}, {"level", "2"}}), 600);
}

TEST(RulePresets, AreWrittenOutAndNotAppliedAgain) {
  const Registry registry = all_games();
  Match match = start(registry, tower_plan(2, {{"level", "2"}, {"time_limit", "1"}}));
  Match loaded = Match::load(registry, match.save());
  finish(loaded);
  EXPECT_EQ(loaded.result().game_seconds, 1);
  EXPECT_EQ(to_value(loaded.briefing(0))["goal"].number(), 18);
}

TEST(MapPresets, FollowTheSeatsUnlessTheUserChooses) {
  const Registry registry = all_games();
  const auto symmetry = [&](const MatchSpec& spec) {
    return map_for(registry, spec)->origin().parameters["symmetry"].number();
  };
  EXPECT_EQ(symmetry({.plan = tower_plan(3)}), 6);
  EXPECT_EQ(symmetry({.plan = tower_plan(5)}), 5);
  EXPECT_EQ(symmetry({.plan = tower_plan(4), .map = "field"}), 4);
  EXPECT_EQ(symmetry({.plan = tower_plan(4), .map_settings = {{"symmetry", "8"}}}), 8);
}

TEST(MapPresets, AreNotGivenToAnotherGenerator) {
  const SharedMap map = map_for(all_games(), {.plan = tower_plan(5), .map = "pasture"});
  EXPECT_EQ(map->origin().parameters.find("symmetry"), nullptr);
}

TEST(SceneryHook, IsKeptInTheReplay) {
  Match match = start(all_games(), tower_plan(3));
  const Value scenery = match.scenery();
  EXPECT_EQ(scenery["towers"].list().size(), 3);
  EXPECT_EQ(scenery["beams"].list().size(), 12);
  EXPECT_EQ(scenery["sites"], to_value(match.briefing(0))["sites"]);
  EXPECT_EQ(Replay::decode(Recorder(match).bytes()).scenery(), scenery);
}

TEST(SceneryHook, IsEmptyForAGameWithoutOne) {
  EXPECT_EQ(start(all_games(), truffle_plan()).scenery(), Value(Value::Object{}));
}

TEST(FinishHook, IsCalledOnceAtTheEndAndReachesTheReplay) {
  const Registry registry = with_epilogue();
  Match match = start(registry, truffle_plan("epilogue"));
  Recorder recorder(match);
  while (!match.over()) {
    ASSERT_THAT(match.agent_state(0), testing::AnyOf("", "playing"));
    match.step();
    recorder.record();
  }
  Match loaded = Match::load(registry, match.save());
  for (Match* ended : {&match, &loaded}) {
    ended->step();
    EXPECT_EQ(ended->agent_state(0), "1, the match is over");
  }
  std::string last;
  Replay::decode(recorder.bytes()).for_each_moment([&](const Moment& moment) {
    last = moment.agent_states.list()[0].text();
  });
  EXPECT_EQ(last, "1, the match is over");
}

TEST(FinishHook, ReachesASeatThatIsNotActive) {
  MatchPlan plan = truffle_plan("epilogue");
  plan.rules = {{"turns", "1"}};
  Match match = start(with_epilogue(), plan);
  while (!match.over()) {
    ASSERT_FALSE(match.active(1));
    match.step();
  }
  EXPECT_EQ(match.agent_state(1), "1, the match is over");
}

TEST(FinishHook, OneThatThrowsIsAFaultAndChangesNothingElse) {
  const Registry registry = with_epilogue();
  MatchPlan plan = truffle_plan("epilogue");
  Match calm = start(registry, plan);
  plan.teams[0].settings = {{"throws", "true"}};
  Match match = start(registry, plan);
  finish(calm);
  finish(match);
  const PlayerResult player = match.result().teams[0].players[0];
  EXPECT_TRUE(player.faults.crashed);
  EXPECT_EQ(player.error, "a sore loser");
  EXPECT_EQ(match.hash(), calm.hash());
  EXPECT_EQ(match.agent_state(2), "1, the match is over");
}

}  // namespace
}  // namespace holmgang::test
