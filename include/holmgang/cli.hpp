#pragma once

#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// The whole `holmgang` command, for whatever the registry holds. Returns the exit status: 0 when done,
/// 1 when a check failed or the run could not finish, and 2 for bad arguments or input.
int run_cli(const Registry& registry, int argc, const char* const* argv);

}  // namespace holmgang
