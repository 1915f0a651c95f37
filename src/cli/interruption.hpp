#pragma once

#include <array>
#include <csignal>
#include <exception>
#include <functional>
#include <optional>

namespace holmgang::cli {

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

/// While it lives, a first Ctrl-C, SIGTERM or SIGHUP is only noted, so that work can stop in good order. A
/// second one ends the process.
class InterruptionGuard {
 public:
  InterruptionGuard();
  InterruptionGuard(const InterruptionGuard&) = delete;
  InterruptionGuard& operator=(const InterruptionGuard&) = delete;
  /// Ends the process by the noted signal, if there is one: only then does a shell's loop stop too.
  ~InterruptionGuard();

  static bool noted();
  static void throw_if_noted() {
    if (noted()) throw Interrupted();
  }

 private:
  static constexpr std::array<int, 3> signals{SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, signals.size()> before_{};
};

/// Runs a command that engages the guard once it has something to lose, and returns its exit status. The
/// guard outlives `work`, so that files are closed and agents' processes gone before a signal ends this one.
int run_interruptibly(const std::function<void(std::optional<InterruptionGuard>&)>& work);

}  // namespace holmgang::cli
