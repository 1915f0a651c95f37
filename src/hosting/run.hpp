#pragma once

#include <map>

#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/protocol/agent_stats.hpp"

namespace holmgang {

struct PlayedMatch {
  MatchResult result;
  std::map<Seat, AgentStats> stats;  ///< Of the seats that held programs, or policies that had a turn.
};

/// Whether a spec's `map` is a file rather than a generator.
bool names_a_file(const Registry& registry, const std::string& map);

/// On the spec's map. Throws InputError.
Match start_match(const Registry& registry, const MatchSpec& spec, MatchConfig config);

/// As `run`. A `map` takes the place of the spec's.
PlayedMatch play_match(const Registry& registry, const MatchSpec& spec, const MatchHooks& hooks,
                       const SharedMap& map = nullptr);

}  // namespace holmgang
