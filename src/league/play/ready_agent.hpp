#pragma once

#include "hosting/programs/programs.hpp"
#include "hosting/programs/scratch_folder.hpp"
#include "league/intake/archive.hpp"

namespace holmgang::league {

/// Where every program finds itself, in a sandbox that shows nothing else of the league.
inline constexpr const char* agent_folder = "/agent";

enum class Author : std::uint8_t { student, staff };

/// An agent that can be seated. A program is unpacked and built in a folder that lasts as long as this
/// object.
class ReadyAgent {
 public:
  /// `files` are from `as_agent`, or none for a built-in agent. `id` tells it from all others. Throws
  /// InputError for a fault of the agent, and HostError.
  ReadyAgent(const Registry& registry, const Hosting& hosting, AgentSpec agent, const Files& files,
             const std::string& id, Author author, const MatchHooks& hooks);

  const AgentSpec& spec() const { return spec_; }
  const Programs& programs() const { return programs_; }
  /// None for a built-in agent.
  const std::vector<Snapshot>& snapshots() const { return snapshots_; }
  /// False if its folder has been removed, as when someone empties the cache.
  bool is_intact() const { return snapshots_.empty() || is_folder(snapshots_.front().root); }

 private:
  std::optional<ScratchFolder> scratch_;
  AgentSpec spec_;
  std::vector<Snapshot> snapshots_;
  Programs programs_;
};

}  // namespace holmgang::league
