#pragma once

#include <filesystem>
#include <string>

namespace holmgang {

inline constexpr std::string_view manifest_name = "agent.toml";
inline constexpr std::string_view command_prefix = "cmd:";
/// A trained policy, which the Python SDK plays.
inline constexpr std::string_view policy_extension = ".npz";

enum class Language : std::uint8_t { python, javascript, other };
/// By the extension.
Language language_of(std::string_view file);

/// A folder's `agent.toml`. Both commands are for the shell, and run in the folder.
struct Manifest {
  std::string name;
  std::string command;
  std::string build;
};

/// Throws InputError with the file and line.
Manifest read_manifest(const std::filesystem::path& folder);

}  // namespace holmgang
