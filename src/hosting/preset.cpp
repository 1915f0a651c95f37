#include "hosting/preset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/toml_document.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/plain_agent.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

std::optional<Setting> take_preset_key(Settings& settings, std::string_view key) {
  const auto found = std::ranges::find(settings, key, &Setting::key);
  if (found == settings.end()) return std::nullopt;
  Setting taken = std::move(*found);
  settings.erase(found);
  return taken;
}

Settings preset_parameters(Settings settings) {
  constexpr std::string_view table = "parameters.";
  for (Setting& setting : settings) {
    if (setting.key.starts_with(table)) setting.key.erase(0, table.size());
  }
  return settings;
}

int member_count(const Setting& count) {
  const double number = parse_number(count.value).value_or(0);
  if (number >= 1 && number <= limits::players && number == std::floor(number))
    return static_cast<int>(number);
  throw InputError(fmt::format("{}: count: expected a whole number from 1 to {}, not {}", count.origin,
                               limits::players, in_quotes(count.value)));
}

class PresetReader {
 public:
  /// `outer` has the real paths of the presets that led to this one.
  PresetReader(const GameEntry& game, fs::path path, std::vector<fs::path> outer)
      : game_(game), path_(std::move(path)), chain_(std::move(outer)) {
    chain_.push_back(real_path(path_));
  }

  AgentSpec read() const {
    const std::string text = read_text_file(path_, limits::configuration_bytes), file = path_.string();
    Settings settings = parse_toml_settings(text, file);
    const std::vector<Settings> players = parse_toml_tables(text, file, "players");
    const std::optional<Setting> name = take_preset_key(settings, "name");
    const std::optional<Setting> agent = take_preset_key(settings, "agent");
    AgentSpec spec;
    if (agent && !agent->value.empty()) {
      // Otherwise `players` is a parameter like any other.
      if (!players.empty() && std::ranges::count(players.front(), "agent", &Setting::key) > 0)
        throw InputError(agent->origin + ": a preset has either an agent or [[players]], not both");
      spec = agent_with(*agent, preset_parameters(settings));
    } else if (!players.empty()) {
      take_preset_key(settings, "players");
      spec.members = members_from(players, preset_parameters(settings));
    } else {
      throw InputError(file + R"(: a preset needs a line such as agent = "basic", or [[players]] tables)");
    }
    spec.name = name ? name->value : path_.stem().string();
    return spec;
  }

 private:
  /// A member's own parameters win over the team's.
  std::vector<TeamMember> members_from(const std::vector<Settings>& players, const Settings& shared) const {
    if (std::ssize(players) > limits::players) {
      throw InputError(fmt::format("{}: a team may have {} [[players]], not {}", path_.string(),
                                   limits::players, players.size()));
    }
    std::vector<TeamMember> members;
    members.reserve(players.size());
    for (Settings own : players) {
      const std::optional<Setting> agent = take_preset_key(own, "agent"), name = take_preset_key(own, "name"),
                                   count = take_preset_key(own, "count");
      if (!agent || agent->value.empty()) {
        throw InputError(fmt::format(R"({}: [[players]] number {} needs a line such as agent = "basic")",
                                     path_.string(), members.size() + 1));
      }
      own.insert(own.begin(), shared.begin(), shared.end());
      AgentSpec member = agent_with(*agent, preset_parameters(std::move(own)));
      if (!member.members.empty()) {
        throw InputError(fmt::format("{}: {} is a mixed team, so it cannot be a member of another",
                                     agent->origin, agent->value));
      }
      member.name = normalised(name ? name->value : member.name);
      if (!member.name.empty())
        with_place(name.value_or(*agent).origin, [&] { check_visible_name(member.name); });
      members.push_back({std::move(member), count ? member_count(*count) : 0});
    }
    return members;
  }

  AgentSpec agent_with(const Setting& agent, const Settings& parameters) const {
    const fs::path folder = path_.parent_path();
    AgentSpec spec = with_place(agent.origin, [&] {
      return names_a_preset(agent.value) ? inner_preset(folder / agent.value)
                                         : plain_agent(game_, agent.value, folder);
    });
    // All that an inner preset says counts as said here, so that it widens no sandbox.
    for (AgentSpec& member : members_of(spec)) {
      member.origin = member.origin.empty() ? agent.origin : agent.origin + ": " + member.origin;
      if (member.program.empty()) continue;
      member.preset = path_;
      for (Setting& setting : member.settings) setting.origin = agent.origin + ": " + setting.origin;
    }
    add_settings(game_, spec, parameters, folder);
    return spec;
  }

  /// It is read before any sandbox is known, so it must lie where a sandbox would allow.
  AgentSpec inner_preset(const fs::path& inner) const {
    constexpr std::size_t longest_chain = 8;
    const fs::path real = real_path(inner);
    if (std::ranges::count(chain_, real) > 0)
      throw InputError(fmt::format("the presets name each other in a circle, back to {}", inner.string()));
    if (chain_.size() == longest_chain)
      throw InputError(fmt::format("presets may name each other {} deep at most", longest_chain));
    if (!is_within(real, real_path(whole_path(path_).parent_path()))) {
      throw InputError(inner.string() +
                       ": a preset may name other presets only in its own folder, or below; copy it there");
    }
    return PresetReader(game_, inner, chain_).read();
  }

  const GameEntry& game_;
  fs::path path_;
  std::vector<fs::path> chain_;
};

}  // namespace

bool names_a_preset(std::string_view word) {
  return lower_case(word).ends_with(".toml") && !word.starts_with(command_prefix) &&
         fs::path(word).filename() != manifest_name;
}

AgentSpec read_preset(const GameEntry& game, const fs::path& path) {
  return PresetReader(game, path, {}).read();
}

}  // namespace holmgang
