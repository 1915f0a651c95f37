#pragma once

#include <filesystem>
#include <set>

namespace holmgang::lab {

/// The files and folders beside a script whose names stand in its text, in quotes or on a line that imports,
/// and those that these name in turn.
std::set<std::filesystem::path> neighbours_named_by(const std::filesystem::path& script);

}  // namespace holmgang::lab
