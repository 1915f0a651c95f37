#pragma once

#include <array>

namespace holmgang {

/// All that a supervisor needs, made ready before the fork.
struct SupervisorSetup {
  char* const* command = nullptr;
  char* const* environment = nullptr;
  const char* folder = nullptr;
  /// These become the program's descriptors 0 to 3. The last may be -1.
  std::array<int, 4> streams{};
  /// A socket. The supervisor sends two ints on it: the program's id, or minus errno, and later its wait
  /// status.
  int lifeline = -1;
};

/// Turns a fresh fork, in which all signals are blocked, into the supervisor of one program.
///
/// The supervisor starts the program and adopts its orphans. When the program ends, or the lifeline closes,
/// it kills them all. The kernel closes the lifeline however the engine dies, so this holds after `kill -9`
/// too.
[[noreturn]] void become_supervisor(const SupervisorSetup& setup);

}  // namespace holmgang
