#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "holmgang/core/text.hpp"
#include "world/paths/moving_ai.hpp"

namespace holmgang::cli {
namespace {

struct SolvedScenario {
  Value length;  ///< Null where there is no path.
  int expanded = 0;
};

Heuristic heuristic_from(const Invocation& invocation) {
  if (!invocation.has("--heuristic")) return GridSearch().heuristic;
  std::string name = lower_case(invocation.text("--heuristic"));
  std::ranges::replace(name, '_', '-');
  if (name == "octile") return Heuristic::diagonal;
  if (name == "chebyshev") return Heuristic::uniform_diagonal;
  const std::vector<std::string> known = choices_of<Heuristic>();
  const auto found = std::ranges::find(known, name);
  if (found == known.end())
    throw InputError("--heuristic: " + unknown_name("heuristic", invocation.text("--heuristic"), known));
  return static_cast<Heuristic>(found - known.begin());
}

/// Solves those that start on an open cell of the grid, and says whether that was all of them.
bool solve_scenarios(const PathGrid& grid, const std::vector<Scenario>& scenarios, Heuristic heuristic,
                     std::vector<SolvedScenario>& solved) {
  PathFinder finder;
  ProgressBar progress;
  for (std::ptrdiff_t i = 0; i < std::ssize(scenarios); ++i) {
    if (!grid.open(scenarios[i].start)) continue;
    progress.show(i, std::ssize(scenarios));
    GridSearch search{scenarios[i].start, scenarios[i].goal, heuristic, StepCosts::exact};
    const bool found = finder.advance(grid, search) == SearchStatus::found;
    solved[i] = {found ? Value(finder.cost()) : Value(), search.expanded};
  }
  return std::ranges::all_of(scenarios, [&](const Scenario& one) { return grid.open(one.start); });
}

void print_solved_scenarios(const PathGrid& grid, const std::vector<Scenario>& scenarios,
                            const std::vector<SolvedScenario>& solved, Heuristic heuristic) {
  const auto place = [&](int cell) {
    return fmt::format("{}, {}", cell % grid.columns(), cell / grid.columns());
  };
  std::vector<Row> rows{{"start", "goal", "in the file", "length", "expanded"}};
  std::map<std::string, int> verdicts;
  std::int64_t expanded = 0;
  for (std::size_t i = 0; i < solved.size(); ++i) {
    const Value& length = solved[i].length;
    std::string verdict = "without a path";
    if (!length.is_null()) {
      const double excess = length.number() - scenarios[i].optimal_length;
      verdict = excess > 0 ? "longer" : "shorter";
      if (std::abs(excess) <= scenario_tolerance) verdict.clear();
    }
    ++verdicts[verdict];
    expanded += solved[i].expanded;
    rows.push_back({place(scenarios[i].start), place(scenarios[i].goal), scenarios[i].optimal_length, length,
                    solved[i].expanded, verdict});
  }
  print_table(rows);

  fmt::print("\n{}: {} as long as in the file", counted(std::ssize(solved), "scenario"), verdicts[""]);
  for (const auto& [verdict, count] : verdicts) {
    if (!verdict.empty()) fmt::print(", {} {}", count, verdict);
  }
  fmt::print(".\nThe {} heuristic expanded {}.{}\n", names_of(heuristic)[static_cast<std::size_t>(heuristic)],
             counted(expanded, "cell"),
             admissible(heuristic, StepCosts::exact)
                 ? ""
                 : " It is not admissible, so it can miss the shortest path.");
}

int find_scenario_paths(const Invocation& invocation) {
  const Heuristic heuristic = heuristic_from(invocation);
  const MovingAiMap map = load_moving_ai_map(invocation.text("GRID.map"));
  std::optional<PathGrid> grid = map.grid(Medium::land);
  const std::vector<Scenario> scenarios = load_scenarios(invocation.text("--scen"), *grid);
  std::vector<SolvedScenario> solved(scenarios.size());
  if (!solve_scenarios(*grid, scenarios, heuristic, solved)) {
    grid.reset();  // Two of the largest would not fit in memory.
    solve_scenarios(grid.emplace(map.grid(Medium::water)), scenarios, heuristic, solved);
  }
  if (invocation.has("--json")) {
    Value::List lengths;
    for (const SolvedScenario& each : solved) lengths.push_back(each.length);
    print_json(Value::Object{{"lengths", std::move(lengths)}});
  } else {
    print_solved_scenarios(*grid, scenarios, solved, heuristic);
  }
  return 0;
}

}  // namespace

Command path_command() {
  return {"path",
          "Find paths on a Moving AI grid with A*",
          {{"GRID.map", "", "A grid in the Moving AI format", Count::one},
           {"--scen", "FILE", "Its scenarios: starts, goals and optimal lengths", Count::one},
           {"--heuristic", "NAME",
            "diagonal (the default), uniform-diagonal, euclidean, or manhattan (not admissible)",
            Count::optional, choices_of<Heuristic>()},
           json_flag()},
          "path arena.map --scen arena.map.scen",
          find_scenario_paths};
}

}  // namespace holmgang::cli
