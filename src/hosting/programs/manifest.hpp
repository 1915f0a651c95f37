#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace holmgang {

inline constexpr std::string_view manifest_name = "agent.toml";
inline constexpr std::string_view command_prefix = "cmd:";

/// The engine itself plays a `policy`, and the Python SDK an `onnx` model.
enum class Language : std::uint8_t { python, javascript, policy, onnx, other };
/// By the extension.
Language language_of(std::string_view file);
/// Whether it is Python or JavaScript.
bool is_source_code(const std::filesystem::path& file);
/// The file in which an ONNX model keeps its weights, as PyTorch names it. None if there is no such file.
std::optional<std::filesystem::path> external_data_of(const std::filesystem::path& file);

/// A folder's `agent.toml`. Both commands are for the shell, and run in the folder.
struct Manifest {
  std::string name;
  std::string command;
  std::string build;
};

/// Throws InputError with the file and line.
Manifest read_manifest(const std::filesystem::path& folder);

/// The manifest's command, in quotes if all of it is the name of a file in `folder`.
std::string command_in(const std::filesystem::path& folder, const Manifest& manifest);

}  // namespace holmgang
