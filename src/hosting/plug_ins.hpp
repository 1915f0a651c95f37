#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// Adds the games that are installed in PREFIX/lib/holmgang/games, unless one of that name is known already.
/// Returns a warning for each that cannot be used, so that one stale game stops nothing else.
std::vector<std::string> add_installed_games(Registry& registry, const std::filesystem::path& prefix);

}  // namespace holmgang
