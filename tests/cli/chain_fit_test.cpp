#include "program.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class ChainFitCommand : public Program {
 protected:
  Value record_race(int seed, const std::string& agents = "markov markov") const {
    const std::string number = std::to_string(seed);
    return json_of("match steal-tower " + agents + " --seed " + number + " --replay " + number + ".hreplay");
  }

  static double steps_in(const Value& fit) {
    double steps = 0;
    for (const Value& row : fit["counts"].list()) {
      for (const Value& count : row.list()) steps += count.number();
    }
    return steps;
  }
};

TEST_F(ChainFitCommand, WarnsOfPoolingOtherOpponents) {
  record_race(1, "markov greedy");
  record_race(2, "markov casual");
  EXPECT_THAT(run("chain fit . --agent markov").err, HasSubstr("2 kinds of match"));
}

TEST_F(ChainFitCommand, FitsTheMarkovBotAndWritesAChainThatWinsAsOften) {
  double wins = 0, seconds = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    const Value result = record_race(seed);
    wins += result["winner"].is_null() ? 0 : 1;
    seconds += result["game_seconds"].number();
  }
  const Value fit = json_of("chain fit . -o fit.csv");
  EXPECT_EQ(to_json(fit["states"]), R"(["Idle","GoTo","GoToWarehouse","Lose","Win"])");
  EXPECT_EQ(to_json(fit["start"]), "[1,0,0,0,0]");
  EXPECT_EQ(fit["sequences"].number(), 8);
  EXPECT_NEAR(steps_in(fit), 2 * seconds, 8);
  const auto first = [&](const char* key) { return fit[key].list().at(0).list().at(0).number(); };
  EXPECT_THAT(first("matrix"), AllOf(testing::Gt(first("low")), testing::Lt(first("high"))));
  EXPECT_THAT(to_json(fit["notes"]), HasSubstr("by construction"));

  const Value found = json_of("chain analyse fit.csv");
  EXPECT_NEAR(found["absorption"]["Win"].number(), wins / 8, 1e-12);
  EXPECT_NEAR(found["mean_steps"].number(), steps_in(fit) / 8, 1e-9);
}

TEST_F(ChainFitCommand, LengthsAreInSecondsWhateverTheStep) {
  const double seconds = record_race(1)["game_seconds"].number();
  const Value fit = json_of("chain fit 1.hreplay --every 0.2");
  EXPECT_NEAR(steps_in(fit), 2 * 5 * seconds, 2);
  EXPECT_NEAR(fit["check"]["seconds"]["observed"]["mean"].number(), seconds, 0.2);
}

TEST_F(ChainFitCommand, HoldsOutWholeReplaysWhateverTheirOrder) {
  for (int seed = 1; seed <= 3; ++seed) record_race(seed);
  const Value fit = json_of("chain fit . --hold-out 1/3");
  EXPECT_EQ(fit["replays"].number(), 2);
  EXPECT_EQ(fit["check"]["held_out_replays"].number(), 1);
  EXPECT_EQ(fit["check"]["sequences"].number(), 2);
  EXPECT_EQ(to_json(json_of("chain fit 3.hreplay 2.hreplay . --hold-out 1/3")), to_json(fit));
  EXPECT_THAT(output_of("chain fit . --hold-out 1/3"),
              AllOf(HasSubstr("2 sequences in 1 held-out replay"), HasSubstr("90% end within")));
}

TEST_F(ChainFitCommand, FitsAPaintbolBot) {
  // With so many lives nobody is out, and so without a state, before the end.
  output_of(short_match() + " --set lives=99 --replay m.hreplay");
  const Value fit = json_of("chain fit m.hreplay --agent basic -o basic.csv");
  EXPECT_EQ(fit["sequences"].number(), 5);
  EXPECT_EQ(steps_in(fit), 5 * 30);
  EXPECT_THAT(to_json(fit["states"]), HasSubstr("explore"));
  EXPECT_EQ(to_json(json_of("chain analyse basic.csv")["states"]), to_json(fit["states"]));
  EXPECT_THAT(output_of("chain fit m.hreplay --agent basic"), HasSubstr("no absorbing state"));
}

TEST_F(ChainFitCommand, WarnsOfPooledSeatsAndUnusedReplays) {
  record_race(1, "markov lazy=markov:idle_chance=0.6");
  record_race(2, "greedy greedy");
  const Outcome pooled = run("chain fit . --agent markov");
  EXPECT_EQ(pooled.status, 0);
  EXPECT_THAT(pieces_of(pooled.err, '\n'),
              ElementsAre(HasSubstr("markov:idle_chance=0.6"), HasSubstr("left out 1 replay")));
  EXPECT_EQ(json_of("chain fit 1.hreplay --agent lazy")["sequences"].number(), 1);
}

TEST_F(ChainFitCommand, BadInputIsRefused) {
  expect_refused("chain fit .", {"no .hreplay file"});
  record_race(1, "same=markov greedy");
  expect_refused("chain fit .", {"--agent", "greedy, markov"});
  expect_refused("chain fit . --agent marcov", {"did you mean 'markov'"});
  expect_refused("chain fit . --agent markov --every 0.33", {"--every", "whole number of ticks"});
  expect_refused("chain fit . --agent markov --every 0", {"--every"});
  expect_refused("chain fit . --agent markov --hold-out 0.5", {"--hold-out", "two replays"});
  expect_refused("chain fit . --agent markov -o 1.hreplay", {"1.hreplay"});
  output_of(short_match("same=basic basic") + " --replay 2.hreplay");
  expect_refused("chain fit . --agent same", {"paintbol", "steal-tower"});
  folder.write("0.hreplay", "junk");
  expect_refused("chain fit . --agent markov -o fit.csv", {"0.hreplay"});
}

}  // namespace
}  // namespace holmgang::test
