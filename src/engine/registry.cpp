#include "holmgang/engine/registry.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

#include "holmgang/core/toml.hpp"

namespace holmgang {
namespace {

auto& find_named(auto& entries, std::string_view name, const std::string& what, auto name_of_entry) {
  const auto found = std::ranges::find(entries, name, name_of_entry);
  if (found != entries.end()) return *found;
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), name_of_entry);
  throw InputError(unknown_name(what, name, names));
}

void add_named(auto& entries, auto entry, auto name_of_entry) {
  const std::string name = std::invoke(name_of_entry, entry);
  if (std::ranges::find(entries, name, name_of_entry) != entries.end()) {
    throw std::logic_error("'" + name + "' is registered twice");
  }
  entries.push_back(std::move(entry));
}

/// "king-of-the-hill" gives "King Of The Hill".
std::string title_from(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == '-' || c == '_'; }, ' ');
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (at == 0 || name[at - 1] == ' ')
      name[at] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[at])));
  }
  return name;
}

}  // namespace

bool GameEntry::has_agent(std::string_view agent_name) const {
  return std::ranges::find(agents, agent_name, &AgentEntry::name) != agents.end();
}

const AgentEntry& GameEntry::agent(std::string_view agent_name) const {
  return find_named(agents, agent_name, name + " agent", &AgentEntry::name);
}

Instance GameEntry::rules_with(const Settings& settings) const {
  const Instance asked(*rules);
  configure({asked.ref()}, settings, "rule");
  Instance chosen(*rules);
  configure({chosen.ref()}, presets(asked.ref().data), "rule");
  configure({chosen.ref()}, settings, "rule");
  return chosen;
}

const GameEntry& Registry::game(std::string_view name) const {
  return find_named(games_, name, "game", &GameEntry::name);
}

const MapGenerator& Registry::generator(std::string_view name) const {
  return find_named(generators_, name, "generator", &MapGenerator::name);
}

const Benchmark& Registry::benchmark(std::string_view name) const {
  return find_named(benchmarks_, name, "benchmark", &Benchmark::name);
}

void Registry::add(GameEntry game) {
  if (game.title.empty()) game.title = title_from(game.name);
  if (adding_ != nullptr) game.files = adding_->files();
  add_named(games_, std::move(game), &GameEntry::name);
}

void Registry::add_package(const GamePackage& package) {
  adding_ = &package;
  package.add_to(*this);
  adding_ = nullptr;
  if (std::ranges::find(games_, package.name, &GameEntry::name) == games_.end())
    throw std::logic_error(std::string("the package '") + package.name + "' adds no game of that name");
}

void Registry::add_app(std::string_view game_name, std::unique_ptr<GameApp> (*create)(AppHost&)) {
  find_named(games_, game_name, "game", &GameEntry::name).app = create;
}

void Registry::add(std::string_view game_name, AgentEntry agent) {
  GameEntry& game = find_named(games_, game_name, "game", &GameEntry::name);
  if (game.default_opponent.empty()) game.default_opponent = agent.name;
  add_named(game.agents, std::move(agent), &AgentEntry::name);
}

void Registry::add_preset(std::string_view game_name, std::string name, std::string summary,
                          const AgentSpec& base) {
  const GameEntry& entry = game(game_name);
  const std::shared_ptr<detail::AnyAgent> model = entry.agent(base.agent).create();
  const Instance checked(*entry.seat_options);
  configure({model->parameters(), checked.ref()}, base.settings, base.agent + " parameter");
  Settings options = entry.agent(base.agent).options;
  const std::vector<Field>& known = entry.seat_options->fields;
  for (const Setting& setting : base.settings) {
    if (std::ranges::find(known, setting.key, &Field::name) != known.end()) options.push_back(setting);
  }
  add(game_name, {std::move(name), std::move(summary), [model] { return model->clone(); }, options,
                  entry.agent(base.agent).training});
}

void Registry::add_preset(std::string_view game_name, const std::string& name, std::string summary) {
  const std::string path = "data/presets/" + name + ".toml";
  const EmbeddedFile& file = find_named(game(game_name).files, path, "file", &EmbeddedFile::path);
  constexpr std::string_view table = "parameters.";
  AgentSpec base;
  for (const Setting& setting : parse_toml_settings(file.text, path)) {
    if (setting.key == "agent") {
      base.agent = setting.value;
    } else if (setting.key.starts_with(table)) {
      base.settings.push_back({setting.key.substr(table.size()), setting.value, setting.origin});
    }
  }
  add_preset(game_name, name, std::move(summary), base);
}

void Registry::add(MapGenerator generator) {
  add_named(generators_, std::move(generator), &MapGenerator::name);
}

void Registry::add_benchmark(Benchmark benchmark) {
  add_named(benchmarks_, std::move(benchmark), &Benchmark::name);
}

}  // namespace holmgang
