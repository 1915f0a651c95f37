#include <gmock/gmock.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/random.hpp"
#include "hosting/task_maps.hpp"
#include "hosting/tasks.hpp"
#include "lab/conformance/harness.hpp"
#include "lab/roster/lineup.hpp"
#include "lab/tournament/rebuilt_replay.hpp"
#include "lab/tournament/standings.hpp"
#include "lab/tournament/tournament.hpp"
#include "support/scratch.hpp"

namespace holmgang::lab {
namespace {

/// Steal Tower's package holds one file alone.
class TaskFile : public testing::Test {
 protected:
  void write(const char* text, const char* path = "data/tasks/own-v1.toml") {
    file = {path, text};
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the registry itself is not const.
    const_cast<GameEntry&>(registry.game("steal-tower")).files = {&file, 1};
  }

  std::string fault_in(const char* text, const char* path = "data/tasks/own-v1.toml") {
    write(text, path);
    try {
      find_task(registry, task_names(registry.game("steal-tower")).at(0));
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  Registry registry = built_ins();
  EmbeddedFile file;
};

TEST_F(TaskFile, AFaultIsNamedWithItsFile) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"summary = ", "toml:1: "},
           {"opponents = ['greedy']", "'summary' is missing"},
           {"summary = ''\nopponent = ['greedy']", "did you mean 'opponents'"},
           {"summary = ''\nopponents = 'greedy'", "opponents: expected a list"},
           {"summary = ''\nopponents = []", "takes 2 to"},
           {"summary = ''\nopponents = ['bot.py']", "unknown steal-tower agent 'bot.py'"},
           {"summary = ''\nopponents = ['markov:idle=1']", "idle_chance"},
           {"summary = ''\nopponents = ['greedy']\nrules = 3", "rules: expected a table"},
           {"summary = ''\nopponents = ['greedy']\nrules.time_limt = 3", "[rules]: unknown rule"},
           {"summary = ''\nopponents = ['greedy']\nmap.size = -3", "[map]: size"},
           {"summary = ''\nopponents = ['greedy']\nencoder.x = 3", "[encoder]: unknown encoder option"}}) {
    EXPECT_THAT(fault_in(text), testing::AllOf(testing::StartsWith("steal-tower/data/tasks/own-v1.toml"),
                                               testing::HasSubstr(cause)));
  }
  for (const char* path : {"data/tasks/own.toml", "data/tasks/Own-v1.toml", "data/tasks/own-v01.toml"})
    EXPECT_THAT(fault_in("", path), testing::HasSubstr("such as duel-v1"));
}

TEST_F(TaskFile, ValuesKeepTheirTypes) {
  write("summary = ''\nopponents = ['greedy']\n[training]\nname = '12'\nsizes = [64, 0.5]\nppo.on = true");
  EXPECT_EQ(to_json(find_task(registry, "steal-tower", "own-v1").training),
            R"({"name":"12","ppo":{"on":true},"sizes":[64,0.5]})");
}

TEST_F(TaskFile, AFaultyOneDoesNotConform) {
  write("summary = ''");
  conformance::Harness harness(registry, {{"steal-tower"}});
  EXPECT_EQ(harness.run(conformance::task_checks().at(0)).status, conformance::Status::failed);
}

TEST_F(TaskFile, ItsOpponentsPlayTheFurtherTeamsOfATournamentAndOfItsReplays) {
  write("summary = ''\nopponents = ['greedy', 'markov:class=thief']\nrules.time_limit = 5");
  const Task task = find_task(registry, "steal-tower/own-v1");
  const MatchSpec own = match_of(registry, task);
  const Conditions conditions{.game = task.game,
                              .rules = own.plan.rules,
                              .detailed = true,
                              .task = TaskTerms{task.name, {}, own.plan.teams}};
  EXPECT_EQ(plan_of(registry, conditions, {.teams = {{"casual"}, {"casual"}}}).teams.at(2).agent, "markov");

  const test::Scratch scratch;
  const Lineup lineup(registry, conditions, {"casual", "greedy"}, {});
  Tournament tournament(
      registry, {.conditions = conditions, .entrants = lineup.entrants(), .database = scratch / "r.db"});
  tournament.enrol();
  tournament.play(*thread_runner(registry, conditions, Programs(registry, {}), 1), [](std::size_t) {});
  EXPECT_NO_THROW(rebuild_replay(registry, tournament.results(), 2));
}

TEST(TaskMaps, TheLargestSeedsPickEveryTestMap) {
  for (int index = 0; index < size_of(TaskPool::test); ++index) {
    const Seed seed = seed_on_test_map(max_seed, index + size_of(TaskPool::test));
    EXPECT_LE(seed, max_seed);
    EXPECT_EQ(test_map_index(seed), index);
  }
}

TEST(WinRate, ItsIntervalHoldsWhenMapsDecideBothMatchesOfAPair) {
  constexpr int runs = 1000, pairs = 50;
  constexpr float truth = 0.3F;
  Random random(1);
  int held = 0;
  for (int run = 0; run < runs; ++run) {
    PairRecord record;
    for (int pair = 0; pair < pairs; ++pair) record.double_wins += random.chance(truth) ? 1 : 0;
    record.wins = 2 * record.double_wins;
    record.losses = 2 * (pairs - record.double_wins);
    const ai::Estimate rate = record.win_rate();
    held += rate.low <= truth && truth <= rate.high ? 1 : 0;
  }
  EXPECT_GT(held, 930);
}

}  // namespace
}  // namespace holmgang::lab
