#include <fmt/ranges.h>

#include <algorithm>

#include "cli/hosting_options.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/lineup_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/rating_table.hpp"
#include "cli/standings_table.hpp"
#include "cli/task_options.hpp"
#include "cli/tournament_run.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

lab::TournamentFormat tournament_format_from(const Invocation& invocation) {
  if (!invocation.has("--format")) return lab::TournamentFormat::round_robin;
  const std::vector<std::string> names = choices_of<lab::TournamentFormat>();
  const auto found = std::ranges::find(names, invocation.text("--format"));
  if (found == names.end())
    throw InputError("--format: " + unknown_name("format", invocation.text("--format"), names));
  return static_cast<lab::TournamentFormat>(found - names.begin());
}

lab::TournamentSpec spec_with_format_from(const Invocation& invocation) {
  lab::TournamentSpec spec = tournament_spec_from(
      invocation, "tournament", {{"--format", "NAME"}, {"--rounds", "N"}, {"--skip-broken", ""}});
  spec.format = tournament_format_from(invocation);
  if (invocation.has("--rounds")) {
    if (spec.format != lab::TournamentFormat::swiss) throw InputError("--rounds needs --format swiss");
    spec.rounds = number_from(invocation, "--rounds", 1, 200);
  }
  return spec;
}

void print_tournament(const Invocation& invocation, const lab::Tournament& tournament,
                      const std::vector<lab::SkippedAgent>& skipped, std::int64_t played_now) {
  const lab::ResultsReader results = tournament.results();
  const lab::TournamentRecord& record = tournament.record();
  const lab::Standings standings = standings_of(results, tournament.field());
  const std::string file = tournament.database().string();
  if (invocation.has("--json")) {
    print_standings_json(standings, results,
                         Value::Object{{"played_now", played_now},
                                       {"seed", record.seed},
                                       {"task", record.task.empty() ? Value() : Value(record.task)},
                                       {"task_changes", to_value(ref_to(record.task_changes))},
                                       {"database", file},
                                       {"skipped", skipped_json(skipped)}});
  } else {
    const std::string task = record.task + (record.task_changes.empty() ? "" : " with other settings");
    fmt::print("{}, {}{}, seed {}: {} matches among these agents, {} of them new\n\n",
               task.empty() ? record.game : task, record.format,
               record.rounds > 0 ? " in " + counted(record.rounds, "round") : "", record.seed,
               standings.matches, played_now);
    print_standings(standings);
    if (!skipped.empty()) fmt::print("\nLeft out:\n");
    for (const auto& [text, cause] : skipped) {
      const std::string_view last_line = split(trimmed(cause.details()), '\n').back();
      fmt::print("  {}: {}\n", printable(text), printable(cause.what()));
      if (!last_line.empty()) fmt::print("    {}\n", printable(last_line));
    }
    fmt::print("\nResults: {}\n", printable(file));
  }
  warn_of_caveats(standings.ratings);
  if (record.role) {
    print_warning(fmt::format(
        "Of each two agents, the one named earlier played {}, so a role's advantage is part of the "
        "ratings.{}",
        in_quotes(layout_of(invocation.registry, tournament.conditions()).teams.at(*record.role)),
        invocation.has("--role") || invocation.has("--task")
            ? ""
            : " This database was begun so; a new --db plays both roles."));
  }
  warn_of_faulty_agents(standings, results);
  if (results.count_matches() > standings.matches)
    print_note(fmt::format("{} holds other agents too; `holmgang ratings` rates them all", file));
}

void hold_tournament(const Invocation& invocation, std::optional<InterruptionGuard>& guard) {
  lab::TournamentSpec spec = spec_with_format_from(invocation);
  guard.emplace();
  const lab::Lineup lineup = lineup_from(invocation, spec.conditions, invocation.all("AGENT"));
  comment_on_lineup(invocation, lineup, spec.format);
  spec.entrants = lineup.entrants();
  spec.conditions.snapshots = lineup.snapshots();
  lab::Tournament tournament(invocation.registry, spec);
  const std::int64_t played_now = enrol_and_play(invocation, lineup, tournament, RunSteps(tournament));
  print_tournament(invocation, tournament, lineup.skipped(), played_now);
}

int run_tournament(const Invocation& invocation) {
  return run_interruptibly([&](auto& guard) { hold_tournament(invocation, guard); });
}

}  // namespace

Command tournament_command() {
  return {
      "tournament", "Play many matches between agents and rate them; run it again to resume",
      with_lab_flags(
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"AGENT", "", std::string("Two or more. ") + agent_help, Count::some},
           {"--matches", "N", "For each pair of agents that meet; rounded up to an even number", Count::one},
           task_flag(),
           {"--format", "NAME",
            "round-robin (the default), gauntlet (the first agent against the rest) or swiss",
            Count::optional, choices_of<lab::TournamentFormat>()},
           {"--rounds", "N", "Of a Swiss tournament; by default 8 for 60 agents"},
           {"--role", "TEAM",
            "Where roles differ, the only team of the agent named earlier; by default both"},
           {"--skip-broken", "", "Leave out agents that cannot be found, built or started, and list them"},
           no_sandbox_flag(),
           {"--db", "FILE", "The results database; by default GAME-XXXXXX.db, named after the settings"}}),
      "tournament paintbol random basic heuristic --matches 100 --db results.db", run_tournament};
}

}  // namespace holmgang::cli
