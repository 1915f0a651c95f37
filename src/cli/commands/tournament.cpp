#include <fmt/ranges.h>

#include <algorithm>

#include "cli/hosting_options.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/rating_table.hpp"
#include "cli/standings_table.hpp"
#include "core/text.hpp"
#include "holmgang/built_ins.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/programs.hpp"
#include "lab/tournament/tournament.hpp"

namespace holmgang::cli {
namespace {

constexpr const char* how_to_resume = "run the same command again to go on";

void print_tournament_note(const std::string& text) { fmt::print(stderr, "note: {}\n", printable(text)); }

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
  std::string command = "holmgang tournament " + shell_quoted(invocation.text("GAME"));
  for (const std::string& agent : invocation.all("AGENT")) command += " " + shell_quoted(agent);
  for (const Argument& flag : with_limit_flags({{"--matches", "N"},
                                                {"--format", "NAME"},
                                                {"--rounds", "N"},
                                                {"--skip-broken", ""},
                                                map_flag()})) {
    for (const std::string& value : invocation.all(flag.name))
      command += " " + flag.name + (flag.value.empty() ? "" : " " + shell_quoted(value));
  }
  for (const Setting& setting : settings_from(invocation))
    command += fmt::format(" --set {}={}", shell_quoted(setting.key), shell_quoted(setting.value));
  return command;
}

/// Those that this program adds to Holmgang's own.
std::vector<std::string> agents_added_to(const GameEntry& game) {
  const Registry shipped = built_ins();
  const auto original = std::ranges::find(shipped.games(), game.name, &GameEntry::name);
  std::vector<std::string> names;
  for (const AgentEntry& agent : game.agents) {
    if (original == shipped.games().end() || !original->has_agent(agent.name)) names.push_back(agent.name);
  }
  return names;
}

/// Warns of the agents that cannot be found, read or built, and leaves them out.
std::vector<std::string> runnable_agents(const Invocation& invocation, const GameEntry& game) {
  Programs programs(hosting_from(invocation));
  std::vector<std::string> kept;
  const auto skip = [](const std::string& text, const InputError& error) {
    print_warning(fmt::format("skipping {}: {}", text, error.what()));
    print_log(stderr, error.details());
  };
  for (const std::string& text : invocation.all("AGENT")) {
    MatchConfig alone;
    try {
      const AgentSpec agent = parse_agent(game, text);
      alone.seats.push_back({.name = agent.name, .program = agent.program});
    } catch (const InputError& error) {
      skip(text, error);
      continue;
    }
    const Programs::Failures failures = programs.prepare_what_can_be(alone, {});
    failures.empty() ? kept.push_back(text) : skip(text, failures.begin()->second);
  }
  const bool lost_its_challenger = tournament_format_from(invocation) == lab::TournamentFormat::gauntlet &&
                                   (kept.empty() || kept.front() != invocation.all("AGENT").front());
  if (lost_its_challenger) throw InputError("--skip-broken: a gauntlet cannot do without its first agent");
  return kept;
}

Layout layout_under(const Registry& registry, const lab::Conditions& conditions) {
  return resolve(registry, plan_of(conditions, {.teams = {{}, {}}})).layout;
}

/// Says once in each long wait what holds the run up.
lab::ResultsWriter::OnWait reader_notice() {
  return [before = std::chrono::seconds(0)](std::chrono::seconds waited) mutable {
    constexpr std::chrono::seconds patience{3};
    InterruptionGuard::throw_if_noted();
    if (std::exchange(before, waited) < patience && waited >= patience)
      print_tournament_note("waiting for another program to finish its query, or to close the database");
  };
}

lab::TournamentSpec tournament_spec_from(const Invocation& invocation) {
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  const auto matches =
      static_cast<std::int64_t>(whole_number("--matches", invocation.text("--matches"), 1, 100'000'000));
  const std::vector<std::string> agents =
      invocation.has("--skip-broken") ? runnable_agents(invocation, game) : invocation.all("AGENT");
  lab::TournamentSpec spec{.conditions = conditions_from(invocation),
                           .entrants = lab::parse_entrants(game, agents),
                           .format = tournament_format_from(invocation),
                           .matches_per_pair = matches + matches % 2,
                           .database = invocation.text("--db"),
                           .command = reproducing_command(invocation),
                           .compiled_in = agents_added_to(game),
                           .on_wait = reader_notice()};
  spec.conditions.detailed = true;
  if (invocation.has("--seed")) spec.seed = seed_from(invocation);
  if (invocation.has("--role")) {
    const Layout layout = layout_under(invocation.registry, spec.conditions);
    if (layout.symmetric) throw InputError("--role: under these rules, the teams have the same role");
    spec.role = role_from(invocation, layout);
  }
  if (invocation.has("--rounds")) {
    if (spec.format != lab::TournamentFormat::swiss) throw InputError("--rounds needs --format swiss");
    spec.rounds = static_cast<int>(whole_number("--rounds", invocation.text("--rounds"), 1, 200));
  }
  return spec;
}

std::string changed_files_in_words(const lab::AgentChange& change) {
  constexpr std::ptrdiff_t most_named = 3;
  const std::ptrdiff_t named = std::min(std::ssize(change.files), most_named);
  if (named == 0) return "its parameters";
  return fmt::format("{}{}", fmt::join(change.files.begin(), change.files.begin() + named, ", "),
                     named < std::ssize(change.files) ? ", ..." : "");
}

/// Returns how many matches it played.
std::int64_t play_missing_matches(lab::Tournament& tournament, lab::Runner& runner) {
  const lab::Schedule::Size size = tournament.size();
  const std::string file = tournament.database().string();
  if (size.played > 0 && size.played < size.wanted)
    print_tournament_note(
        fmt::format("{} already holds {} of the {} matches", file, size.played, size.wanted));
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
                      std::int64_t played_now) {
  const lab::ResultsReader results = tournament.results();
  const lab::TournamentRecord& record = tournament.record();
  const lab::Standings standings = standings_of(results, tournament.field());
  const std::string file = tournament.database().string();
  if (invocation.has("--json")) {
    print_standings_json(
        standings, results,
        Value::Object{{"played_now", played_now}, {"seed", record.seed}, {"database", file}});
  } else {
    fmt::print("{}, {}{}, seed {}: {} matches among these agents, {} of them new\n\n", record.game,
               record.format, record.rounds > 0 ? " in " + counted(record.rounds, "round") : "", record.seed,
               standings.matches, played_now);
    print_standings(standings);
    fmt::print("\nResults: {}\n", printable(file));
  }
  warn_of_caveats(standings.ratings);
  if (record.role) {
    print_warning(fmt::format(
        "Of each two agents, the one named earlier played {}, so a role's advantage is part of the "
        "ratings.{}",
        in_quotes(layout_under(invocation.registry, conditions_from(invocation)).teams.at(*record.role)),
        invocation.has("--role") ? "" : " This database was begun so; a new --db plays both roles."));
  }
  warn_of_faulty_agents(standings, results);
  if (results.count_matches() > standings.matches)
    print_tournament_note(fmt::format("{} holds other agents too; `holmgang ratings` rates them all", file));
  for (const lab::AgentChange& change : tournament.late_changes()) {
    print_warning(
        fmt::format("{} changed during the run ({}), so the next run takes it for a new version. If it "
                    "writes files, end their names in .log or start them with a dot.",
                    change.name, changed_files_in_words(change)));
  }
}

void hold_tournament(const Invocation& invocation, std::optional<InterruptionGuard>& guard) {
  const lab::TournamentSpec spec = tournament_spec_from(invocation);
  lab::Tournament tournament(invocation.registry, spec);
  const std::unique_ptr<lab::Runner> runner =
      runner_from(invocation, spec.conditions, specs_of(spec.entrants));
  if (whole_number("--matches", invocation.text("--matches"), 1, spec.matches_per_pair) % 2 == 1)
    print_tournament_note(
        fmt::format("matches come in pairs, so each pairing plays {}", spec.matches_per_pair));
  for (const lab::AgentChange& change : tournament.enrol()) {
    print_tournament_note(fmt::format("{} has changed ({}): version {} plays, and version {} is retired",
                                      change.name, changed_files_in_words(change), change.new_version,
                                      change.old_version));
  }
  guard.emplace();
  print_tournament(invocation, tournament, play_missing_matches(tournament, *runner));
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
           {"--format", "NAME",
            "round-robin (the default), gauntlet (the first agent against the rest) or swiss",
            Count::optional, choices_of<lab::TournamentFormat>()},
           {"--rounds", "N", "Of a Swiss tournament; by default 8 for 60 agents"},
           {"--role", "TEAM",
            "Where roles differ, the only team of the agent named earlier; by default both"},
           {"--skip-broken", "", "Leave out agents that cannot be found or built, with a warning for each"},
           {"--db", "FILE", "The results database; by default GAME-XXXXXX.db, named after the settings"}}),
      "tournament paintbol random basic heuristic --matches 100 --db results.db", run_tournament};
}

}  // namespace holmgang::cli
