#pragma once

#include <span>
#include <string>

#include "core/embedded_file.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// Adds an agent from NAME.toml among `files`, which `holmgang balance` wrote.
void add_balanced_preset(Registry& registry, std::string_view game, std::span<const EmbeddedFile> files,
                         const std::string& name, std::string summary);

}  // namespace holmgang
