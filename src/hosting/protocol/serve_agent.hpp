#pragma once

#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// Plays one seat with a registered agent, over the protocol on stdin and stdout. Whatever the agent prints
/// goes to stderr. Throws InputError for a bad parameter or message, and passes on what the agent throws.
void serve_agent(const GameEntry& game, const AgentSpec& spec);

}  // namespace holmgang
