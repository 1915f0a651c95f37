#include "program.hpp"

// The commands that tell about the program itself: help, list, describe, conform and bench.
namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

using Help = Program;
using List = Program;
using Describe = Program;
using Conform = Program;
using Bench = Program;

TEST_F(Help, NamesTheCommands) {
  const std::string help = output_of("--help");
  for (const std::string command : {"match", "list", "describe", "map", "replay", "chain", "bench"})
    EXPECT_THAT(help, HasSubstr("\n  " + command + " "));
  EXPECT_EQ(output_of("-h"), help);
}

TEST_F(Help, GivesEachCommandAnExample) {
  for (const std::string command :
       {"match", "list", "describe", "map generate", "map import", "map info", "map export", "replay verify",
        "replay export", "chain analyse", "chain fit", "chain tune", "path", "bench"}) {
    EXPECT_THAT(output_of(command + " --help"),
                AllOf(HasSubstr("Example:\n  holmgang " + command), HasSubstr("--json")));
  }
}

TEST_F(Help, GoesToStderrWhenACommandIsMissing) {
  for (const auto& [command, hint] : {std::pair{"", "match"}, {"map", "generate"}, {"replay", "verify"}}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_THAT(outcome.err, HasSubstr(hint));
  }
}

TEST_F(Help, PrintsTheVersion) {
  EXPECT_THAT(output_of("--version"), testing::MatchesRegex("holmgang [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(List, ShowsEverythingByDefault) {
  const Value all = json_of("list");
  EXPECT_THAT(texts_of(all["games"], "name"), Contains("paintbol"));
  EXPECT_THAT(texts_of(all["agents"], "name"), IsSupersetOf({"random", "basic", "heuristic"}));
  EXPECT_THAT(texts_of(all["generators"], "name"), Contains("island"));
  const std::string table = output_of("list");
  for (const auto& [kind, entries] : all.object()) {
    for (const std::string& summary : texts_of(entries, "summary"))
      EXPECT_THAT(table, HasSubstr(summary)) << kind;
  }
}

TEST_F(List, ShowsOneKindOnRequest) {
  for (const std::string kind : {"games", "agents", "generators"})
    EXPECT_THAT(keys_of(json_of("list " + kind)), ElementsAre(kind));
  EXPECT_THAT(output_of("list generators"), AllOf(HasSubstr("island"), Not(HasSubstr("heuristic"))));
}

TEST_F(Describe, ShowsAGamesRulesActionsAndEvents) {
  const Value game = json_of("describe paintbol");
  EXPECT_THAT(texts_of(game["rules"], "name"), IsSupersetOf({"team_size", "time_limit"}));
  EXPECT_THAT(texts_of(game["actions"], "name"), Contains("move_to"));
  EXPECT_THAT(texts_of(game["queries"], "name"), Contains("path"));
  EXPECT_THAT(texts_of(game["events"], "name"), Contains("hit"));
  EXPECT_EQ(texts_of(game["stats"], "name"), keys_of(players_of(json_of(short_match())).at(0)["stats"]));
  EXPECT_THAT(output_of("describe paintbol"),
              testing::ContainsRegex("team_size=[0-9]+ +1\\.\\.50 +Players in each team"));
}

TEST_F(Describe, ShowsTheParametersOfAgentsAndGenerators) {
  EXPECT_THAT(texts_of(json_of("describe paintbol/basic")["parameters"], "name"), Contains("reaction_time"));
  EXPECT_THAT(texts_of(json_of("describe island")["parameters"], "name"), IsSupersetOf({"size", "density"}));
  EXPECT_THAT(output_of("describe island"), HasSubstr("density=1 "));
}

TEST_F(Describe, HasHelpAndADefaultForEverySettingOfEverythingListed) {
  const Value all = json_of("list");
  std::map<std::string, std::string> sections;
  for (const std::string& game : texts_of(all["games"], "name")) sections[game] = "rules";
  for (const std::string& generator : texts_of(all["generators"], "name")) sections[generator] = "parameters";
  for (const Value& agent : all["agents"].list())
    sections[agent["game"].text() + "/" + agent["name"].text()] = "parameters";
  for (const auto& [name, section] : sections) {
    const Value description = json_of("describe " + name);
    EXPECT_NE(description["summary"].text(), "") << name;
    for (const Value& setting : description[section].list()) {
      EXPECT_NE(setting["help"].text(), "") << name << ": " << to_json(setting);
      EXPECT_NE(setting.find("default"), nullptr) << name << ": " << to_json(setting);
    }
  }
}

TEST_F(Describe, GivesDefaultsThatSetTakesBackUnchanged) {
  const Value game = json_of("describe paintbol");
  std::string defaults;
  for (const Value& rule : game["rules"].list()) {
    const auto* word = rule["default"].get<std::string>();
    defaults += " --set " + rule["name"].text() + "=" + (word != nullptr ? *word : to_json(rule["default"]));
  }
  EXPECT_EQ(output_of(short_match("heuristic basic" + defaults)), output_of(short_match()));
}

constexpr const char* briefly = " --matches 1 --set map.size=80 --set time_limit=30";

TEST_F(Conform, RunsTheNamedChecksAndIsStrictOnRequest) {
  const std::string command = "conform steal-tower seeds report --turns 1";
  const Value checks = json_of(command)["checks"];
  ASSERT_EQ(checks.list().size(), 2U);
  EXPECT_EQ(checks.list()[1]["status"].text(), "warning");
  const Outcome strict = run(command + " --strict");
  EXPECT_EQ(strict.status, 1);
  EXPECT_THAT(strict.out, AllOf(HasSubstr("seeds          passed"), HasSubstr("1 check did not pass")));
  expect_refused("conform tanks laeks", {"did you mean 'leaks'"});
  expect_refused("conform tanks --set map.size=0", {"size"});
}

TEST_F(Bench, ReportsEachCase) {
  const Value report = json_of(std::string("bench paintbol paintbol-full-sensors") + briefly);
  ASSERT_THAT(texts_of(report["cases"], "name"), ElementsAre("paintbol", "paintbol-full-sensors"));
  for (const Value& result : report["cases"].list()) {
    EXPECT_GT(result["agent_steps_per_second"].number(), 0);
    EXPECT_GT(result["real_time_factor"].number(), 0);
  }
  const Strings hashes = texts_of(report["cases"], "hash");
  EXPECT_EQ(hashes[0], hashes[1]) << "reading more sensors changed the match";
}

TEST_F(Bench, RepeatsItsHashUnlessTheSeedChanges) {
  const std::string command = std::string("bench paintbol") + briefly;
  const std::string hash = texts_of(json_of(command)["cases"], "hash").at(0);
  EXPECT_THAT(output_of(command), AllOf(HasSubstr("x real time"), HasSubstr(hash)));
  EXPECT_THAT(output_of(command + " --seed 7"), Not(HasSubstr(hash)));
}

}  // namespace
}  // namespace holmgang::test
