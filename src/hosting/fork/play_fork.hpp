#pragma once

#include "holmgang/ai/estimate.hpp"
#include "hosting/fork/fork.hpp"

namespace holmgang {

/// The programs that only the replay names, and that this user has never run outside a sandbox. Nobody has
/// vouched for them, so they need one. A command line is always among them, and a policy never.
std::vector<std::string> strange_programs(const Fork& fork);

/// Each is empty if it is not wanted.
struct ForkFiles {
  std::string replay;
  std::string logs;  ///< A folder.
};

/// Plays a fork to its end. `programs` has prepared its agents.
MatchResult play_fork(const Fork& fork, const Programs& programs, const MatchHooks& hooks,
                      std::optional<Seed> luck, const ForkFiles& files);

/// How one run of a fork ended.
struct Continuation {
  Seed seed = 0;  ///< The luck with which `play_fork` plays it again.
  std::optional<int> winner;
  std::string end;
  double game_seconds = 0;
  std::string hash;
  bool faulty = false;  ///< Whether an agent crashed or timed out.

  void fields(Fields& f);
};

struct RunsSpec {
  int runs = 1;
  Seed seed = 0;
  int jobs = 1;
  ForkFiles files;                            ///< For the first run.
  std::function<MatchHooks()> hooks_for_run;  ///< Called from any thread. Their `on_log` is used.
  std::function<void(int done)> on_progress;  ///< Called on the caller's thread.
};

struct Continuations {
  std::vector<Continuation> runs;
  std::optional<MatchResult> first_faulty;

  /// Of the runs that a team has won, or with none that nobody has.
  int count(std::optional<int> winner) const;
  ai::Estimate share(std::optional<int> winner) const {
    return ai::estimate_share(count(winner), runs.size());
  }
};

/// Plays a fork many times, each with its own luck. The outcome does not depend on `jobs`.
Continuations play_runs(const Fork& fork, const Programs& programs, const RunsSpec& spec);

}  // namespace holmgang
