#pragma once

#include "hosting/programs/programs.hpp"
#include "lab/play/batch.hpp"

namespace holmgang::lab {

/// Starts each agent's program once, `jobs` at a time, until it says that it is ready. The programs must have
/// been prepared. Returns, by agent, why it cannot start. Where teams have roles, one of them is enough.
std::vector<std::optional<InputError>> try_programs(const Registry& registry, const Conditions& conditions,
                                                    const Programs& programs,
                                                    const std::vector<AgentSpec>& agents, int jobs,
                                                    const MatchHooks& hooks = {});

/// Prepares the entrants' programs, and tries them. Throws InputError naming all that cannot be run.
Programs tried_programs(const Registry& registry, const Conditions& conditions,
                        const std::vector<AgentSpec>& entrants, int jobs);

}  // namespace holmgang::lab
