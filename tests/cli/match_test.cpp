#include "program.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class MatchCommand : public Program {
 protected:
  std::string hash_of(const std::string& command) const { return json_of(command)["hash"].text(); }
  Strings agents_of(const std::string& command) const {
    return texts_of(players_of(json_of(command)), "agent");
  }
};

TEST_F(MatchCommand, JsonHasTheDocumentedKeys) {
  const Value result = json_of(short_match());
  EXPECT_THAT(keys_of(result), ElementsAre("game", "rules_version", "seed", "turns", "game_seconds", "end",
                                           "winner", "hash", "teams"));
  EXPECT_THAT(keys_of(result["teams"].list().at(0)), ElementsAre("name", "score", "players", "forfeited"));
  const Value player = players_of(result).at(0);
  EXPECT_THAT(keys_of(player), ElementsAre("seat", "agent", "score", "stats", "faults", "error", "log"));
  EXPECT_THAT(keys_of(player["faults"]), ElementsAre("timeouts", "invalid_actions", "crashed"));
}

TEST_F(MatchCommand, JsonAddsUp) {
  const Value result = json_of(short_match() + " --set lives=1000");
  EXPECT_EQ(result["game"].text(), "paintbol");
  EXPECT_EQ(result["seed"].number(), 7);
  EXPECT_EQ(result["end"].text(), "time_limit");
  EXPECT_EQ(result["game_seconds"].number(), 30);
  EXPECT_EQ(result["turns"].number(), 60);
  EXPECT_THAT(result["hash"].text(), testing::MatchesRegex("[0-9a-f]{16}"));

  std::vector<double> scores;
  int seat = 0;
  for (const Value& team : result["teams"].list()) {
    double& sum = scores.emplace_back();
    for (const Value& player : team["players"].list()) {
      EXPECT_EQ(player["seat"].number(), seat++);
      sum += player["score"].number();
    }
    EXPECT_DOUBLE_EQ(team["score"].number(), sum);
  }
  ASSERT_EQ(scores.size(), 2);
  EXPECT_EQ(to_json(result["winner"]), scores[0] == scores[1] ? "null" : scores[0] > scores[1] ? "0" : "1");
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_F(MatchCommand, ASeedRepeatsInAnotherProcess) {
  EXPECT_EQ(output_of(short_match() + " --replay a.hreplay --json"),
            output_of(short_match() + " --replay b.hreplay --json"));
  EXPECT_TRUE(folder.read("a.hreplay") == folder.read("b.hreplay"));
}

TEST_F(MatchCommand, TheScoreboardShowsTheSameMatchAsTheJson) {
  EXPECT_THAT(output_of(short_match() + " --replay m.hreplay"),
              AllOf(HasSubstr("seed 7"), HasSubstr(hash_of(short_match())), HasSubstr("heuristic"),
                    HasSubstr("basic"), HasSubstr("Score: blue "), HasSubstr("Replay: m.hreplay")));
}

TEST_F(MatchCommand, ADrawnSeedIsLargeAndPrinted) {
  output_of("map generate island --seed 7 --set size=80 -o m.hmap");
  const std::string command = "match paintbol basic basic --map m.hmap --set time_limit=5";
  const std::string scoreboard = output_of(command);
  const std::string seed = std::to_string(std::stoull(scoreboard.substr(scoreboard.find("seed ") + 5)));
  EXPECT_THAT(std::stod(seed), AllOf(testing::Gt(0x1p32), testing::Lt(0x1p53)));
  EXPECT_EQ(output_of(command + " --seed " + seed), scoreboard);
  EXPECT_NE(to_json(json_of(command)["seed"]), seed);
}

TEST_F(MatchCommand, TakesTheSmallestAndLargestSeeds) {
  output_of("map generate island --seed 7 --set size=80 -o m.hmap");
  for (const std::string seed : {"0", "9007199254740991"}) {
    EXPECT_EQ(
        to_json(json_of("match paintbol basic basic --map m.hmap --set time_limit=1 --seed " + seed)["seed"]),
        seed);
  }
}

TEST_F(MatchCommand, SeatReplacesSingleAgents) {
  const std::string pairs = short_match("basic basic") + " --set team_size=2";
  const std::string mixed = pairs + " --seat 1=random --seat 2=Ace=heuristic:aim_error=1";
  EXPECT_THAT(agents_of(mixed), ElementsAre("basic", "random", "Ace", "basic"));
  EXPECT_EQ(hash_of(pairs + " --seat 0=random --seat 1=random"),
            hash_of(short_match("random basic") + " --set team_size=2"));
}

TEST_F(MatchCommand, ANameChangesOnlyTheName) {
  const std::string named = short_match("Ada=heuristic basic") + " --set team_size=1";
  EXPECT_THAT(agents_of(named), ElementsAre("Ada", "basic"));
  EXPECT_EQ(hash_of(named), hash_of(short_match() + " --set team_size=1"));
}

TEST_F(MatchCommand, ParametersReachTheAgent) {
  const Value slow = json_of(short_match("basic:reaction_time=3,aim_error=20 basic"));
  EXPECT_EQ(players_of(slow).at(0)["agent"].text(), "basic:reaction_time=3,aim_error=20");
  EXPECT_NE(slow["hash"].text(), hash_of(short_match("basic basic")));
}

TEST_F(MatchCommand, APresetEqualsItsParameters) {
  folder.write("slow.toml", "agent = \"basic\"\nreaction_time = 3\n");
  folder.write("table.toml", "agent = \"basic\"\nname = \"Sloth\"\n[parameters]\nreaction_time = 9\n");
  const Value presets = json_of(short_match("slow.toml table.toml:reaction_time=1"));
  EXPECT_EQ(presets["hash"].text(), hash_of(short_match("basic:reaction_time=3 basic:reaction_time=1")));
  EXPECT_EQ(players_of(presets).front()["agent"].text(), "slow");
  EXPECT_EQ(players_of(presets).back()["agent"].text(), "Sloth:reaction_time=1");
}

TEST_F(MatchCommand, AConfigEqualsItsSettingsHoweverItIsSaved) {
  const std::string text = "time_limit = 30\r\n\r\n[Map]  \r\nSIZE = 80\r\n";
  std::string utf16 = "\xff\xfe";
  for (const char letter : text) utf16 += {letter, '\0'};
  const std::string expected = hash_of(short_match());
  for (const std::string& content : {text, "\xef\xbb\xbf" + text, utf16}) {
    folder.write("rules.toml", content);
    EXPECT_EQ(hash_of("match paintbol heuristic basic --seed 7 --config rules.toml"), expected);
  }
}

TEST_F(MatchCommand, SetOverridesConfigAndEarlierSets) {
  folder.write("rules.toml", "team_size = 3\n");
  EXPECT_EQ(agents_of(short_match() + " --config rules.toml").size(), 6);
  EXPECT_EQ(agents_of(short_match() + " --config rules.toml --set team_size=2").size(), 4);
  EXPECT_EQ(agents_of(short_match() + " --set team_size=2 --config rules.toml").size(), 4);
  EXPECT_EQ(agents_of(short_match() + " --set team_size=2 --set team_size=1").size(), 2);
}

TEST_F(MatchCommand, FlagsMayComeBeforeTheAgents) {
  EXPECT_EQ(hash_of("match --set map.size=80 paintbol --set time_limit=30 heuristic --seed=7 basic"),
            hash_of(short_match()));
}

TEST_F(MatchCommand, AMapFileEqualsItsGeneratorWithTheSameSeed) {
  output_of("map generate island --seed 7 --set size=80 -o same.hmap");
  output_of("map generate island --seed 8 --set size=80 -o other.hmap");
  const std::string on_map = "match paintbol heuristic basic --seed 7 --set time_limit=30 --map ";
  const std::string expected = hash_of(short_match());
  EXPECT_EQ(hash_of(on_map + "same.hmap"), expected);
  EXPECT_EQ(hash_of(on_map + "island --set map.size=80"), expected);
  EXPECT_NE(hash_of(on_map + "other.hmap"), expected);
}

}  // namespace
}  // namespace holmgang::test
