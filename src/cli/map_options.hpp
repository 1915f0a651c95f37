#pragma once

#include "cli/command.hpp"

// What the commands that make a map share.
namespace holmgang::cli {

/// As `settings_from`. A key may keep the `map.` that it has in commands that play.
Settings map_settings_from(const Invocation& invocation);

/// Throws InputError unless `--output` can become a map file.
void check_map_output(const Invocation& invocation);

}  // namespace holmgang::cli
