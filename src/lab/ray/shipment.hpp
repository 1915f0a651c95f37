#pragma once

#include <map>
#include <set>

#include "lab/ray/messages.hpp"

namespace holmgang::lab {

/// Decides which files the nodes get. Each node puts them under a folder of its own, laid out as they are
/// here, and works in its copy of the working folder. So a relative path means the same there.
class Shipment {
 public:
  /// `extras` are further files and folders. Throws InputError for what is missing.
  Shipment(const Registry& registry, const Conditions& conditions, const std::vector<AgentSpec>& entrants,
           const std::vector<std::string>& extras);

  /// What the bridge packs, and the workers' setup.
  Value describe() const;
  /// With its programs named as the nodes find them.
  Batch for_nodes(Batch batch) const;

 private:
  /// Gives it the paths that it has on a node.
  void add_agent(AgentSpec& agent);
  /// These return the name for the nodes.
  std::string add_path(const std::string& path);
  std::string add_program(const std::string& program);
  std::string add_command(const std::string& line);

  WorkerSetup setup_;
  std::set<std::string> paths_;  ///< Absolute.
  std::map<std::string, std::string> programs_;
};

}  // namespace holmgang::lab
