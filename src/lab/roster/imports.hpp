#pragma once

#include <filesystem>
#include <set>

namespace holmgang::lab {

/// A Python or JavaScript file, and the files near it that it imports, directly or not. It goes by the text,
/// so it misses imports whose names are computed.
std::set<std::filesystem::path> with_local_imports(const std::filesystem::path& script);

}  // namespace holmgang::lab
