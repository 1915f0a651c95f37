#include <gtest/gtest.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/hosting.hpp"
#include "lab/roster/names.hpp"
#include "lab/roster/snapshots.hpp"
#include "support/scratch.hpp"

namespace holmgang::lab {
namespace {

using testing::ElementsAre;

class Roster : public testing::Test {
 protected:
  /// Returns its path.
  std::string put(const std::string& name, const std::string& text = "") const {
    std::filesystem::create_directories((scratch / name).parent_path());
    scratch.write(name, text);
    return scratch / name;
  }

  std::vector<std::string> names(const std::vector<std::string>& texts,
                                 const std::vector<KnownName>& known = {}) const {
    std::vector<Entrant> entrants = parse_entrants(game, texts);
    name_entrants(entrants, known);
    std::vector<std::string> given;
    given.reserve(entrants.size());
    for (const Entrant& entrant : entrants) given.push_back(entrant.spec.name);
    return given;
  }

  std::string print(const std::string& text, const SnapshotContext& context = {}) const {
    const AgentSpec agent = parse_agent(game, text);
    const AgentFiles files =
        files_of(agent, resolve(registry, {game.name, {agent, agent}}).seats.front(), context);
    Snapshots snapshots;
    return fingerprint_of(files, snapshots.take(files, false).root).hash;
  }

  test::Scratch scratch;
  Registry registry = built_ins();
  const GameEntry& game = registry.game("steal-tower");
};

TEST_F(Roster, NamesakesGoByTheirFolders) {
  EXPECT_THAT(names({put("ann/bot.py"), put("a/bo/bot.py"), put("b/bo/bot.py"), put("own.py") + ":x=1"}),
              ElementsAre("ann/bot", "a/bo/bot", "b/bo/bot", "own:x=1"));
  const std::string manifest = "name = 'starter'\ncommand = 'true'";
  EXPECT_THAT(names({put("cy/agent.toml", manifest), put("di/agent.toml", manifest)}),
              ElementsAre("cy", "di"));
}

TEST_F(Roster, NoFileTakesTheNameOfABuiltInAgent) {
  EXPECT_THAT(names({put("ann/greedy.py"), "greedy", "greedy"}),
              ElementsAre("ann/greedy", "greedy", "greedy#2"));
  EXPECT_THAT(names({put("bo/agent.toml", "name = 'greedy'\ncommand = 'true'")}), ElementsAre("bo"));
  EXPECT_THAT(test::refusal_of([&] { names({"x=greedy", "x=casual"}); }), testing::HasSubstr("named 'x'"));
}

TEST_F(Roster, TextThatReadsAsTheSameNumberMakesAnotherVersion) {
  const std::string bot = put("bot.py");
  EXPECT_NE(print(bot + ":tag=1.10"), print(bot + ":tag=1.1"));
  EXPECT_NE(print(bot + ":tag=007"), print(bot + ":tag=7"));
  EXPECT_EQ(print(bot + ":rate=2.0"), print(bot + ":rate=2"));
}

TEST_F(Roster, KnownAgentsKeepTheirNames) {
  const std::string ann = put("ann/bot.py"), bo = put("bo/bot.py");
  EXPECT_THAT(names({bo, ann}, {{"bot", ann, "1"}}), ElementsAre("bo/bot", "bot"));
  EXPECT_THAT(names({bo}, {{"ann/bot", ann, "1"}}), ElementsAre("bo/bot"));
  EXPECT_THAT(names({bo}, {{"bot", ann, "1"}}), ElementsAre("bo/bot"));
  EXPECT_THAT(names({ann, bo}, {{"ann/bot", scratch / "moved/ann/bot.py", "1"}}),
              ElementsAre("ann/bot", "bo/bot"));
}

TEST_F(Roster, AClassmatesIdenticalFileTakesOverNoRecord) {
  const std::string ann = put("ann/mine.py"), bo = put("bo/mine.py");
  EXPECT_THAT(names({bo}, {{"mine", ann, ""}}), ElementsAre("bo/mine"));
  std::filesystem::remove(ann);
  EXPECT_THAT(names({bo}, {{"mine", ann, ""}}), ElementsAre("mine"));
  EXPECT_THAT(names({put("cy/bot.py")}), ElementsAre("cy/bot"));
}

TEST_F(Roster, AFingerprintCoversParametersHoweverTheyAreWritten) {
  EXPECT_EQ(print("x=markov:idle_chance=0.50"), print("markov:idle_chance=.5"));
  EXPECT_NE(print("markov:idle_chance=0.5"), print("markov:idle_chance=0.6"));
  EXPECT_NE(print("markov:class=thief"), print("markov"));
  EXPECT_NE(print("markov", {.compiled_in = {"markov"}}), print("markov"));
}

TEST_F(Roster, InASharedFolderAFingerprintCoversImportsAndNamedFilesButNotNeighbours) {
  const std::string bot = put("bot.py", "import os, plans\n"), weights = put("weights.npz", "1");
  const std::vector<std::string> agents{bot + ":weights=" + weights,
                                        "cmd:python3 " + bot + " --from=" + weights};
  put("plans.py", "def f():\n    from tools.paths import short\n");
  for (const std::string& agent : agents) {
    const SnapshotContext shared{.entrants = {{put("neighbour.py"), {}}}};
    const std::string before = print(agent, shared);
    put("neighbour.py", agent);
    EXPECT_EQ(print(agent, shared), before);
    put("tools/paths.py", agent);
    const std::string between = print(agent, shared);
    EXPECT_NE(between, before);
    put("weights.npz", agent);
    EXPECT_NE(print(agent, shared), between);
  }
}

TEST_F(Roster, AFingerprintCoversAScriptsDataAndLinkedFolders) {
  const std::string bot = put("ann/bot.py");
  put("models/best", "1");
  std::filesystem::create_directory_symlink("../models", scratch / "ann/models");
  std::set<std::string> prints{print(bot)};
  for (const char* changed : {"ann/openings.txt", "models/best"}) {
    put(changed, "2");
    EXPECT_TRUE(prints.insert(print(bot)).second) << changed;
  }
  std::filesystem::create_directory_symlink("../ann", scratch / "models/back");
  EXPECT_THAT(test::refusal_of([&] { print(bot); }),
              testing::HasSubstr("ann/models/back is a link that leads in a circle"));
}

TEST_F(Roster, AFoldersFingerprintCoversAllButCachesAndLogs) {
  const std::string agent = put("a/agent.toml", "command = './bot'\nbuild = 'make'");
  std::set<std::string> prints{print(agent)};
  for (const char* kept_out :
       {"a/cmake/CMakeCache.txt", "a/cmake/bot", "a/__pycache__/x", "a/.git/x", "a/run.log"})
    put(kept_out, "1");
  EXPECT_TRUE(prints.contains(print(agent)));
  for (const char* counted :
       {"a/src/bot.c", "a/bot", "a/build/weights", "a/node_modules/m/index.js", "a/.weights"}) {
    put(counted, "\177ELF");
    EXPECT_TRUE(prints.insert(print(agent)).second) << counted;
  }
}

}  // namespace
}  // namespace holmgang::lab
