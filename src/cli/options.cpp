#include "cli/options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "lab/store/results_reader.hpp"

namespace holmgang::cli {
namespace {

bool has_field(const Type& type, const std::string& name) {
  return std::ranges::find(type.fields, name, &Field::name) != type.fields.end();
}

/// Empty if none takes it, as a parameter or a seat option.
std::string agent_taking(const GameEntry& game, const std::string& key) {
  for (const AgentEntry& agent : game.agents) {
    if (has_field(*game.seat_options, key) || has_field(*agent.create()->parameters().type, key))
      return agent.name;
  }
  return "";
}

}  // namespace

Argument json_flag() { return {"--json", "", "Print one JSON document instead of tables"}; }
Argument seed_flag() { return {"--seed", "N", "From 0 to 2^53-1; by default a large random one"}; }
Argument set_flag(const std::string& help) {
  return {"--set", "KEY=VALUE", help + " (repeatable)", Count::any};
}
Argument config_flag() { return {"--config", "FILE.toml", "The same settings from a file"}; }
Argument logs_flag() { return {"--logs", "DIR", "Save what each agent prints, as seat-N.log"}; }
Argument match_flag() {
  return {"--match", "ID", "Which match of the database; `holmgang results` lists them"};
}
Argument map_flag() { return {"--map", "FILE|GENERATOR", "By default the game's own generator"}; }
Argument output_flag(const std::string& help) { return {"-o,--output", "FILE", help, Count::one}; }

std::uint64_t whole_number(const std::string& flag, std::string_view text, std::uint64_t low,
                           std::uint64_t high) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < low || number > high) {
    throw InputError(
        fmt::format("{}: expected a whole number from {} to {}, not {}", flag, low, high, in_quotes(text)));
  }
  return number;
}

int number_from(const Invocation& invocation, const std::string& flag, int low, int high, int fallback) {
  if (!invocation.has(flag)) return fallback;
  return static_cast<int>(whole_number(flag, invocation.text(flag), low, high));
}

Seed seed_from(const Invocation& invocation) {
  if (invocation.has("--seed")) return whole_number("--seed", invocation.text("--seed"), 0, max_seed);
  return unguessable_seed();
}

SeatSpec parse_seat(const GameEntry& game, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw InputError("--seat: expected N=AGENT, not " + in_quotes(text));
  return {static_cast<Seat>(whole_number("--seat", text.substr(0, equals), 0, limits::players - 1)),
          parse_agent(game, text.substr(equals + 1))};
}

void refuse_database_without_match(const std::string& file) {
  if (lab::is_database_file(file))
    throw InputError(
        fmt::format("{0}: say which match with --match ID; `holmgang results {0}` lists them", file));
}

std::int64_t match_id_from(const Invocation& invocation) {
  return static_cast<std::int64_t>(whole_number("--match", invocation.text("--match"), 0, max_seed));
}

Settings settings_from(const Invocation& invocation) {
  Settings settings =
      invocation.has("--config") ? read_toml_settings(invocation.text("--config")) : Settings{};
  for (const std::string& pair : invocation.all("--set")) settings.push_back(parse_setting(pair, "--set"));
  return settings;
}

void apply_match_options(const Invocation& invocation, MatchSpec& spec) {
  spec.map = invocation.text("--map");
  const GameEntry& game = invocation.registry.game(spec.plan.game);
  for (Setting& setting : settings_from(invocation)) {
    const auto takes_it = [&](const MapGenerator& generator) {
      return has_field(generator.parameters(), setting.key);
    };
    if (setting.key.starts_with(map_prefix)) {
      setting.key.erase(0, map_prefix.size());
      spec.map_settings.push_back(std::move(setting));
    } else if (!has_field(*game.rules, setting.key) &&
               std::ranges::any_of(invocation.registry.generators(), takes_it)) {
      throw InputError(setting.origin + ": " +
                       unknown_name("rule", setting.key, std::vector{"map." + setting.key}));
    } else if (const std::string agent = agent_taking(game, setting.key);
               !agent.empty() && !has_field(*game.rules, setting.key)) {
      throw InputError(fmt::format("{}: {} is not a rule; write it after an agent, as in {}:{}={}",
                                   setting.origin, in_quotes(setting.key), agent, setting.key,
                                   setting.value));
    } else {
      spec.plan.rules.push_back(std::move(setting));
    }
  }
}

std::string output_format(const Invocation& invocation, const std::vector<std::string>& known) {
  const std::string path = invocation.text("--output");
  std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (std::ranges::find(known, extension) == known.end()) {
    throw InputError(fmt::format("-o: {} must end in {}", in_quotes(path), fmt::join(known, " or ")));
  }
  return extension;
}

}  // namespace holmgang::cli
