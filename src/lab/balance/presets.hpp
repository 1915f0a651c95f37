#pragma once

#include <filesystem>

#include "lab/balance/balance.hpp"

namespace holmgang::lab::balancing {

/// For each target a file name without its extension, such as `markov-25`.
std::vector<std::string> default_preset_names(const Request& request);

/// An answer as a TOML file for `folder`: an agent's preset, or for a rule a `--config` file that also has
/// the other rules and the map's settings.
std::string preset_text(const Request& request, const Settings& map_settings, const Answer& answer,
                        const std::filesystem::path& folder, const std::string& command);

}  // namespace holmgang::lab::balancing
