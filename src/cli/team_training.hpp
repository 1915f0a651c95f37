#pragma once

#include "cli/command.hpp"

namespace holmgang::cli {

/// `train` without an AGENT. It checks the arguments, and then this process becomes the Python that trains.
[[noreturn]] void train_team(const Invocation& invocation);

}  // namespace holmgang::cli
