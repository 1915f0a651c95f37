#include "hosting/tasks.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/toml_document.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/task_maps.hpp"

namespace holmgang {
namespace {

constexpr std::string_view task_folder = "data/tasks/", task_extension = ".toml";

/// Empty unless the name ends in -vN.
std::string_view without_version(std::string_view name) {
  const std::size_t mark = name.rfind("-v");
  if (mark == std::string_view::npos) return {};
  const std::string_view number = name.substr(mark + 2);
  const bool is_version = !number.empty() && number.front() != '0' &&
                          number.find_first_not_of("0123456789") == std::string_view::npos;
  return is_version ? name.substr(0, mark) : std::string_view();
}

[[noreturn]] void refuse_task_name(const std::string& name, const std::vector<std::string>& names) {
  const std::string_view stem = without_version(name).empty() ? name : without_version(name);
  std::vector<std::string> versions = names;
  std::erase_if(versions, [&](const std::string& other) { return without_version(other) != stem; });
  if (versions.empty()) throw InputError(unknown_name("task", name, names));
  throw InputError(fmt::format("the task {} {}; its versions are: {}", in_quotes(stem),
                               stem == name ? "needs a version" : "has no such version",
                               fmt::join(versions, ", ")));
}

void read_task_entry(Task& task, const std::string& key, const Value& value) {
  if (key == "summary") {
    task.summary = value.text();
  } else if (key == "opponents") {
    for (const Value& opponent : value.list()) task.opponents.push_back(opponent.text());
  } else if (value.get<Value::Object>() == nullptr) {
    throw InputError("expected a table");
  } else {
    (key == "rules"     ? task.rules
     : key == "map"     ? task.map
     : key == "encoder" ? task.encoder
                        : task.training) = value;
  }
}

void read_task(Task& task, const Value& document) {
  const std::vector<std::string> keys{"summary", "opponents", "rules", "map", "encoder", "training"};
  for (const Value::Member& entry : document.object()) {
    if (std::ranges::find(keys, entry.key) == keys.end())
      throw InputError(unknown_name("key", entry.key, keys));
    with_place(entry.key, [&] { read_task_entry(task, entry.key, entry.value); });
  }
  for (const char* needed : {"summary", "opponents"}) {
    if (document.find(needed) == nullptr) throw InputError(in_quotes(needed) + " is missing");
  }
}

Task load_task(const Registry& registry, const GameEntry& game, const std::string& name) {
  const std::string own_name = name.substr(game.name.size() + 1);
  const std::string path = fmt::format("{}{}{}", task_folder, own_name, task_extension);
  const std::string place = game.name + "/" + path;
  if (without_version(own_name).empty() ||
      own_name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    throw InputError(place +
                     ": a task's name is lower-case words and a version, joined by hyphens, such as duel-v1");
  }
  const Value document =
      parse_toml_document(std::ranges::find(game.files, path, &EmbeddedFile::path)->text, place);
  Task task{name, game.name};
  with_place(place, [&] {
    read_task(task, document);
    resolved(registry, task);
  });
  return task;
}

Value map_parameters_of(const Registry& registry, const MatchSpec& spec, const Layout& layout) {
  const GameEntry& game = registry.game(spec.plan.game);
  const Instance parameters(registry.generator(game.default_map).parameters());
  for (const Settings& settings : {game.map_presets(layout), spec.map_settings})
    configure({parameters.ref()}, settings, game.default_map + " parameter");
  return to_value(parameters.ref());
}

Value seeds_of_pool(TaskPool pool) {
  Value::List seeds;
  seeds.reserve(size_of(pool));
  for (int index = 0; index < size_of(pool); ++index) seeds.emplace_back(task_map_seed(pool, index));
  return seeds;
}

}  // namespace

void Task::fields(Fields& f) {
  f("name", name);
  f("game", game);
  f("summary", summary);
  f("opponents", opponents);
  f("rules", rules);
  f("map", map);
  f("encoder", encoder);
  f("training", training);
}

std::vector<std::string> task_names(const GameEntry& game) {
  std::vector<std::string> names;
  for (const auto& [path, text] : files_below(game.files, task_folder)) {
    if (path.ends_with(task_extension))
      names.push_back(fmt::format("{}/{}", game.name, path.substr(0, path.size() - task_extension.size())));
  }
  return names;
}

std::vector<std::string> task_names(const Registry& registry) {
  std::vector<std::string> names;
  for (const GameEntry& game : registry.games())
    std::ranges::move(task_names(game), std::back_inserter(names));
  return names;
}

Task find_task(const Registry& registry, const std::string& game, const std::string& name) {
  const GameEntry& entry = registry.game(game);
  const bool has_game = name.find('/') != std::string::npos;
  const std::string whole = has_game ? name : game + "/" + name;
  std::vector<std::string> names = task_names(entry);
  if (std::ranges::find(names, whole) != names.end()) return load_task(registry, entry, whole);
  for (const std::string& other : task_names(registry)) {
    if (other == name || other.ends_with("/" + name))
      throw InputError(fmt::format("{} is not a task of {}", in_quotes(other), game));
  }
  // With the game in front of both, any name would seem near.
  if (!whole.starts_with(game + "/")) refuse_task_name(name, names);
  for (std::string& own : names) own.erase(0, game.size() + 1);
  refuse_task_name(whole.substr(game.size() + 1), names);
}

Task find_task(const Registry& registry, const std::string& name) {
  const std::size_t slash = name.find('/');
  if (slash != std::string::npos) return find_task(registry, name.substr(0, slash), name);
  const std::vector<std::string> names = task_names(registry);
  std::vector<std::string> meant = names;
  std::erase_if(meant, [&](const std::string& whole) { return !whole.ends_with("/" + name); });
  if (meant.empty()) refuse_task_name(name, names);
  throw InputError(
      fmt::format("a task's name starts with its game; did you mean '{}'?", fmt::join(meant, "' or '")));
}

MatchSpec match_of(const Registry& registry, const Task& task) {
  const GameEntry& game = registry.game(task.game);
  MatchSpec spec{.plan = {.game = task.game, .teams = {{}}, .rules = settings_of(task.rules, "[rules]")},
                 .map_settings = settings_of(task.map, "[map]")};
  spec.plan.teams.reserve(task.opponents.size() + 1);
  for (const std::string& opponent : task.opponents) {
    spec.plan.teams.push_back(with_place("opponents", [&] {
      game.agent(opponent.substr(0, opponent.find(':')));  // A file could change, or be missing.
      return parse_agent(game, opponent);
    }));
  }
  return spec;
}

MatchSpec under_task(const Registry& registry, const Task& task, MatchSpec spec) {
  const MatchSpec own = match_of(registry, task);
  if (!spec.map.empty())
    throw InputError(fmt::format("the task {} has maps of its own, so no other map goes with it", task.name));
  std::vector<AgentSpec>& teams = spec.plan.teams;
  if (teams.size() > own.plan.teams.size()) {
    throw InputError(
        fmt::format("the task {} has {} teams, not {}", task.name, own.plan.teams.size(), teams.size()));
  }
  teams.insert(teams.end(), own.plan.teams.begin() + std::ssize(teams), own.plan.teams.end());
  spec.plan.game = task.game;
  spec.plan.rules.insert(spec.plan.rules.begin(), own.plan.rules.begin(), own.plan.rules.end());
  spec.map_settings.insert(spec.map_settings.begin(), own.map_settings.begin(), own.map_settings.end());
  return spec;
}

std::vector<std::string> changes_to(const Registry& registry, const Task& task, const MatchSpec& spec) {
  std::vector<std::string> changes;
  const auto compare = [&](const Value& own, const Value& asked, std::string_view prefix) {
    for (const auto& [key, value] : own.object()) {
      if (asked[key] != value)
        changes.push_back(fmt::format("{}{}={}, not {}", prefix, key, to_json(asked[key]), to_json(value)));
    }
  };
  const MatchSpec own = match_of(registry, task);
  const MatchConfig own_config = resolve(registry, own.plan), config = resolve(registry, spec.plan);
  compare(own_config.rules, config.rules, "");
  compare(map_parameters_of(registry, own, own_config.layout),
          map_parameters_of(registry, spec, config.layout), "map.");
  return changes;
}

Value resolved(const Registry& registry, const Task& task) {
  const GameEntry& game = registry.game(task.game);
  const MatchSpec spec = match_of(registry, task);
  const MatchConfig config = resolve(registry, spec.plan);
  Value::List teams;
  teams.reserve(config.layout.teams.size());
  const std::vector<int>& team_of_seat = config.layout.team_of_seat;
  for (int team = 0; team < std::ssize(config.layout.teams); ++team) {
    const SeatConfig& seat = config.seats.at(std::ranges::find(team_of_seat, team) - team_of_seat.begin());
    teams.emplace_back(Value::Object{{"name", config.layout.teams[team]},
                                     {"seats", std::ranges::count(team_of_seat, team)},
                                     {"agent", team == 0 ? Value() : Value(seat.agent)},
                                     {"parameters", seat.parameters},
                                     {"options", seat.options}});
  }
  Value encoder;
  Value encoding_version;
  if (game.encoder_options != nullptr || !task.encoder.object().empty()) {
    const Encoding encoding = game.encoder(config, settings_of(task.encoder, "[encoder]"))->encoding();
    encoder = encoding.options;
    encoding_version = encoding.version;
  }
  return Value::Object{{"name", task.name},
                       {"game", task.game},
                       {"rules_version", game.rules_version},
                       {"rules", config.rules},
                       {"teams", teams},
                       {"encoding_version", encoding_version},
                       {"encoder", encoder},
                       {"generator", game.default_map},
                       {"map", map_parameters_of(registry, spec, config.layout)},
                       {"train_maps", seeds_of_pool(TaskPool::train)},
                       {"test_maps", seeds_of_pool(TaskPool::test)}};
}

}  // namespace holmgang
