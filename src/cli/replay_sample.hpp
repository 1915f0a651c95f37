#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "holmgang/ai/chain_fit.hpp"

namespace holmgang::cli {

/// The files named, and the `.hreplay` files directly inside the folders named, each once.
std::vector<std::filesystem::path> replay_files(const std::vector<std::string>& places);

/// What one agent reported in some replays of one game.
struct ReplaySample {
  std::string agent;
  /// For each replay that holds the agent, a sequence for each of its seats. The replays are shuffled by
  /// their seeds, so any stretch is a fair sample, whatever the files are called.
  std::vector<std::vector<ai::StateSequence>> replays;
  /// The different agents, parameters and seat options among those seats.
  std::vector<std::string> variants;
  /// How many different rules and tables of agents those replays have.
  std::size_t kinds_of_match = 0;
};

/// Samples every `seconds` the seats whose name or agent is `agent`, which may be empty if there is only one.
/// Throws InputError if that is unclear, or if they report no states.
ReplaySample sample_replays(const std::vector<std::filesystem::path>& files, const std::string& agent,
                            double seconds);

}  // namespace holmgang::cli
