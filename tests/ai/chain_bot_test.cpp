#include "chains.hpp"
#include "holmgang/ai/chain_fit.hpp"
#include "holmgang/built_ins.hpp"
#include "holmgang/engine/replay.hpp"
#include "holmgang/steal_tower/player.hpp"
#include "hosting/reported_states.hpp"

namespace holmgang::ai {
namespace {

/// A user's bot: a chain decides on each turn whether it works.
struct Moody {
  struct Memory {
    int mood = 0;
    void fields(Fields& f) { f("mood", mood); }
  } memory;

  void act(steal_tower::Player& me) {
    static const MarkovChain moods({"work", "rest"}, {{0.9, 0.1}, {0.3, 0.7}});
    memory.mood = moods.next(memory.mood, me.random());
    me.report(moods.name(memory.mood));
    const auto log = me.nearest(me.logs());
    if (moods.name(memory.mood) == "rest") {
      me.stop();
    } else {
      me.move_to(log && !me.full() ? log->site : me.home());
    }
  }
};

class ChainBot : public testing::Test {
 protected:
  ChainBot() { registry.add_agent<Moody>("moody", "Works when it is in the mood"); }

  Match moody_match(Seed seed) const {
    const MatchPlan plan{.game = "steal-tower", .teams = {{"moody"}, {"moody"}}, .seed = seed};
    return {registry, resolve(registry, plan), registry.generator("field").generate({}, seed)};
  }

  Registry registry = built_ins();
};

TEST_F(ChainBot, ItsChainCanBeFittedFromItsReplays) {
  std::vector<StateSequence> sequences;
  for (Seed seed = 1; seed <= 4; ++seed) {
    Match match = moody_match(seed);
    Recorder recorder(match);
    while (!match.over()) {
      match.step();
      recorder.record();
    }
    const Replay replay = Replay::decode(recorder.bytes());
    std::ranges::move(sample_reported_states(replay, steal_tower::ticks_per_turn),
                      std::back_inserter(sequences));
  }
  const MarkovChain fitted = fit_chain(sequences).chain;
  ASSERT_THAT(fitted.states(), testing::ElementsAre("work", "rest"));
  EXPECT_NEAR(fitted.probability(1, 0), 0.3, 0.06);
  EXPECT_NEAR(fitted.probability(0, 1), 0.1, 0.03);
}

TEST_F(ChainBot, ASavedMatchTakesTheSameSteps) {
  Match match = moody_match(1);
  for (int tick = 0; tick < 100; ++tick) match.step();
  Match resumed = Match::load(registry, match.save());
  for (int tick = 0; tick < 400; ++tick) {
    match.step();
    resumed.step();
    ASSERT_EQ(resumed.agent_state(0), match.agent_state(0));
  }
  EXPECT_EQ(resumed.hash(), match.hash());
}

}  // namespace
}  // namespace holmgang::ai
