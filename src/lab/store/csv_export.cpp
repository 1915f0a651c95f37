#include "lab/store/csv_export.hpp"

#include <cmath>

#include "core/csv.hpp"
#include "holmgang/core/files.hpp"

namespace holmgang::lab {
namespace {

/// Counts are written without a decimal point.
Value plain_number(double number) {
  return number == std::trunc(number) && std::abs(number) < 1e15 ? Value(std::llround(number))
                                                                 : Value(number);
}

}  // namespace

void export_results_csv(const ResultsReader& results, Versions versions, const std::filesystem::path& file) {
  Value::List cells{"a",    "b",        "result", "result_b",     "id",     "pair", "round",
                    "seed", "map_seed", "turns",  "game_seconds", "ending", "hash"};
  std::vector<std::string> of_each_team{"score", "timeouts", "invalid_actions", "crashed"};
  for (const StatInfo& stat : results.tournament().stats) of_each_team.push_back(stat.name);
  for (const std::string& name : of_each_team) cells.insert(cells.end(), {name + "_a", name + "_b"});

  SafeFile out(file);
  out.write(csv_line(cells));
  const auto write_line = [&](const MatchRecord& match) {
    const auto& [a, b] = match.teams;
    cells = {results.agent(a.agent).label(),
             results.agent(b.agent).label(),
             plain_number(match.result),
             plain_number(match.result_b),
             match.id,
             match.pair,
             match.round,
             match.seed,
             match.map_seed,
             match.turns,
             match.game_seconds,
             match.end,
             match.hash,
             plain_number(a.score),
             plain_number(b.score),
             a.faults.timeouts,
             b.faults.timeouts,
             a.faults.invalid_actions,
             b.faults.invalid_actions,
             a.faults.crashed ? 1 : 0,
             b.faults.crashed ? 1 : 0};
    for (std::size_t i = 0; i < a.stats.size(); ++i)
      cells.insert(cells.end(), {plain_number(a.stats[i]), plain_number(b.stats[i])});
    out.write(csv_line(cells));
  };
  results.for_each_match(write_line, versions);
  out.commit();
}

}  // namespace holmgang::lab
