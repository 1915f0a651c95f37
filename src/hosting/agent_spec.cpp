#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/plain_agent.hpp"
#include "hosting/preset.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang {

AgentSpec parse_agent(const GameEntry& game, std::string_view text) {
  const std::string origin = "agent " + in_quotes(text);
  const auto is_a_path = [&] { return text.find('/') != std::string_view::npos && is_present(text); };
  std::string_view name;
  if (const std::size_t mark = text.find_first_of("=:");
      mark != std::string_view::npos && text[mark] == '=' && !is_a_path()) {
    name = trimmed(text.substr(0, mark));
    text.remove_prefix(mark + 1);
    if (name.empty()) throw InputError(origin + ": the name before '=' is empty");
  }
  const std::size_t colon =
      text.starts_with(command_prefix) || is_a_path() ? std::string_view::npos : text.find(':');
  const std::string_view agent = trimmed(text.substr(0, colon));
  if (agent.empty()) throw InputError(origin + ": no agent is named");

  AgentSpec spec = names_a_preset(agent) ? read_preset(game, agent) : plain_agent(game, agent, "");
  if (colon != std::string_view::npos) {
    Settings settings;
    for (const std::string_view pair : split(text.substr(colon + 1), ','))
      settings.push_back(parse_setting(pair, origin));
    add_settings(game, spec, settings, "");
    spec.name = (spec.name.empty() ? spec.agent : spec.name) + std::string(text.substr(colon));
  }
  spec.name = normalised(name.empty() ? spec.name : std::string(name));
  if (!spec.name.empty()) with_place(origin, [&] { check_visible_name(spec.name); });
  return spec;
}

}  // namespace holmgang
