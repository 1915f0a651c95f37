#include "cli/tournament_run.hpp"

#include <fmt/core.h>

#include "cli/hosting_options.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/lineup_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/task_options.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"

namespace holmgang::cli {
namespace {

constexpr const char* how_to_resume = "run the same command again to go on";
constexpr int most_matches_of_a_pairing = 100'000'000;

/// All that has a bearing on the results, except the seed. A configuration file is written out.
std::string reproducing_command(const Invocation& invocation, const std::string& name,
                                std::vector<Argument> flags) {
  std::string command =
      fmt::format("{} {} {}", shell_quoted(invocation.program), name, shell_quoted(invocation.text("GAME")));
  for (const std::string& agent : invocation.all("AGENT")) command += " " + shell_quoted(agent);
  flags.insert(flags.begin(), {task_flag(), {"--matches", "N"}});
  flags.insert(flags.end(), {no_sandbox_flag(), map_flag()});
  for (const Argument& flag : with_limit_flags(std::move(flags))) {
    for (const std::string& value : invocation.all(flag.name))
      command += " " + flag.name + (flag.value.empty() ? "" : " " + shell_quoted(value));
  }
  for (const Setting& setting : settings_from(invocation))
    command += fmt::format(" --set {}={}", shell_quoted(setting.key), shell_quoted(setting.value));
  return command;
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

/// Returns how many matches it played.
std::int64_t play_missing_matches(const RunSteps& steps, const std::string& file, lab::Runner& runner) {
  const lab::Schedule::Size size = steps.size();
  if (size.played > 0 && size.played < size.wanted)
    print_note(fmt::format("{} already holds {} of the {} matches", file, size.played, size.wanted));
  std::int64_t done = size.played;
  ProgressBar bar;
  bar.show(done, size.wanted);
  const auto kept = [&] {
    return fmt::format("{} of {} matches are safe in {}; {}", done, size.wanted, file, how_to_resume);
  };
  try {
    steps.play(runner, [&](std::size_t stored) {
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

}  // namespace

Argument no_sandbox_flag() {
  return {"--no-sandbox", "", "Let agents do all that you can; by default they are sandboxed"};
}

lab::TournamentSpec tournament_spec_from(const Invocation& invocation, const std::string& command,
                                         std::vector<Argument> own_flags, int usual_matches) {
  const int matches = number_from(invocation, "--matches", 1, most_matches_of_a_pairing, usual_matches);
  lab::TournamentSpec spec{.conditions = conditions_from(invocation, Agents::strangers),
                           .matches_per_pair = matches + matches % 2,
                           .database = invocation.text("--db"),
                           .command = reproducing_command(invocation, command, std::move(own_flags)),
                           .on_wait = reader_notice()};
  spec.conditions.detailed = true;
  if (invocation.has("--seed")) spec.seed = seed_from(invocation);
  if (invocation.has("--role")) {
    const Layout layout = layout_of(invocation.registry, spec.conditions);
    if (layout.symmetric) throw InputError("--role: under these rules, the teams have the same role");
    spec.role = role_in_pair_from(invocation, layout);
  } else if (spec.conditions.task && !layout_of(invocation.registry, spec.conditions).symmetric) {
    spec.role = 0;  // A task is its first team's.
  }
  return spec;
}

std::int64_t enrol_and_play(const Invocation& invocation, const lab::Lineup& lineup,
                            const lab::Tournament& tournament, const RunSteps& steps) {
  std::vector<AgentSpec> playing;
  playing.reserve(lineup.entrants().size());
  for (const lab::Entrant& entrant : lineup.entrants()) playing.push_back(entrant.playing);
  const std::unique_ptr<lab::Runner> runner =
      runner_from(invocation, tournament.conditions(), playing, lineup.programs());
  for (const Setting& rule : tournament.kept_rules()) {
    print_note(fmt::format("{} was begun with {}={}, and keeps it", tournament.database().string(), rule.key,
                           rule.value));
  }
  if (number_from(invocation, "--matches", 1, most_matches_of_a_pairing) % 2 == 1) {
    print_note(
        fmt::format("matches come in pairs, so each pairing plays {}", tournament.record().matches_per_pair));
  }
  for (const lab::AgentChange& change : steps.enrol()) {
    print_note(fmt::format("{} has changed ({}): version {} plays, and version {} is retired", change.name,
                           change.files.empty() ? "its parameters" : first_few(change.files),
                           change.new_version, change.old_version));
  }
  std::int64_t played_now = 0;
  try {
    played_now = play_missing_matches(steps, tournament.database().string(), *runner);
  } catch (const std::exception&) {
    keep_written_files(lineup, tournament.database());
    throw;
  }
  keep_written_files(lineup, tournament.database());
  return played_now;
}

}  // namespace holmgang::cli
