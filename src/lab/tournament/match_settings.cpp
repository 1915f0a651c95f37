#include "lab/tournament/match_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"
#include "lab/roster/additions.hpp"

namespace holmgang::lab {
namespace {

std::vector<StatInfo> numeric_stats_of(const GameEntry& game) {
  std::vector<StatInfo> stats;
  for (const Field& field : game.stats->fields) {
    const Kind kind = field.type->kind;
    const bool is_key_column = field.name == "match_id" || field.name == "team";
    if ((kind == Kind::integer || kind == Kind::real || kind == Kind::boolean) && !is_key_column)
      stats.push_back({field.name, field.unit_name, field.description});
  }
  return stats;
}

/// A setting that was added since the others were stored has the value that its absence means.
Value stored_value(const Value& stored, const Field& field, ConstRef defaults) {
  const Value* value = stored.find(field.name);
  return value != nullptr ? *value : to_value(defaults[field]);
}

std::optional<std::string> find_differing_setting(const Value& stored, const Value& wanted, const Type& type,
                                                  std::string_view prefix) {
  const Instance defaults(type);
  for (const Field& field : type.fields) {
    const std::string old = to_json(stored_value(stored, field, defaults.ref()));
    if (const std::string value = to_json(wanted[field.name]); value != old)
      return fmt::format("with {}{}={}, not {}", prefix, field.name, old, value);
  }
  return std::nullopt;
}

/// The added rules for which a new match gets another value than their absence means, with that value.
Value changed_defaults(const GameEntry& game) {
  const Instance rules = game.rules_with({});
  Value changed = Value::Object{};
  for (const Field& field : game.rules->fields) {
    Value value = to_value(rules.ref()[field]);
    if (field.absent_as && value != *field.absent_as) changed.set(field.name, std::move(value));
  }
  return changed;
}

bool is_given(const Settings& given, const std::string& key) {
  return std::ranges::find(given, key, &Setting::key) != given.end();
}

std::string map_in_words(const TournamentRecord& record) {
  return record.map_hash.empty() ? "maps from the generator " + in_quotes(record.map)
                                 : fmt::format("the map {} (hash {})", record.map, record.map_hash);
}

std::string task_in_words(const TournamentRecord& record) {
  return record.task.empty() ? "without a task" : "with --task " + record.task;
}

std::string role_in_words(std::optional<int> role, const std::vector<std::string>& teams) {
  return role ? "with --role " + teams.at(*role) : "in both roles";
}

}  // namespace

MatchSettings match_settings_of(const Registry& registry, const Conditions& conditions) {
  const GameEntry& game = registry.game(conditions.game);
  const MatchConfig config = resolve(registry, plan_of(registry, conditions, {.teams = {{}, {}}}));
  MatchSettings settings{{.game = game.name,
                          .rules_version = game.rules_version,
                          .rules = config.rules,
                          .map = conditions.map.empty() ? game.default_map : conditions.map,
                          .symmetric = config.layout.symmetric,
                          .stats = numeric_stats_of(game),
                          .report = game.report},
                         config.layout.teams};
  TournamentRecord& record = settings.record;
  record.is_card = conditions.test_maps;
  if (conditions.task) {
    record.task = conditions.task->name;
    record.task_changes = conditions.task->changes;
  }
  if (names_a_file(registry, record.map)) {
    settings.map_file = map_for(registry, {{game.name}, record.map, conditions.map_settings});
    record.map_hash = hash_text(settings.map_file->hash());
    return settings;
  }
  const Instance parameters(registry.generator(record.map).parameters());
  const std::string what = record.map + " parameter";
  if (record.map == game.default_map) configure({parameters.ref()}, game.map_presets(config.layout), what);
  configure({parameters.ref()}, conditions.map_settings, what);
  record.map_parameters = to_value(parameters.ref());
  return settings;
}

Settings rules_kept_by(const TournamentRecord& stored, const GameEntry& game, const Settings& given) {
  if (stored.game != game.name) return {};
  const Value changed = changed_defaults(game);
  const Instance defaults(*game.rules);
  Value kept = Value::Object{};
  for (const Field& field : game.rules->fields) {
    const Value* usual = changed.find(field.name);
    if (usual == nullptr || is_given(given, field.name)) continue;
    Value value = stored_value(stored.rules, field, defaults.ref());
    if (to_json(value) != to_json(*usual)) kept.set(field.name, std::move(value));
  }
  return settings_of(kept, "the database");
}

std::optional<std::string> find_conflict(const Registry& registry, const TournamentRecord& stored,
                                         const TournamentRecord& wanted,
                                         const std::vector<std::string>& teams) {
  if (stored.game != wanted.game) return fmt::format("in the game {}, not {}", stored.game, wanted.game);
  if (stored.is_card != wanted.is_card)
    return stored.is_card ? "for a report card, not a tournament" : "for a tournament, not a report card";
  if (stored.task != wanted.task)
    return fmt::format("{}, not {}", task_in_words(stored), task_in_words(wanted));
  if (stored.rules_version != wanted.rules_version)
    return fmt::format("under version {} of the rules, not {}", stored.rules_version, wanted.rules_version);
  if (auto rule = find_differing_setting(stored.rules, wanted.rules, *registry.game(wanted.game).rules, ""))
    return rule;
  if (stored.map_hash != wanted.map_hash || (stored.map_hash.empty() && stored.map != wanted.map))
    return fmt::format("on {}, not on {}", map_in_words(stored), map_in_words(wanted));
  if (wanted.map_hash.empty()) {
    const Type& type = registry.generator(wanted.map).parameters();
    if (auto parameter = find_differing_setting(stored.map_parameters, wanted.map_parameters, type, "map."))
      return parameter;
  }
  if (stored.seed != wanted.seed) return fmt::format("with the seed {}, not {}", stored.seed, wanted.seed);
  if (stored.role != wanted.role)
    return fmt::format("{}, not {}", role_in_words(stored.role, teams), role_in_words(wanted.role, teams));
  return std::nullopt;
}

std::string default_database_name(const Registry& registry, const TournamentRecord& record,
                                  const Settings& given, std::optional<Seed> seed) {
  const GameEntry& game = registry.game(record.game);
  const Value changed = changed_defaults(game);
  Value::Object rules = without_additions(record.rules, *game.rules).object();
  std::erase_if(rules, [&](const Value::Member& rule) { return changed.find(rule.key) != nullptr; });
  for (const Value::Member& rule : changed.object()) {
    if (is_given(given, rule.key)) rules.push_back({rule.key, record.rules[rule.key]});
  }
  const Value map_parameters =
      record.map_hash.empty()
          ? without_additions(record.map_parameters, registry.generator(record.map).parameters())
          : record.map_parameters;
  Value::List parts{record.rules_version, rules, record.map_hash.empty() ? record.map : record.map_hash,
                    map_parameters, seed ? Value(*seed) : Value()};
  if (record.role) parts.emplace_back(*record.role);
  if (!record.task.empty()) parts.emplace_back(record.task);
  const std::string settings = to_json(parts);
  return fmt::format("{}-{}{}.db", record.game, record.is_card ? "card-" : "",
                     hash_text(hash_of(ref_to(settings))).substr(0, 6));
}

}  // namespace holmgang::lab
