#include <fmt/ranges.h>

#include <algorithm>

#include "cli/fault_report.hpp"
#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/scoreboard.hpp"
#include "engine/seating.hpp"
#include "holmgang/app.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/fork/play_fork.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::cli {
namespace {

constexpr int most_fork_runs = 100'000;

Replay replay_to_fork(const Invocation& invocation, const ForkSpec& spec) {
  if (spec.match)
    return Replay::decode(rebuild_replay(invocation.registry, lab::ResultsReader(spec.file), *spec.match));
  refuse_database_without_match(spec.file);
  return Replay::load(spec.file);
}

/// A team's name stands for all its seats.
std::vector<SeatSpec> new_seats_from(const Invocation& invocation, const MatchConfig& config) {
  const GameEntry& game = invocation.registry.game(config.game);
  const Layout& layout = config.layout;
  std::vector<SeatSpec> seats;
  for (const std::string& text : invocation.all("--seat")) {
    const std::size_t equals = text.find('=');
    const std::string place = text.substr(0, equals);
    if (equals == std::string::npos || parse_number(place)) {
      seats.push_back(parse_seat(game, text));
      continue;
    }
    const auto team = static_cast<int>(std::ranges::find(layout.teams, place) - layout.teams.begin());
    if (team == std::ssize(layout.teams))
      throw InputError("--seat: " + unknown_name("team", place, layout.teams));
    const std::vector<AgentSpec> agents =
        agents_by_seat(parse_agent(game, text.substr(equals + 1)),
                       static_cast<int>(std::ranges::count(layout.team_of_seat, team)));
    auto agent = agents.begin();
    for (Seat seat = 0; seat < layout.seats(); ++seat) {
      if (layout.team_of_seat[seat] == team) seats.push_back({seat, *agent++});
    }
  }
  return seats;
}

Fork fork_from(const Invocation& invocation) {
  const std::optional<double> seconds = parse_number(invocation.text("--at"));
  if (!seconds)
    throw InputError("--at: expected a number of seconds, not " + in_quotes(invocation.text("--at")));
  ForkSpec spec{invocation.text("FILE")};
  if (invocation.has("--match")) spec.match = match_id_from(invocation);
  const Replay replay = replay_to_fork(invocation, spec);
  spec.tick = with_place("--at", [&] { return tick_at(replay, *seconds); });
  spec.seats = new_seats_from(invocation, replay.config());
  return with_place(spec.file, [&] {
    Fork fork(invocation.registry, replay, spec);
    if (const std::vector<Seat> empty = people_in(fork.config()); !empty.empty()) {
      throw InputError(
          fmt::format("{} had a person or a script, not an agent; name one, as in --seat {}=AGENT",
                      seats_in_words(empty), empty.front()));
    }
    return fork;
  });
}

Programs programs_for(const Invocation& invocation, const Fork& fork) {
  const std::vector<std::string> strange = strange_programs(fork);
  const bool is_chosen = invocation.has("--sandbox") || invocation.has("--no-sandbox");
  if (!strange.empty() && !is_chosen) {
    print_note(fmt::format(
        "agents run in the sandbox, because only the file names {}; if you trust it, add --no-sandbox",
        fmt::join(strange, " and ")));
  }
  Programs programs(
      invocation.registry,
      hosting_from(invocation, strange.empty() && !is_chosen ? Agents::own : Agents::strangers));
  programs.prepare(fork.agents(), {});
  return programs;
}

std::string fork_title(const ForkOrigin& origin) {
  return printable(fmt::format("From {} s of {}{}", display(origin.time), origin.replay,
                               origin.match ? fmt::format(", match {}", *origin.match) : ""));
}

ForkFiles files_from(const Invocation& invocation) {
  return {invocation.text("--output"), invocation.text("--logs")};
}

void play_once(const Invocation& invocation, const Fork& fork, const Programs& programs) {
  const auto luck = invocation.has("--seed") ? std::optional(seed_from(invocation)) : std::nullopt;
  const ForkFiles files = files_from(invocation);
  const MatchResult result = play_fork(fork, programs, log_echo(invocation), luck, files);
  if (!invocation.has("--json")) {
    fmt::print("{}, {}\n", fork_title(fork.origin()),
               result.hash == fork.origin().hash ? "to the same end" : "to another end");
  }
  print_result(invocation, result, files.replay);
  if (result.hash == fork.origin().hash || luck || !fork.origin().seats.empty()) return;
  print_note(
      "no seat changed hands, so an agent has changed since, is not deterministic, or timed out in other "
      "turns; the clocks are those of this command");
}

Value chance_json(const Continuations& played, std::optional<int> winner, const std::string& name) {
  const ai::Estimate share = played.share(winner);
  return Value::Object{{"name", name},
                       {"wins", played.count(winner)},
                       {"win_rate", share.value},
                       {"low", share.low},
                       {"high", share.high}};
}

Row chance_row(const Continuations& played, std::optional<int> winner, const std::string& name,
               const std::vector<std::string>& agents) {
  const ai::Estimate share = played.share(winner);
  const auto example = std::ranges::find(played.runs, winner, &Continuation::winner);
  return {name,
          fmt::format("{}", fmt::join(agents, ", ")),
          played.count(winner),
          fmt::format("{:.1f}%", 100 * share.value),
          fmt::format("{:.1f}% to {:.1f}%", 100 * share.low, 100 * share.high),
          example == played.runs.end() ? "" : fmt::format("--seed {}", example->seed)};
}

void print_chances(const Fork& fork, const RunsSpec& spec, const Continuations& played) {
  const MatchConfig& config = fork.config();
  fmt::print("{}: {} with fresh luck, seed {}\n\n", fork_title(fork.origin()), counted(spec.runs, "run"),
             spec.seed);
  std::vector<Row> rows{{"winner", "agents", "runs", "chance", "95% interval", "one such run"}};
  for (int team = 0; team < std::ssize(config.layout.teams); ++team) {
    std::vector<std::string> agents;
    for (Seat seat = 0; seat < config.layout.seats(); ++seat) {
      const std::string& name = config.seats[seat].name;
      if (config.layout.team_of_seat[seat] == team && std::ranges::find(agents, name) == agents.end())
        agents.push_back(name);
    }
    rows.push_back(chance_row(played, team, config.layout.teams[team], agents));
  }
  if (played.count(std::nullopt) > 0) rows.push_back(chance_row(played, std::nullopt, "nobody", {}));
  print_table(rows);
  if (!spec.files.replay.empty()) fmt::print("\nReplay of the first run: {}\n", printable(spec.files.replay));
}

Value chances_json(const Fork& fork, const RunsSpec& spec, const Continuations& played) {
  Value::List teams;
  teams.reserve(fork.config().layout.teams.size());
  for (const std::string& name : fork.config().layout.teams)
    teams.push_back(chance_json(played, static_cast<int>(teams.size()), name));
  return Value::Object{{"game", fork.config().game},
                       {"origin", to_value(ref_to(fork.origin()))},
                       {"seed", spec.seed},
                       {"runs", spec.runs},
                       {"teams", teams},
                       {"draws", played.count(std::nullopt)},
                       {"continuations", to_value(ref_to(played.runs))}};
}

void play_many(const Invocation& invocation, const Fork& fork, const Programs& programs, int runs) {
  ProgressBar bar;
  const RunsSpec spec{runs,
                      seed_from(invocation),
                      jobs_from(invocation),
                      files_from(invocation),
                      [&] { return log_echo(invocation); },
                      [&](int done) { bar.show(done, runs); }};
  const Continuations played = play_runs(fork, programs, spec);
  bar.erase();
  invocation.has("--json") ? print_json(chances_json(fork, spec, played)) : print_chances(fork, spec, played);
  std::fflush(stdout);
  if (!played.first_faulty) return;
  print_warning(fmt::format("agents crashed or timed out in {} of {}. In the first of those:",
                            std::ranges::count(played.runs, true, &Continuation::faulty),
                            counted(runs, "run")));
  warn_of_faults(*played.first_faulty);
}

int fork_replay(const Invocation& invocation) {
  const int runs = number_from(invocation, "--runs", 1, most_fork_runs);
  if (runs == 0 && invocation.has("--jobs")) throw InputError("--jobs needs --runs");
  if (invocation.has("--output")) {
    check_distinct(invocation.text("FILE"), invocation.text("--output"));
    check_writable_as(invocation.text("--output"), ".hreplay");
  }
  const Fork fork = fork_from(invocation);
  const Programs programs = programs_for(invocation, fork);
  runs == 0 ? play_once(invocation, fork, programs) : play_many(invocation, fork, programs, runs);
  return 0;
}

}  // namespace

Command replay_fork_command() {
  return {"replay fork", "Play on from any moment of a replay, with the same or other agents",
          with_hosting_flags(
              {{"FILE", "", "A .hreplay file, or a tournament's database", Count::one},
               {"--at", "SECONDS", "The moment to play on from", Count::one},
               match_flag(),
               {"--seat", "N=AGENT", "Another agent for one seat, or as TEAM=AGENT for a team (repeatable)",
                Count::any},
               {"-o,--output", "FILE", "Record the fork, with its past; of several runs, the first"},
               {"--runs", "N", "Play on N times with fresh luck, and give each team's chance of winning"},
               {"--seed", "N", "Of the fresh luck. Without it and --runs, the match keeps its own luck"},
               {"--jobs", "N", "Runs at once; by default one for each core"},
               {"--no-sandbox", "",
                "Trust the programs that the file names; by default strange ones are sandboxed"},
               logs_flag(),
               json_flag()}),
          "replay fork m.hreplay --at 30 --seat 0=tactician --runs 100", fork_replay};
}

}  // namespace holmgang::cli
