#include "hosting/programs/manifest.hpp"

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang {

Language language_of(std::string_view file) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (extension == ".py") return Language::python;
  if (extension == ".npz") return Language::policy;
  if (extension == ".onnx") return Language::onnx;
  return extension == ".js" || extension == ".mjs" || extension == ".cjs" ? Language::javascript
                                                                          : Language::other;
}

bool is_source_code(const std::filesystem::path& file) {
  const Language language = language_of(file.string());
  return language == Language::python || language == Language::javascript;
}

std::optional<std::filesystem::path> external_data_of(const std::filesystem::path& file) {
  std::filesystem::path data = file.string() + ".data";
  if (language_of(file.string()) != Language::onnx || !is_file(data)) return std::nullopt;
  return data;
}

Manifest read_manifest(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / manifest_name;
  // A build may have put a pipe there, which would never end.
  if (std::error_code missing; std::filesystem::is_other(file, missing))
    throw InputError(file.string() + ": is no ordinary file");
  Manifest manifest;
  for (const Setting& setting : read_toml_settings(file)) {
    if (setting.value.find('\0') != std::string::npos)
      throw InputError(setting.origin + ": holds a zero byte");
    if (setting.key == "name") {
      manifest.name = trimmed(setting.value);
    } else if (setting.key == "command" || setting.key == "build") {
      if (setting.value.starts_with("[\""))
        throw InputError(setting.origin + ": give one string, not a list");
      (setting.key == "command" ? manifest.command : manifest.build) = trimmed(setting.value);
    } else {
      throw InputError(
          setting.origin + ": " +
          unknown_name("key", setting.key, std::vector<std::string>{"name", "command", "build"}));
    }
  }
  if (manifest.command.empty())
    throw InputError(file.string() + ": needs a line such as command = \"bot.py\"");
  if (manifest.name.empty()) manifest.name = std::filesystem::weakly_canonical(file).parent_path().filename();
  return manifest;
}

std::string command_in(const std::filesystem::path& folder, const Manifest& manifest) {
  return is_file(folder / manifest.command) ? shell_quoted(manifest.command) : manifest.command;
}

}  // namespace holmgang
