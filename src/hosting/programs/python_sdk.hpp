#pragma once

#include <filesystem>

#include "hosting/types/generated_files.hpp"

namespace holmgang {

/// What agents import, by its paths within the package `holmgang`.
TextFiles python_sdk(const Registry& registry);

/// A folder for PYTHONPATH with the Python SDK and a typed module for each game, so that an agent needs
/// nothing installed. It is in the user's cache, or else in a temporary folder that goes when this process
/// exits.
std::filesystem::path unpacked_python_sdk(const Registry& registry);

}  // namespace holmgang
