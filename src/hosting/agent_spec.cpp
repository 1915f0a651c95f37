#include <fmt/core.h>

#include <filesystem>

#include "core/text.hpp"
#include "core/toml.hpp"
#include "holmgang/hosting.hpp"

namespace holmgang {
namespace {

/// A preset names an `agent`, perhaps a `name`, and parameters, either beside them or in `[parameters]`.
AgentSpec read_preset(const std::filesystem::path& path) {
  AgentSpec spec{.name = path.stem().string()};
  for (Setting& setting : read_toml_settings(path)) {
    if (setting.key == "agent") {
      spec.agent = setting.value;
      spec.origin = setting.origin;
    } else if (setting.key == "name") {
      spec.name = setting.value;
    } else {
      constexpr std::string_view table = "parameters.";
      if (setting.key.starts_with(table)) setting.key.erase(0, table.size());
      spec.settings.push_back(std::move(setting));
    }
  }
  if (spec.agent.empty())
    throw InputError(path.string() + ": a preset needs a line such as agent = \"basic\"");
  return spec;
}

}  // namespace

AgentSpec parse_agent(std::string_view text) {
  const std::string origin = "agent " + in_quotes(text);
  std::string_view name;
  if (const std::size_t mark = text.find_first_of("=:");
      mark != std::string_view::npos && text[mark] == '=') {
    name = trimmed(text.substr(0, mark));
    text.remove_prefix(mark + 1);
    if (name.empty()) throw InputError(origin + ": the name before '=' is empty");
  }
  const std::size_t colon = text.find(':');
  const std::string_view agent = trimmed(text.substr(0, colon));
  if (agent.empty()) throw InputError(origin + ": no agent is named");

  AgentSpec spec = lower_case(agent).ends_with(".toml") ? read_preset(agent) : AgentSpec{std::string(agent)};
  if (colon != std::string_view::npos) {
    for (const std::string_view pair : split(text.substr(colon + 1), ','))
      spec.settings.push_back(parse_setting(pair, origin));
    spec.name = (spec.name.empty() ? spec.agent : spec.name) + std::string(text.substr(colon));
  }
  if (!name.empty()) spec.name = name;
  return spec;
}

}  // namespace holmgang
