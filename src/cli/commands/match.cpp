#include <fmt/ranges.h>

#include <algorithm>

#include "cli/fault_report.hpp"
#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/task_options.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/result.hpp"
#include "hosting/run.hpp"
#include "hosting/task_maps.hpp"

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

/// The outcome, and a line for each player with whatever stats its game declares.
void print_scoreboard(const GameEntry& game, const MatchResult& result) {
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
    // A stat that was added for other rules than these would only be a column of zeros.
    const auto field = std::ranges::find(game.stats->fields, stat.key, &Field::name);
    const auto is_default = [&](const Value& cell) { return cell == field->absent_as; };
    if (field != game.stats->fields.end() && std::all_of(cells.begin() + 2, cells.end(), is_default))
      continue;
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

SeatSpec parse_seat(const GameEntry& game, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw InputError("--seat: expected N=AGENT, not " + in_quotes(text));
  return {static_cast<Seat>(whole_number("--seat", text.substr(0, equals), 0, limits::players - 1)),
          parse_agent(game, text.substr(equals + 1))};
}

int play(const Invocation& invocation) {
  MatchSpec spec{.plan = {.game = invocation.text("GAME"), .seed = seed_from(invocation)},
                 .replay = invocation.text("--replay"),
                 .logs = invocation.text("--logs"),
                 .hosting = hosting_from(invocation)};
  const GameEntry& game = invocation.registry.game(spec.plan.game);
  apply_match_options(invocation, spec);
  for (const std::string& agent : invocation.all("AGENT"))
    spec.plan.teams.push_back(parse_agent(game, agent));
  for (const std::string& seat : invocation.all("--seat")) spec.plan.seats.push_back(parse_seat(game, seat));

  SharedMap map;
  if (const std::optional<Task> task = task_from(invocation)) {
    apply_task(invocation, *task, spec);
    map = test_map_for(invocation.registry, spec).map;
  }

  const MatchResult result = play_match(invocation.registry, spec, log_echo(invocation), map).result;
  if (invocation.has("--json")) {
    print_json(to_value(ref_to(result)));
  } else {
    print_scoreboard(game, result);
    if (!spec.replay.empty()) fmt::print("Replay: {}\n", printable(spec.replay));
  }
  std::fflush(stdout);
  warn_of_faults(result);
  if (!invocation.has("--show-logs") && spec.logs.empty()) mention_unseen_logs(result);
  return 0;
}

}  // namespace

Command match_command() {
  return {"match", "Play one match and print the scoreboard",
          with_hosting_flags(
              {{"GAME", "", "See `holmgang list games`", Count::one},
               {"AGENT", "", std::string("One for each team. ") + agent_help, Count::some},
               {"--seat", "N=AGENT", "Another agent for one seat, counted from 0 team by team (repeatable)",
                Count::any},
               task_flag(),
               seed_flag(),
               map_flag(),
               set_flag("Set a rule, or with map.KEY a parameter of the map"),
               config_flag(),
               {"--replay", "FILE", "Record the match"},
               {"--logs", "DIR", "Save what each agent prints, as seat-N.log"},
               json_flag()}),
          "match paintbol heuristic basic --seed 7 --replay m.hreplay", play};
}

}  // namespace holmgang::cli
