#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "holmgang/cli.hpp"
#include "holmgang/engine/replay.hpp"
#include "lab/store/results_reader.hpp"
#include "lab/tournament/rebuilt_replay.hpp"
#include "matches.hpp"
#include "support/scratch.hpp"

// The commands that name fewer agents than Truffles has teams.
namespace holmgang::three_teams {
namespace {

using testing::HasSubstr;

/// What the game's own program prints.
std::string output_of(std::vector<const char*> arguments, int status = 0) {
  arguments.insert(arguments.begin(), "build/truffles");
  testing::internal::CaptureStdout();
  EXPECT_EQ(run_cli(test::all_games(), static_cast<int>(arguments.size()), arguments.data()), status);
  return testing::internal::GetCapturedStdout();
}

TEST(ThreeTeams, CheckCompareAndTheHintsOfNewFillTheOtherTeams) {
  // Not a built-in agent, for which `check` would start this very program.
  EXPECT_THAT(output_of({"check", "truffles", "cmd:true"}, 1),
              HasSubstr("played truffles in 2 seats against sniffer"));
  const Value compared =
      parse_json(output_of({"compare", "truffles", "sniffer", "sniffer:temper=1", "--matches=4", "--json"}));
  EXPECT_EQ(compared["matches"], Value(4));
  output_of({"compare", "truffles", "sniffer", "sniffer", "--against=sniffer", "--role=spotted"}, 2);
  const test::Scratch scratch;
  const std::string bot = scratch / "bot";
  EXPECT_THAT(output_of({"new", "truffles", "python", bot.c_str()}),
              HasSubstr("  build/truffles match truffles " + bot + " sniffer sniffer\n"));
}

TEST(ThreeTeams, ATournamentIsRatedByPairsAndRebuilt) {
  const test::Scratch scratch;
  const std::string database = scratch / "results.db";
  output_of({"tournament", "truffles", "sniffer:patience=9", "sniffer:temper=1", "--matches=20", "--seed=1",
             "--db", database.c_str()});
  const lab::ResultsReader results(database);
  EXPECT_THAT(results.tournament().command, testing::StartsWith("truffles tournament truffles "));
  const Registry registry = test::all_games();
  int decided_by_score = 0;
  for (lab::MatchId id = 1; id <= 20; ++id) {
    const lab::MatchRecord stored = results.match(id);
    const Replay replay = Replay::decode(lab::rebuild_replay(registry, results, id));
    EXPECT_EQ(stored.result + stored.result_b, 1);
    if (replay.result().winner != 2 || stored.teams[0].score == stored.teams[1].score) continue;
    EXPECT_EQ(stored.result, stored.teams[0].score > stored.teams[1].score ? 1 : 0);
    ++decided_by_score;
  }
  EXPECT_GT(decided_by_score, 0);
}

TEST(ThreeTeams, AForfeitLosesToTheOtherOfThePairWhoeverWins) {
  MatchResult result{.teams = {{.score = 5, .forfeited = true}, {.score = 1}, {.score = 3}}};
  for (const std::optional<int> winner : {std::optional<int>(), std::optional(1), std::optional(2)}) {
    result.winner = winner;
    EXPECT_EQ(lab::points_in_pair(result, 0), 0);
    EXPECT_EQ(lab::points_in_pair(result, 1), 1);
  }
  result.teams[1].forfeited = true;
  EXPECT_EQ(lab::points_in_pair(result, 1), 0);
}

}  // namespace
}  // namespace holmgang::three_teams
