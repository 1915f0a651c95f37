#pragma once

#include <filesystem>

#include "lab/balance/balance.hpp"

namespace holmgang::lab::balancing {

/// Where one answer is written. A path is empty if nothing of its kind is tuned.
struct RungFiles {
  std::filesystem::path preset;  ///< The first agent, with its parameters and seat options.
  std::filesystem::path config;  ///< For `--config`: all the rules and map parameters that were given.
};

/// For each target a file name without its extension, such as `markov-25`.
std::vector<std::string> default_preset_names(const Request& request);

/// NAME.toml, and where both kinds are needed, NAME.config.toml for the second.
RungFiles rung_files(const Knobs& knobs, const std::filesystem::path& folder, const std::string& name);

/// The comment that each of an answer's files starts with.
std::string rung_comment(const Request& request, const Answer& answer, const RungFiles& files,
                         const std::string& command);
/// Whether a file has that comment, for an answer that reached its target.
bool says_reached(std::string_view text);
std::string preset_text(const AgentSpec& agent, const std::filesystem::path& folder);
std::string config_text(const MatchSpec& match);

}  // namespace holmgang::lab::balancing
