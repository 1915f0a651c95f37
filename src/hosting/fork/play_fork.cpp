#include "hosting/fork/play_fork.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "hosting/programs/known_programs.hpp"
#include "hosting/run.hpp"
#include "hosting/workers.hpp"

namespace holmgang {
namespace {

/// A fork's moment, from which a run needs only a copy. No process can be copied.
struct SharedPast {
  Match match;
  PolicySeats policies;
};

std::optional<SharedPast> shared_past(const Fork& fork, const Programs& programs) {
  const auto is_process = [&](const AgentSpec& agent) {
    return !agent.program.empty() && !programs.is_policy(agent.program);
  };
  if (std::ranges::any_of(fork.agents(), is_process)) return std::nullopt;
  Match match = fork.start();
  HostedMatch hosted(match);
  fork.play_past(match, hosted, programs, {}, {.crashes_forfeit = fork.crashes_forfeit()}, std::nullopt, {});
  return SharedPast{match, hosted.policies()};
}

MatchResult play_on(SharedPast past, Seed luck) {
  past.match.reseed(luck);
  HostedMatch hosted(past.match);
  hosted.seat_policies(std::move(past.policies));
  while (!past.match.over()) hosted.step();
  return hosted.result();
}

bool has_crash_or_timeout(const MatchResult& result) {
  return std::ranges::any_of(result.teams, [](const TeamResult& team) {
    return std::ranges::any_of(
        team.players, [](const PlayerResult& one) { return one.faults.crashed || one.faults.timeouts > 0; });
  });
}

}  // namespace

std::vector<std::string> strange_programs(const Fork& fork) {
  std::vector<std::string> strange;
  for (const Seat seat : fork.seats_with_unnamed_programs()) {
    const std::string& program = fork.agents()[seat].program;
    const bool is_policy = !program.starts_with(command_prefix) && is_file(program) &&
                           language_of(real_path(program).string()) == Language::policy;
    if (!is_policy && !is_known_program(program) && std::ranges::find(strange, program) == strange.end())
      strange.push_back(program);
  }
  return strange;
}

MatchResult play_fork(const Fork& fork, const Programs& programs, const MatchHooks& hooks,
                      std::optional<Seed> luck, const ForkFiles& files) {
  if (!files.logs.empty()) make_log_folder(files.logs, fork.config().layout.seats());
  Match match = fork.start(luck);
  std::optional<Recorder> recorder;
  if (!files.replay.empty()) fork.mark(recorder.emplace(match), luck);
  const auto record = [&] {
    if (recorder) recorder->record();
  };
  HostedMatch hosted(match);
  fork.play_past(match, hosted, programs, hooks, {.crashes_forfeit = fork.crashes_forfeit()}, luck, record);
  while (!match.over()) {
    hosted.step();
    record();
  }
  if (recorder) recorder->save(files.replay);
  if (!files.logs.empty()) write_logs(files.logs, hosted);
  return hosted.result();
}

void Continuation::fields(Fields& f) {
  f("seed", seed);
  f("winner", winner);
  f("end", end);
  f("game_seconds", game_seconds);
  f("hash", hash);
  f("faulty", faulty);
}

int Continuations::count(std::optional<int> winner) const {
  return static_cast<int>(std::ranges::count(runs, winner, &Continuation::winner));
}

Continuations play_runs(const Fork& fork, const Programs& programs, const RunsSpec& spec) {
  const std::optional<SharedPast> past = shared_past(fork, programs);
  Continuations played{std::vector<Continuation>(spec.runs)};
  Workers workers(std::min(spec.jobs, spec.runs));
  std::atomic<int> done = 0;
  std::mutex mutex;
  int first_faulty = spec.runs;
  const auto play = [&](int run) {
    const Seed luck = derive_seed(spec.seed, "run", run);
    const ForkFiles files = run == 0 ? spec.files : ForkFiles{};
    const MatchHooks hooks{spec.hooks_for_run().on_log, [&] { workers.check_in(); }};
    MatchResult result =
        past && files.replay.empty() ? play_on(*past, luck) : play_fork(fork, programs, hooks, luck, files);
    played.runs[run] = {
        luck, result.winner, result.end, result.game_seconds, result.hash, has_crash_or_timeout(result)};
    ++done;
    const std::scoped_lock lock(mutex);
    if (!played.runs[run].faulty || run > first_faulty) return;
    first_faulty = run;
    played.first_faulty = std::move(result);
  };
  workers.run(spec.runs, play, [&] { spec.on_progress(done); });
  return played;
}

}  // namespace holmgang
