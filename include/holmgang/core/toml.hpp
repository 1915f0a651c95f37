#pragma once

#include <filesystem>

#include "holmgang/core/settings.hpp"

namespace holmgang {

/// The settings of a TOML file, in file order, with keys in lower case. `size` in table `[map]` is
/// `map.size`. A list becomes JSON. Throws InputError with the file and line.
Settings read_toml_settings(const std::filesystem::path& path);
/// The same for the text of `file`.
Settings parse_toml_settings(std::string_view text, const std::string& file);

}  // namespace holmgang
