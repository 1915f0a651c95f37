#include "games/presets.hpp"

#include <algorithm>

#include "core/toml.hpp"

namespace holmgang {

void add_balanced_preset(Registry& registry, std::string_view game, std::span<const EmbeddedFile> files,
                         const std::string& name, std::string summary) {
  const std::string path = name + ".toml";
  const auto file = std::ranges::find(files, path, &EmbeddedFile::path);
  if (file == files.end()) throw std::logic_error("there is no preset " + path);
  constexpr std::string_view table = "parameters.";
  AgentSpec base;
  for (const Setting& setting : parse_toml_settings(file->text, path)) {
    if (setting.key == "agent") {
      base.agent = setting.value;
    } else if (setting.key.starts_with(table)) {
      base.settings.push_back({setting.key.substr(table.size()), setting.value, setting.origin});
    }
  }
  registry.add_preset(game, name, std::move(summary), base);
}

}  // namespace holmgang
