#pragma once

#include "holmgang/hosting.hpp"
#include "hosting/process/capped_log.hpp"
#include "hosting/process/child_process.hpp"

namespace holmgang {

struct CommandResult {
  std::optional<std::string> failure;  ///< Such as "exited with status 1".
  CappedLog output;                    ///< Of stdout and stderr together.
};

/// Runs a program that needs no input to its end, or until it is over the time or the caps.
CommandResult run_command(const Launch& launch, double most_seconds, const std::optional<Sandbox>& caps,
                          const MatchHooks& hooks);

}  // namespace holmgang
