#pragma once

#include <filesystem>
#include <map>

#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/protocol/agent_stats.hpp"

namespace holmgang {

class HostedMatch;

struct PlayedMatch {
  MatchResult result;
  std::map<Seat, AgentStats> stats;  ///< Of the seats that held programs, or policies that had a turn.
};

/// Whether a spec's `map` is a file rather than a generator.
bool names_a_file(const Registry& registry, const std::string& map);

/// On the spec's map. Throws InputError.
Match start_match(const Registry& registry, const MatchSpec& spec, MatchConfig config);

/// Throws InputError if the logs could not be written there.
void make_log_folder(const std::filesystem::path& folder, int seats);
void write_logs(const std::filesystem::path& folder, const HostedMatch& hosted);

/// As `run`. A `map` takes the place of the spec's.
PlayedMatch play_match(const Registry& registry, const MatchSpec& spec, const MatchHooks& hooks,
                       const SharedMap& map = nullptr);

}  // namespace holmgang
