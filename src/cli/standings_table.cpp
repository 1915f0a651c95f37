#include "cli/standings_table.hpp"

#include <fmt/ranges.h>

#include "cli/output.hpp"
#include "cli/rating_table.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/report/json_stream.hpp"
#include "lab/roster/lineup.hpp"

namespace holmgang::cli {
namespace {

/// The last line of a crashed program's log usually names the cause, unless the program was merely slow.
std::string example_fault_in_words(const lab::FaultSummary& summary, const lab::ResultsReader& results) {
  if (summary.crashes == 0) return summary.error.empty() ? "it timed out" : summary.error;
  if (results.match(summary.example).timed_out(summary.agent)) return summary.error;
  for (const lab::LogRecord& log : results.logs(summary.example)) {
    if (results.match(log.match).teams.at(log.team).agent != summary.agent) continue;
    const std::string hint = lab::hint_on_files(log.text);
    return fmt::format("{}; its log ends {}{}", summary.error,
                       in_quotes(split(trimmed(log.text), '\n').back()), hint.empty() ? "" : ". " + hint);
  }
  return summary.error;
}

}  // namespace

void print_standings_json(const lab::Standings& standings, const lab::ResultsReader& results,
                          const Value& more) {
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
  lab::JsonStream json([](std::string_view text) { fmt::print("{}", printable_json(text)); },
                       JsonStyle::indented);
  json.begin_object();
  json.key("matches").value(standings.matches);
  json.key("pairs").begin_list();
  standings.pairs.for_each([&](std::size_t a, std::size_t b, const lab::PairRecord& pair) {
    const ai::Estimate rate = pair.win_rate();
    json.value(Value::Object{{"a", standings.names[a]},
                             {"b", standings.names[b]},
                             {"wins", pair.wins},
                             {"draws", pair.draws},
                             {"losses", pair.losses},
                             {"double_forfeits", pair.double_forfeits},
                             {"win_rate", rate.value},
                             {"low", rate.low},
                             {"high", rate.high}});
  });
  json.end();
  json.key("ratings").value(ratings_json(standings.ratings));
  json.members(cycles_json(standings.ratings));
  json.key("faults").value(faults);
  json.members(more);
  json.end();
  fmt::print("\n");
}

void print_standings(const lab::Standings& standings) {
  constexpr std::size_t most_pairs_shown = 28;
  print_ratings(standings.ratings);
  if (standings.pairs.size() > most_pairs_shown) return;
  std::vector<Row> rows{{"agent", "against", "wins", "draws", "losses"}};
  const bool shows_forfeits = standings.ratings.has_double_forfeits;
  if (shows_forfeits) rows.front().emplace_back("lost by both");
  standings.pairs.for_each([&](std::size_t a, std::size_t b, const lab::PairRecord& pair) {
    rows.push_back({standings.names[a], standings.names[b], pair.wins, pair.draws, pair.losses});
    if (shows_forfeits) rows.back().emplace_back(pair.double_forfeits);
  });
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
