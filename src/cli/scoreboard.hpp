#pragma once

#include "cli/command.hpp"
#include "holmgang/engine/result.hpp"

namespace holmgang::cli {

/// The scoreboard, or with `--json` the result, and then the faults. `replay` is empty if none was written.
/// The command has `--logs` and `--show-logs`.
void print_result(const Invocation& invocation, const MatchResult& result, const std::string& replay);

}  // namespace holmgang::cli
