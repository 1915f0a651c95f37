#pragma once

#include "lab/roster/agent_files.hpp"

namespace holmgang::lab {

/// What names a version of an agent.
struct Fingerprint {
  std::string hash;
  Value files = Value::Object{};  ///< The hash of each file that went into it.
};

/// It reads the copies below `root`, and the originals only of what a snapshot does not hold.
Fingerprint fingerprint_of(const AgentFiles& agent, const std::filesystem::path& root);

/// From those of its members. That of an agent which is no mixed team stays as it is.
Fingerprint team_fingerprint(const AgentSpec& team, const std::vector<Fingerprint>& members);

/// The files that were added, removed or changed.
std::vector<std::string> differing_files(const Value& before, const Value& after);

}  // namespace holmgang::lab
