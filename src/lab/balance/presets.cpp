#include "lab/balance/presets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "hosting/programs/manifest.hpp"
#include "lab/balance/summary.hpp"

namespace holmgang::lab::balancing {
namespace {

bool is_bare_word(std::string_view text) {
  return !text.empty() &&
         lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

/// JSON's escapes are all TOML's too.
std::string toml_string(const std::string& text) { return to_json(text); }

/// A setting is text, so a value goes unquoted only if it will read back as the same text.
std::string toml_value(const std::string& text) {
  const std::optional<double> number = parse_number(text);
  const bool reads_back = text == "true" || text == "false" || (number && fmt::format("{}", *number) == text);
  return reads_back ? text : toml_string(text);
}

/// Of settings with the same key, only the last counts.
std::string toml_lines(const Settings& settings) {
  std::string lines;
  for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
    if (std::ranges::find(setting + 1, settings.end(), setting->key, &Setting::key) != settings.end())
      continue;
    lines += fmt::format("{} = {}\n", is_bare_word(setting->key) ? setting->key : toml_string(setting->key),
                         toml_value(setting->value));
  }
  return lines;
}

/// A path in a preset starts from the preset's folder.
std::string agent_seen_from(const std::filesystem::path& folder, const AgentSpec& agent) {
  if (agent.program.empty()) return agent.agent;
  if (agent.program.starts_with(command_prefix)) return agent.program;
  const std::string path = std::filesystem::proximate(agent.program, folder);
  return path.starts_with("../") || path.starts_with('/') ? path : "./" + path;
}

}  // namespace

std::vector<std::string> default_preset_names(const Request& request) {
  const AgentSpec& agent = request.plan.teams.front();
  std::string stem = agent.name.empty() ? agent.agent : agent.name.substr(0, agent.name.find(':'));
  if (!has_kind(request.knobs, KnobKind::agent))
    stem = request.knobs.size() == 1 ? request.knobs.front().key : "config";
  if (!is_bare_word(stem)) stem = "agent";
  std::vector<std::string> names;
  names.reserve(request.targets.size());
  for (const double target : request.targets) names.push_back(fmt::format("{}-{:g}", stem, 100 * target));
  return names;
}

RungFiles rung_files(const Knobs& knobs, const std::filesystem::path& folder, const std::string& name) {
  const std::filesystem::path plain = folder / (name + ".toml");
  if (!has_kind(knobs, KnobKind::agent)) return {.config = plain};
  if (!has_kind(knobs, KnobKind::rule) && !has_kind(knobs, KnobKind::map)) return {.preset = plain};
  return {plain, folder / (name + ".config.toml")};
}

std::string rung_comment(const Request& request, const Answer& answer, const RungFiles& files,
                         const std::string& command) {
  const ai::Estimate rate = answer.measured.estimate();
  std::string text = fmt::format("# {}\n# {} wins {} ({} to {}). The target {} was {}.\n", printable(command),
                                 printable(line_up_of(request.plan)), percent_text(rate.value),
                                 percent_text(rate.low), percent_text(rate.high), percent_text(answer.target),
                                 answer.reached ? "reached" : "NOT reached");
  if (files.preset.empty() || files.config.empty()) return text;
  return text + fmt::format("# That takes both the agent {} and --config {}.\n",
                            files.preset.filename().string(), files.config.filename().string());
}

bool says_reached(std::string_view text) { return text.find("% was reached.\n") != std::string_view::npos; }

std::string preset_text(const AgentSpec& agent, const std::filesystem::path& folder) {
  return fmt::format("agent = {}\n\n[parameters]\n{}", toml_string(agent_seen_from(folder, agent)),
                     toml_lines(agent.settings));
}

std::string config_text(const MatchSpec& match) {
  const std::string rules = toml_lines(match.plan.rules);
  return match.map_settings.empty() ? rules : rules + "\n[map]\n" + toml_lines(match.map_settings);
}

}  // namespace holmgang::lab::balancing
