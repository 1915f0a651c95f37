// Measures on simulated agents how often 95% intervals hold the truth, and how often `compare` errs.
//
//   statistics_survey intervals N    with about N intervals for each figure
//   statistics_survey verdicts N     with N tests for each figure

#include <fmt/core.h>

#include <cstdio>
#include <string_view>

#include "support/simulated_agents.hpp"

namespace {

using namespace holmgang;

void survey_intervals(int intervals) {
  for (const test::SimulatedField field :
       {test::SimulatedField{2, 5}, {3, 10}, {3, 500}, {10, 10}, {60, 1}, {60, 1, 4}}) {
    fmt::print("{} agents with {} opponents and {} pairs each\n", field.agents,
               std::min(field.agents - 1, 2 * field.neighbours), field.pairs);
    for (const test::SimulatedGame& game : test::simulated_games)
      fmt::print("  {:20} {:.1f}%\n", game.name,
                 100 * interval_coverage(game, field, 1 + intervals / field.agents));
  }
}

void survey_verdicts(int tests) {
  for (const double elo1 : {30, 100, 300}) {
    fmt::print("--elo0 0 --elo1 {}\n", elo1);
    for (const test::SimulatedGame& game : test::simulated_games) {
      const auto equal = simulate_tests(game, {.elo1 = elo1}, 0, tests);
      const auto ahead = simulate_tests(game, {.elo1 = elo1}, elo1, tests);
      fmt::print(
          "  {:20} alpha {:.1f}% in {:.0f} matches, beta {:.1f}% in {:.0f}; intervals {:.1f}% and {:.1f}%\n",
          game.name, 100 * equal.better, equal.mean_matches, 100 * (1 - ahead.better), ahead.mean_matches,
          100 * equal.covered, 100 * ahead.covered);
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view survey = argc == 3 ? argv[1] : "";
  if (survey != "intervals" && survey != "verdicts") {
    std::fputs("usage: statistics_survey intervals|verdicts N\n", stderr);
    return 2;
  }
  (survey == "intervals" ? survey_intervals : survey_verdicts)(std::stoi(argv[2]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
