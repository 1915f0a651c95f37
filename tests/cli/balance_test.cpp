#include "cli/program.hpp"

namespace holmgang::test {
namespace {

using testing::HasSubstr;

class BalanceCommand : public Program {
 protected:
  /// Short races on one small field.
  std::string quickly(const std::string& arguments) const {
    output_of("map generate field --seed 1 --set size=50 -o small.hmap");
    folder.write("short.toml", "time_limit = 20\ntower = [{ shape = \"deck\", logs = 2 }]\n");
    return "balance steal-tower " + arguments +
           " --map small.hmap --config short.toml --tolerance 25% --seed 3";
  }
};

TEST_F(BalanceCommand, WritesPresetsThatPlayAndRepeatsWithAnyJobs) {
  const std::string command = quickly("markov casual --tune idle_chance=0..1 --target 0.4");
  const Value result = json_of(command + " --jobs 2 -o out --names fair");
  const Value alone = json_of(command + " --jobs 1 --db alone.db");
  EXPECT_EQ(alone["samples"], result["samples"]);
  EXPECT_EQ(alone["played_now"], result["matches"]);
  EXPECT_EQ(parse_json(folder.read("out/balance.json")), result);
  EXPECT_THAT(folder.read("out/balance.html"), HasSubstr(result["command"].text()));
  EXPECT_EQ(result["maps"], Value(1));
  const Value& answer = result["results"].list().at(0);
  EXPECT_THAT(keys_of(answer),
              testing::IsSupersetOf({"target", "value", "win_rate", "low", "high", "reached"}));
  const auto hash_with = [&](const std::string& agent) {
    return json_of("match steal-tower " + agent + " casual --seed 1 --map small.hmap")["hash"];
  };
  EXPECT_EQ(hash_with("out/fair.toml"), hash_with("markov:idle_chance=" + to_json(answer["value"])));
}

TEST_F(BalanceCommand, FailsPlainlyWhenARuleCannotReachTheTarget) {
  const Outcome outcome = run(quickly("markov markov --tune level=1..2 --target 0.95 -o out"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("95.0% is out of reach from 1 to 2"));
  EXPECT_THAT(folder.read("out/level-95.toml"), HasSubstr("NOT reached"));
  output_of("match steal-tower markov markov --map small.hmap --config out/level-95.toml");
}

TEST_F(BalanceCommand, TunesTheTeamThatIsNamed) {
  output_of("map generate field --seed 1 --set size=50 -o small.hmap");
  const std::string command =
      "balance tanks beginner idle --tune aim_error=0..9 --target 0.9 --tolerance 25% --seed 1 "
      "--map small.hmap --set time_limit=10";
  // The enemies win an assault that runs out of time, whoever they are.
  EXPECT_EQ(json_of(command + " --role enemy")["results"].list().at(0)["win_rate"].number(), 1);
  EXPECT_EQ(run(command).status, 1);
  expect_refused(command + " --role enemies", {"--role", "'enemies'", "enemy"});
}

TEST_F(BalanceCommand, RefusesBadArgumentsBeforeWritingAnything) {
  const std::string duel = "balance steal-tower markov casual -o out ";
  const std::string tuned = duel + "--tune idle_chance=0..1 ";
  expect_refused(duel + "--tune idle=0..1 --target 0.5", {"--tune", "did you mean"});
  expect_refused(duel + "--tune idle_chance=0..3 --target 0.5", {"--tune", "idle_chance"});
  expect_refused(tuned + "--target 40", {"--target", "'40'"});
  expect_refused(tuned + "--target 0.5,50%", {"--target", "twice"});
  expect_refused(tuned + "--target 0.5 --tolerance 0", {"--tolerance"});
  expect_refused(tuned + "--target 0.5 --names a,b", {"--names", "2 names for 1 target"});
  expect_refused(tuned + "--target 0.5 --names ../a", {"--names", "'../a'"});
  expect_refused(tuned + "--tune level=1..2 --target 0.4,0.5 --names a,a.config",
                 {"--names", "a.config.toml"});
  expect_refused(tuned + "--target 0.5 --db out/balance.json", {"--db"});
  expect_refused(duel + "--tune map.size=50..90 --target 0.5 --map level.hmap", {"'map.size'", "level.hmap"});
  expect_refused("balance steal-tower markov --tune idle_chance=0..1 --target 0.5", {"opponent"});
}

}  // namespace
}  // namespace holmgang::test
