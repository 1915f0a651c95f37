#pragma once

#include <filesystem>
#include <set>

namespace holmgang::lab {

/// The files and folders beside a script whose names stand in its text, in quotes or on a line that imports,
/// and those that these name in turn. A pattern such as "*.npy" names all with its extension.
std::set<std::filesystem::path> neighbours_named_by(const std::filesystem::path& script);

/// Whether the script is one of several agents in its folder, as in class/*.py, even if they are not all
/// entered. Those that it imports are its modules, and a `bot.py` or the like has only older attempts beside
/// it. `teammates` has the names of files there that do not count either.
bool lies_among_other_agents(const std::filesystem::path& script,
                             const std::set<std::filesystem::path>& teammates);

/// Whether the name is one that a whole class would give its files.
bool has_usual_name(const std::filesystem::path& file);

}  // namespace holmgang::lab
