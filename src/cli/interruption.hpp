#pragma once

#include <array>
#include <csignal>
#include <exception>

namespace holmgang::cli {

struct Interrupted : std::exception {};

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

}  // namespace holmgang::cli
