#include "program.hpp"

namespace holmgang::test {
namespace {

/// Each refused match is asked to write over an existing replay, which must survive.
class BadArguments : public Program {
 protected:
  BadArguments() { folder.write("old.hreplay", "HOLMGANG\006replay, and precious"); }

  static std::string match(const std::string& agents, const std::string& flags = "") {
    return short_match(agents) + " --replay old.hreplay" + (flags.empty() ? "" : " " + flags);
  }
  static std::string match_with(const std::string& flags) { return match("basic basic", flags); }
};

TEST_F(BadArguments, AnAgentsSettingGivenAsARuleIsPointedToItsPlace) {
  expect_refused("match steal-tower markov casual --set class=thief", {"markov:class=thief"});
  expect_refused("match paintbol basic basic --set aim_error=2", {"basic:aim_error=2"});
}

TEST_F(BadArguments, ASeatOptionThatCannotApply) {
  expect_refused("match tanks ace beginner:tank=heavy", {"tank=heavy", "seat 1 is an enemy"});
}

TEST_F(BadArguments, ANameThatHidesCharacters) {
  expect_refused(match("ba\u200bsic=random basic"), {"invisible character U+200B"});
  expect_refused(match("\u200d=random basic"), {"no visible character"});
}

TEST_F(BadArguments, MisspeltCommand) {
  expect_refused("mach paintbol basic basic", {"'mach'", "did you mean 'match'?"});
  expect_refused("map genrate island -o m.hmap", {"'genrate'", "did you mean 'generate'?"});
  expect_refused("replay verfy old.hreplay", {"'verfy'", "did you mean 'verify'?"});
}

TEST_F(BadArguments, MisspeltOrMisplacedFlag) {
  expect_refused(match_with("--seeed 3"), {"'--seeed'", "did you mean '--seed'?"});
  expect_refused(match_with("--confg=x.toml"), {"'--confg'", "did you mean '--config'?"});
  expect_refused("map generate island --ouput m.hmap", {"'--ouput'", "did you mean '--output'?"});
  expect_refused("--json list", {"--json goes after the command"});
}

TEST_F(BadArguments, MissingOrSurplusArguments) {
  expect_refused("match", {"GAME", "for example"});
  expect_refused("match paintbol", {"AGENT"});
  expect_refused("map generate island", {"--output"});
  expect_refused("replay verify", {"FILE"});
  expect_refused(match_with("--map"), {"--map"});
  expect_refused(match_with("--seed 8"), {"--seed"});
  expect_refused("describe paintbol island", {"unexpected argument 'island'"});
  expect_refused(match("basic"), {"takes 2 agents", "not 1"});
  expect_refused(match("basic basic basic"), {"takes 2 agents", "not 3"});
}

TEST_F(BadArguments, MisspeltName) {
  expect_refused("match paintball basic basic", {"game 'paintball'", "did you mean 'paintbol'?"});
  expect_refused(match("basic heurstic"), {"agent 'heurstic'", "did you mean 'heuristic'?"});
  expect_refused(match_with("--map iland"), {"generator 'iland'", "did you mean 'island'?"});
  expect_refused("map generate iland -o m.hmap", {"did you mean 'island'?"});
  expect_refused("list agnets", {"did you mean 'agents'?"});
  expect_refused("describe paintbol/basci", {"did you mean 'basic'?"});
  expect_refused("describe heuristic", {"did you mean 'paintbol/heuristic'?"});
  expect_refused("bench paintbal", {"did you mean 'paintbol'?"});
}

TEST_F(BadArguments, MisspeltRuleOrParameter) {
  expect_refused(match_with("--set teamsize=2"), {"--set", "'teamsize'", "did you mean 'team_size'?"});
  expect_refused(match_with("--set map.densty=2"), {"--set", "densty'", "density'?"});
  expect_refused(match_with("--set density=2"), {"--set", "did you mean 'map.density'?"});
  expect_refused(match_with("--set map_knowledge=ful"), {"map_knowledge", "did you mean 'full'?"});
  expect_refused(match("basic:aim_eror=1 basic"), {"'aim_eror'", "did you mean 'aim_error'?"});
  expect_refused("map generate island --set sise=80 -o m.hmap", {"--set", "did you mean 'size'?"});
}

TEST_F(BadArguments, ValueOutOfRange) {
  expect_refused(match_with("--set team_size=0"), {"--set", "team_size must be from 1 to 50, not 0"});
  expect_refused(match_with("--set team_size=51"), {"team_size", "not 51"});
  expect_refused(match_with("--set team_size=1e30"), {"team_size", "out of range"});
  expect_refused(match_with("--set time_limit=-1"), {"time_limit", "not -1"});
  expect_refused(match_with("--set map.size=2049"), {"size", "2048"});
  expect_refused(match("basic:aim_error=999 basic"), {"basic:aim_error=999", "must be from"});
  expect_refused("bench --matches 0", {"--matches", "not '0'"});
}

TEST_F(BadArguments, ValueOfTheWrongKind) {
  for (const std::string value : {"soon", "nan", "inf", "1e999", "3s", ""})
    expect_refused(match_with("--set time_limit=" + value), {"time_limit", "expected a number"});
  expect_refused(match_with("--set team_size=2.5"), {"team_size", "whole number"});
  expect_refused(match_with("--set talk=maybe"), {"talk", "true or false"});
  expect_refused(match_with("--set team_size"), {"--set", "KEY=VALUE"});
}

TEST_F(BadArguments, BadSeed) {
  for (const std::string seed :
       {"-1", "1.5", "seven", "0x10", "7x", "9007199254740992", "99999999999999999999"}) {
    expect_refused("match paintbol basic basic --seed " + seed, {"--seed", "9007199254740991", seed});
    expect_refused("map generate island -o m.hmap --seed " + seed, {"--seed", seed});
  }
}

TEST_F(BadArguments, MalformedAgentOrSeat) {
  expect_refused(match("=basic basic"), {"'=basic'", "name"});
  expect_refused(match("Ada= basic"), {"'Ada='", "no agent"});
  expect_refused(match("basic:aim_error basic"), {"'basic:aim_error'", "KEY=VALUE"});
  expect_refused(match_with("--seat basic"), {"--seat", "N=AGENT"});
  expect_refused(match_with("--seat one=basic"), {"--seat", "'one'"});
  expect_refused(match_with("--set team_size=2 --seat 4=basic"), {"no seat 4", "0 to 3"});
}

TEST_F(BadArguments, BadConfig) {
  const auto expect_config_refused = [&](const std::string& content, const Strings& fragments) {
    folder.write("c.toml", content);
    expect_refused(match_with("--config c.toml"), fragments);
  };
  expect_refused(match_with("--config c.toml"), {"c.toml", "No such file"});
  expect_config_refused("lives = 2\n\nteam_sise = 2\n", {"c.toml:3", "did you mean 'team_size'?"});
  expect_config_refused("[map]\ndensity = -1\n", {"c.toml:2", "density must be from"});
  expect_config_refused("lives = 2\nteam_size = = 2\n", {"c.toml:2"});
  expect_config_refused("lives = 2\nLIVES = 3\n", {"c.toml:2", "twice"});
  expect_config_refused("lives = " + std::string(100'000, '['), {"c.toml:1", "nested"});
  expect_config_refused(std::string((1 << 20) + 1, '#'), {"c.toml", "1 MiB"});
}

TEST_F(BadArguments, BadPreset) {
  expect_refused(match("p.toml basic"), {"p.toml", "No such file"});
  folder.write("p.toml", "aim_error = 1\n");
  expect_refused(match("p.toml basic"), {"p.toml", "agent ="});
  folder.write("p.toml", "agent = \"basic\"\naim_eror = 1\n");
  expect_refused(match("p.toml basic"), {"p.toml:2", "did you mean 'aim_error'?"});
}

TEST_F(BadArguments, MisspeltAgentInAPreset) {
  folder.write("p.toml", "agent = \"basci\"\n");
  expect_refused(match("p.toml basic"), {"p.toml:1", "did you mean 'basic'?"});
}

}  // namespace
}  // namespace holmgang::test
