#include "cli/standings_table.hpp"

#include <fmt/ranges.h>

#include "cli/output.hpp"
#include "cli/rating_table.hpp"
#include "core/text.hpp"
#include "holmgang/core/archive.hpp"
#include "hosting/programs/command_line.hpp"

namespace holmgang::cli {
namespace {

/// The last line of a crashed program's log usually names the cause, unless the program was merely slow.
std::string example_fault_in_words(const lab::FaultSummary& summary, const lab::ResultsReader& results) {
  if (summary.crashes == 0) return summary.error.empty() ? "it timed out" : summary.error;
  if (results.match(summary.example).timed_out(summary.agent)) return summary.error;
  for (const lab::LogRecord& log : results.logs(summary.example)) {
    if (results.match(log.match).teams.at(log.team).agent == summary.agent)
      return fmt::format("{}; its log ends {}", summary.error,
                         in_quotes(split(trimmed(log.text), '\n').back()));
  }
  return summary.error;
}

}  // namespace

Value standings_json(const lab::Standings& standings, const lab::ResultsReader& results) {
  Value::List faults;
  for (const lab::FaultSummary& summary : standings.faults) {
    faults.emplace_back(Value::Object{{"name", results.agent(summary.agent).name},
                                      {"matches", summary.faulty_matches},
                                      {"crashes", summary.crashes},
                                      {"timeouts", summary.timeouts},
                                      {"invalid_actions", summary.invalid_actions},
                                      {"example", summary.example},
                                      {"error", summary.error}});
  }
  return Value::Object{{"matches", standings.matches},
                       {"pairs", to_value(ref_to(standings.pairs))},
                       {"ratings", ratings_json(standings.ratings)},
                       {"faults", std::move(faults)}};
}

void print_standings(const lab::Standings& standings) {
  constexpr std::size_t most_pairs_shown = 28;
  print_ratings(standings.ratings);
  if (standings.pairs.size() > most_pairs_shown) return;
  std::vector<Row> rows{{"agent", "against", "wins", "draws", "losses"}};
  const bool shows_forfeits = standings.ratings.has_double_forfeits;
  if (shows_forfeits) rows.front().emplace_back("lost by both");
  for (const lab::PairRecord& pair : standings.pairs) {
    rows.push_back({pair.a, pair.b, pair.wins, pair.draws, pair.losses});
    if (shows_forfeits) rows.back().emplace_back(pair.double_forfeits);
  }
  fmt::print("\n");
  print_table(rows);
}

void warn_of_faulty_agents(const lab::Standings& standings, const lab::ResultsReader& results) {
  std::fflush(stdout);
  for (const lab::FaultSummary& summary : standings.faults) {
    std::vector<std::string> kinds;
    if (summary.crashes > 0) kinds.push_back(fmt::format("crashed in {}", summary.crashes));
    if (summary.timeouts > 0) kinds.push_back(counted(summary.timeouts, "timeout"));
    if (summary.invalid_actions > 0) kinds.push_back(counted(summary.invalid_actions, "invalid action"));
    print_warning(fmt::format("{} had faults in {} of its matches ({}). In match {}: {}",
                              results.agent(summary.agent).name, summary.faulty_matches,
                              fmt::join(kinds, ", "), summary.example,
                              example_fault_in_words(summary, results)));
  }
  if (standings.faults.empty()) return;
  fmt::print(stderr, "note: to read a log, run: holmgang results {} --match {}\n",
             printable(shell_quoted(results.path().string())), standings.faults.front().example);
}

}  // namespace holmgang::cli
