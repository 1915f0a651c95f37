#pragma once

#include "lab/play/runner.hpp"

namespace holmgang::lab {

struct RayOptions {
  std::string address;              ///< HOST:PORT, ray://HOST:PORT or "auto".
  std::optional<int> jobs;          ///< The most matches at once. By default one for each free core.
  std::vector<std::string> extras;  ///< Files and folders to ship besides the agents' own.
  /// Hears of what the run survives, such as a lost node.
  std::function<void(const std::string&)> on_notice;
};

/// As `thread_runner`, on a Ray cluster. It returns once a node is ready to play. Throws InputError also if
/// Ray is not installed or the address does not answer.
std::unique_ptr<Runner> ray_runner(const Registry& registry, const Conditions& conditions,
                                   const std::vector<AgentSpec>& entrants, const RayOptions& options);

}  // namespace holmgang::lab
