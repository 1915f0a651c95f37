#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "holmgang/hosting.hpp"
#include "hosting/process/child_process.hpp"

namespace holmgang {

/// Measures a program together with its descendants, living and dead, through /proc.
class ProcessTree {
 public:
  explicit ProcessTree(const ChildProcess& child)
      : supervisor_(child.supervisor()), program_(child.program()) {}

  /// Since the start; it never falls. Looks for new processes often only while they come and go.
  double cpu_seconds();
  /// Whether any thread is running, or only waiting for a core.
  bool runnable();
  /// Sends the signal to the processes that have a handler for it. False if none has.
  bool signal_catchers(int signal);
  void signal_all(int signal);
  /// Which of the caps it is over, if any.
  std::optional<std::string> find_excess(const Sandbox& caps);

 private:
  using Clock = std::chrono::steady_clock;

  struct Member {
    double cpu_seconds = 0;
    std::size_t resident_bytes = 0;
    std::vector<pid_t> threads;
  };

  void survey_if_due();
  void survey();

  pid_t supervisor_;
  pid_t program_;
  std::map<pid_t, Member> members_;
  // Two lower bounds for the CPU time of the dead: what their parents collected, and what was last seen.
  double collected_ = 0;
  double last_seen_ = 0;
  double total_ = 0;
  Clock::time_point next_survey_;
  Clock::duration quiet_for_{};
};

}  // namespace holmgang
