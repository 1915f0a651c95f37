#pragma once

#include <filesystem>

#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// Any agent but a preset. A registered name wins over a file, so that no folder can pose as a baseline.
AgentSpec plain_agent(const GameEntry& game, std::string_view word, const std::filesystem::path& folder);

/// Gives each member these settings, after its own. It puts the numbers in place of `table=FILE`, whose path
/// starts from `folder`, so that nothing later depends on the file.
void add_settings(const GameEntry& game, AgentSpec& team, const Settings& settings,
                  const std::filesystem::path& folder);

}  // namespace holmgang
