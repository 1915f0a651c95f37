#pragma once

#include <filesystem>

#include "holmgang/engine/registry.hpp"

namespace holmgang {

bool names_a_preset(std::string_view word);

/// A preset names an `agent`, or a mixed team's `[[players]]`. It may have a `name`, and parameters, either
/// beside these or in `[parameters]`. Throws InputError with the file and line.
AgentSpec read_preset(const GameEntry& game, const std::filesystem::path& path);

}  // namespace holmgang
