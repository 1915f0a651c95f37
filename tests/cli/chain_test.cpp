#include "program.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

class ChainCommand : public Program {
 protected:
  ChainCommand() {
    std::filesystem::copy_file(HOLMGANG_SOURCE_DIR "/examples/published_chain.csv", folder / "p.csv");
  }

  static std::string tune_for(const std::string& target) {
    return "chain tune p.csv --start Idle --from GoTo --to Lose --absorb Win --target " + target;
  }
};

TEST_F(ChainCommand, ARowWithATypoIsNotTakenForTheHeader) {
  folder.write("typo.csv", "O.5,0.5\n0,1\n");
  expect_refused("chain analyse typo.csv", {"typo.csv:1", "neither a row nor a header"});
}

TEST_F(ChainCommand, KeepsTheAccentsOfWindows1252) {
  folder.write("old.csv",
               "M\xfc"
               "de,Wach\n0,1\n0,1\n");
  EXPECT_THAT(output_of("chain analyse old.csv --start Mu\u0308de"), HasSubstr("Starting in M\u00fcde"));
}

TEST_F(ChainCommand, TuningReachesABoundAsItIsPrinted) {
  const Value tuned = json_of("chain tune --start Idle --from GoTo --to Lose --absorb Win --target 0.571429",
                              {HOLMGANG_SOURCE_DIR "/examples/published_chain.csv"});
  EXPECT_EQ(tuned["value"].number(), 0);
}

TEST_F(ChainCommand, AnalysePrintsThePublishedFigures) {
  const std::string text = output_of("chain analyse p.csv --start idle --steps 6");
  for (const char* line :
       {"GoTo +0.109518", "Idle +0.206168", "GoToWarehouse +0.160801", "Win +0.241591", "Lose +0.281922",
        "in Win +0.469518", "mean steps +8.207461", "of steps +43.219222"})
    EXPECT_THAT(text, ContainsRegex(line));
}

TEST_F(ChainCommand, AnalyseGivesJson) {
  const Value found = json_of("chain analyse p.csv --start Idle --steps 1");
  EXPECT_THAT(keys_of(found),
              IsSupersetOf({"states", "distribution", "absorption", "mean_steps", "variance_steps"}));
  EXPECT_EQ(to_json(found["states"]), R"(["GoTo","Idle","GoToWarehouse","Win","Lose"])");
  EXPECT_EQ(to_json(found["distribution"]), "[0.35,0.4,0.25,0,0]");
  EXPECT_THAT(keys_of(found["absorption"]), ElementsAre("Win", "Lose"));
  EXPECT_NEAR(found["absorption"]["Win"].number(), 516.0 / 1099, 1e-13);
  EXPECT_NEAR(found["mean_steps"].number(), 9020.0 / 1099, 1e-13);
  EXPECT_NEAR(found["variance_steps"].number(), 43.219222, 5e-7);
}

TEST_F(ChainCommand, ASimulationRepeatsFromItsPrintedSeed) {
  const std::string command = "chain analyse p.csv --start Idle --simulate 20000";
  const Value drawn = json_of(command)["simulation"];
  EXPECT_EQ(to_json(json_of(command + " --seed " + to_json(drawn["seed"]))["simulation"]), to_json(drawn));

  const Value wins = json_of(command + " --seed 1")["simulation"]["absorption"]["Win"];
  EXPECT_LT(wins["low"].number(), 516.0 / 1099);
  EXPECT_GT(wins["high"].number(), 516.0 / 1099);
  EXPECT_THAT(output_of(command + " --seed 1"), AllOf(HasSubstr("with seed 1"), HasSubstr("95% interval")));
}

TEST_F(ChainCommand, WhatDoesNotExistIsNullAndExplained) {
  folder.write("flip.csv", "0,1\n1,0\n");
  const Value found = json_of("chain analyse flip.csv --start 2 --steps 1000000000001");
  EXPECT_EQ(to_json(found["states"]), R"(["1","2"])");
  EXPECT_EQ(to_json(found["distribution"]), "[1,0]");
  EXPECT_EQ(to_json(found["absorption"]), "{}");
  EXPECT_EQ(to_json(found["stationary"]), "[0.5,0.5]");
  for (const char* key : {"mean_steps", "variance_steps", "limit"}) EXPECT_TRUE(found[key].is_null()) << key;
  EXPECT_THAT(output_of("chain analyse flip.csv --simulate 10"),
              AllOf(HasSubstr("no absorbing state"), HasSubstr("no limit"), HasSubstr("period 2")));
}

TEST_F(ChainCommand, RoundingIsAWarningOnStderr) {
  folder.write("thirds.csv", "0.333,0.333,0.333\n0,1,0\n0,0,1\n");
  const Outcome outcome = run("chain analyse thirds.csv --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: thirds.csv:1: row '1' sums to 0.999"));
  EXPECT_NEAR(parse_json(outcome.out)["mean_steps"].number(), 1.5, 1e-13);
}

TEST_F(ChainCommand, BadInputIsRefused) {
  folder.write("bad.csv", "a;b\n1;0\n0,5;0,4\n");
  expect_refused("chain analyse bad.csv", {"bad.csv:3", "row 'b'", "0.9"});
  expect_refused("chain analyse none.csv", {"none.csv"});
  expect_refused("chain analyse p.csv --start Idel", {"--start", "did you mean 'Idle'"});
  expect_refused("chain analyse p.csv --steps -1", {"--steps"});
  expect_refused("chain analyse p.csv --simulate 0", {"--simulate"});
  expect_refused("chain analyse p.csv --simulate 1000000000", {"--simulate", "runs at most"});
  expect_refused(tune_for("40"), {"--target", "from 0 to 1"});
  expect_refused(tune_for("0.4 -o p.csv"), {"p.csv", "being read"});
  expect_refused("chain tune p.csv --from GoTo --to Lose --absorb Idle --target 0.4", {"not an absorbing"});
}

TEST_F(ChainCommand, TuneWritesAChainThatMeetsTheTarget) {
  const Value tuned = json_of(tune_for("40% -o t.csv"));
  EXPECT_EQ(to_json(tuned["reached"]), "true");
  EXPECT_NEAR(json_of("chain analyse t.csv --start Idle")["absorption"]["Win"].number(), 0.4, 1e-13);
  EXPECT_EQ(to_json(json_of("chain analyse t.csv --start GoTo --steps 1")["distribution"]),
            to_json(tuned["row"]));
  EXPECT_EQ(tuned["row"].list().back().number(), tuned["value"].number());
  EXPECT_THAT(output_of(tune_for("0.4")), HasSubstr("GoTo -> Lose at 0.192869"));
}

TEST_F(ChainCommand, TuneSaysWhenATargetIsOutOfReach) {
  const Outcome outcome = run(tune_for("0.9 -o t.csv --json"));
  EXPECT_EQ(outcome.status, 1);
  const Value result = parse_json(outcome.out);
  EXPECT_EQ(to_json(result["reached"]), "false");
  EXPECT_TRUE(result["value"].is_null());
  EXPECT_NEAR(result["reachable"].list().at(1).number(), 4.0 / 7, 1e-13);
  EXPECT_THAT(folder.names(), ElementsAre("p.csv"));
  EXPECT_THAT(run(tune_for("0.9")).out, AllOf(HasSubstr("out of reach"), HasSubstr("0.571429 to 0.150376")));
  EXPECT_THAT(run("chain tune p.csv --from Idle --to Idle --absorb Win --target 0.3").out,
              HasSubstr("has no effect"));
}

}  // namespace
}  // namespace holmgang::test
