#include "cli/scoreboard.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/fault_report.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

constexpr std::size_t page_width = 100;

/// A heading on two lines, then a cell for each player.
using Column = std::vector<Value>;

Column column(const MatchResult& result, const std::string& name, const auto& cell_of) {
  const std::size_t gap = name.find('_');
  Column cells =
      gap == std::string::npos ? Column{"", name} : Column{name.substr(0, gap), name.substr(gap + 1)};
  for (const TeamResult& team : result.teams) {
    for (const PlayerResult& player : team.players) cells.emplace_back(cell_of(team, player));
  }
  return cells;
}

std::size_t width_of_columns(const std::vector<Column>& columns) {
  std::size_t total = 0;
  for (const Column& cells : columns) {
    std::size_t widest = 0;
    for (const Value& cell : cells) widest = std::max(widest, width_of(display(cell)));
    total += widest + 2;
  }
  return total;
}

void print_columns(const std::vector<Column>& columns) {
  std::vector<Row> rows(columns.front().size());
  for (const Column& cells : columns) {
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(cells[i]);
  }
  fmt::print("\n");
  print_table(rows);
}

std::string team_title(const TeamResult& team) {
  std::vector<std::string> agents;
  for (const PlayerResult& player : team.players) {
    if (std::ranges::find(agents, player.agent) == agents.end()) agents.push_back(player.agent);
  }
  return printable(fmt::format("{} ({})", team.name, fmt::join(agents, ", ")));
}

std::string verdict_of(const MatchResult& result) {
  if (result.winner) return team_title(result.teams.at(*result.winner)) + " wins";
  return result.end == forfeit_ending ? "Nobody wins" : "A draw";
}

/// The outcome, and a line for each player with those of its game's stats that are not zero for all.
void print_scoreboard(const MatchResult& result) {
  fmt::print("{}, seed {}, hash {}\n", result.game, result.seed, result.hash);
  const std::vector<Column> names{
      column(result, "team", [](const auto& team, const auto& /*player*/) { return team.name; }),
      column(result, "seat", [](const auto& /*team*/, const auto& player) { return player.seat; }),
      column(result, "agent", [](const auto& /*team*/, const auto& player) { return player.agent; })};
  std::vector<Column> page = names;
  page.push_back(
      column(result, "score", [](const auto& /*team*/, const auto& player) { return player.score; }));
  for (const Value::Member& stat : result.teams.front().players.front().stats.object()) {
    const Column cells = column(
        result, stat.key, [&](const auto& /*team*/, const auto& player) { return player.stats[stat.key]; });
    // A game declares the stats of all its modes, and those of other modes stay at zero.
    const auto is_zero = [](const Value& cell) { return display(cell) == "0"; };
    if (std::all_of(cells.begin() + 2, cells.end(), is_zero)) continue;
    if (width_of_columns(page) + width_of_columns({cells}) >
        std::max(page_width, width_of_columns(names) + 60)) {
      print_columns(std::exchange(page, names));
    }
    page.push_back(cells);
  }
  print_columns(page);

  std::vector<std::string> scores;
  scores.reserve(result.teams.size());
  for (const TeamResult& team : result.teams)
    scores.push_back(team.name + " " + display(team.score) + (team.forfeited ? " (forfeited)" : ""));
  std::string end = result.end;
  std::ranges::replace(end, '_', ' ');
  fmt::print("\n{} after {} s ({}). Score: {}.\n", verdict_of(result), display(result.game_seconds), end,
             fmt::join(scores, ", "));
}

}  // namespace

void print_result(const Invocation& invocation, const MatchResult& result, const std::string& replay) {
  if (invocation.has("--json")) {
    print_json(to_value(ref_to(result)));
  } else {
    print_scoreboard(result);
    if (!replay.empty()) fmt::print("Replay: {}\n", printable(replay));
  }
  std::fflush(stdout);
  warn_of_faults(result);
  if (!invocation.has("--show-logs") && !invocation.has("--logs")) mention_unseen_logs(result);
}

}  // namespace holmgang::cli
