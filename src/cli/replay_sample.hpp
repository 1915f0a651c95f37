#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/state_sampler.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang::cli {

/// The files named, and the `.hreplay` files directly inside the folders named, each once.
std::vector<std::filesystem::path> replay_files(const std::vector<std::string>& places);

/// Each file is a replay, or a results database, whose matches are played again `jobs` at a time.
StateSample sample_files(const Registry& registry, const std::vector<std::filesystem::path>& files,
                         StateSampler sampler, int jobs);

}  // namespace holmgang::cli
