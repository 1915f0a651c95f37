#include <fmt/ranges.h>

#include <algorithm>

#include "cli/hosting_options.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/lineup_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/rating_table.hpp"
#include "cli/standings_table.hpp"
#include "cli/task_options.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/tournament/tournament.hpp"

namespace holmgang::cli {
namespace {

constexpr const char* how_to_resume = "run the same command again to go on";

lab::TournamentFormat tournament_format_from(const Invocation& invocation) {
  if (!invocation.has("--format")) return lab::TournamentFormat::round_robin;
  const std::vector<std::string> names = choices_of<lab::TournamentFormat>();
  const auto found = std::ranges::find(names, invocation.text("--format"));
  if (found == names.end())
    throw InputError("--format: " + unknown_name("format", invocation.text("--format"), names));
  return static_cast<lab::TournamentFormat>(found - names.begin());
}

/// All that has a bearing on the results, except the seed. A configuration file is written out.
std::string reproducing_command(const Invocation& invocation) {
  std::string command =
      shell_quoted(invocation.program) + " tournament " + shell_quoted(invocation.text("GAME"));
  for (const std::string& agent : invocation.all("AGENT")) command += " " + shell_quoted(agent);
  for (const Argument& flag : with_limit_flags({task_flag(),
                                                {"--matches", "N"},
                                                {"--format", "NAME"},
                                                {"--rounds", "N"},
                                                {"--skip-broken", ""},
                                                {"--no-sandbox", ""},
                                                map_flag()})) {
    for (const std::string& value : invocation.all(flag.name))
      command += " " + flag.name + (flag.value.empty() ? "" : " " + shell_quoted(value));
  }
  for (const Setting& setting : settings_from(invocation))
    command += fmt::format(" --set {}={}", shell_quoted(setting.key), shell_quoted(setting.value));
  return command;
}

Layout layout_under(const Registry& registry, const lab::Conditions& conditions) {
  return resolve(registry, plan_of(registry, conditions, {.teams = {{}, {}}})).layout;
}

/// Says once in each long wait what holds the run up.
lab::ResultsWriter::OnWait reader_notice() {
  return [before = std::chrono::seconds(0)](std::chrono::seconds waited) mutable {
    constexpr std::chrono::seconds patience{3};
    InterruptionGuard::throw_if_noted();
    if (std::exchange(before, waited) < patience && waited >= patience)
      print_note("waiting for another program to finish its query, or to close the database");
  };
}

lab::TournamentSpec tournament_spec_from(const Invocation& invocation) {
  const int matches = number_from(invocation, "--matches", 1, 100'000'000);
  lab::TournamentSpec spec{.conditions = conditions_from(invocation, Agents::strangers),
                           .format = tournament_format_from(invocation),
                           .matches_per_pair = matches + matches % 2,
                           .database = invocation.text("--db"),
                           .command = reproducing_command(invocation),
                           .on_wait = reader_notice()};
  spec.conditions.detailed = true;
  if (invocation.has("--seed")) spec.seed = seed_from(invocation);
  if (invocation.has("--role")) {
    const Layout layout = layout_under(invocation.registry, spec.conditions);
    if (layout.symmetric) throw InputError("--role: under these rules, the teams have the same role");
    spec.role = role_in_pair_from(invocation, layout);
  } else if (spec.conditions.task && !layout_under(invocation.registry, spec.conditions).symmetric) {
    spec.role = 0;  // A task is its first team's.
  }
  if (invocation.has("--rounds")) {
    if (spec.format != lab::TournamentFormat::swiss) throw InputError("--rounds needs --format swiss");
    spec.rounds = number_from(invocation, "--rounds", 1, 200);
  }
  return spec;
}

/// Returns how many matches it played.
std::int64_t play_missing_matches(lab::Tournament& tournament, lab::Runner& runner) {
  const lab::Schedule::Size size = tournament.size();
  const std::string file = tournament.database().string();
  if (size.played > 0 && size.played < size.wanted)
    print_note(fmt::format("{} already holds {} of the {} matches", file, size.played, size.wanted));
  std::int64_t done = size.played;
  ProgressBar bar;
  bar.show(done, size.wanted);
  const auto kept = [&] {
    return fmt::format("{} of {} matches are safe in {}; {}", done, size.wanted, file, how_to_resume);
  };
  try {
    tournament.play(runner, [&](std::size_t stored) {
      done += static_cast<std::int64_t>(stored);
      InterruptionGuard::throw_if_noted();
      bar.show(done, size.wanted);
    });
  } catch (const std::exception& error) {
    // Ctrl-C also reaches a runner's own processes, which may then fail first.
    if (InterruptionGuard::noted()) throw std::runtime_error("stopped. " + kept());
    if (done == 0 || dynamic_cast<const InputError*>(&error) != nullptr) throw;
    throw std::runtime_error(fmt::format("{}. {}", cause_of(error), kept()));
  }
  return done - size.played;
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
        in_quotes(layout_under(invocation.registry, tournament.conditions()).teams.at(*record.role)),
        invocation.has("--role") || invocation.has("--task")
            ? ""
            : " This database was begun so; a new --db plays both roles."));
  }
  warn_of_faulty_agents(standings, results);
  if (results.count_matches() > standings.matches)
    print_note(fmt::format("{} holds other agents too; `holmgang ratings` rates them all", file));
}

void hold_tournament(const Invocation& invocation, std::optional<InterruptionGuard>& guard) {
  lab::TournamentSpec spec = tournament_spec_from(invocation);
  guard.emplace();
  const lab::Lineup lineup = lineup_from(invocation, spec.conditions);
  comment_on_lineup(invocation, lineup, spec.format);
  spec.entrants = lineup.entrants();
  spec.conditions.snapshots = lineup.snapshots();
  lab::Tournament tournament(invocation.registry, spec);
  std::vector<AgentSpec> playing;
  playing.reserve(spec.entrants.size());
  for (const lab::Entrant& entrant : spec.entrants) playing.push_back(entrant.playing);
  const std::unique_ptr<lab::Runner> runner =
      runner_from(invocation, tournament.conditions(), playing, lineup.programs());
  for (const Setting& rule : tournament.kept_rules()) {
    print_note(fmt::format("{} was begun with {}={}, and keeps it", tournament.database().string(), rule.key,
                           rule.value));
  }
  if (whole_number("--matches", invocation.text("--matches"), 1, spec.matches_per_pair) % 2 == 1)
    print_note(fmt::format("matches come in pairs, so each pairing plays {}", spec.matches_per_pair));
  for (const lab::AgentChange& change : tournament.enrol()) {
    print_note(fmt::format("{} has changed ({}): version {} plays, and version {} is retired", change.name,
                           change.files.empty() ? "its parameters" : first_few(change.files),
                           change.new_version, change.old_version));
  }
  std::int64_t played_now = 0;
  try {
    played_now = play_missing_matches(tournament, *runner);
  } catch (const std::exception&) {
    keep_written_files(lineup, tournament.database());
    throw;
  }
  keep_written_files(lineup, tournament.database());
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
           {"--no-sandbox", "", "Let agents do all that you can; by default they are sandboxed"},
           {"--db", "FILE", "The results database; by default GAME-XXXXXX.db, named after the settings"}}),
      "tournament paintbol random basic heuristic --matches 100 --db results.db", run_tournament};
}

}  // namespace holmgang::cli
