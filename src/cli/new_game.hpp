#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "holmgang/engine/registry.hpp"

namespace holmgang::cli {

/// "King of the Hill" gives king-of-the-hill. Throws InputError if no game can have that name.
std::string game_name_for(const Registry& registry, const std::string& folder_name);

/// The template's files by path, in which my-game has become `name`.
std::map<std::string, std::string> new_game_files(EmbeddedFiles starters, const std::string& name);

}  // namespace holmgang::cli
