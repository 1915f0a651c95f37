#include "hosting/descriptions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "hosting/team_count.hpp"
#include "world/import/import.hpp"

namespace holmgang {
namespace {

std::string type_name(const Type& type) {
  switch (type.kind) {
    case Kind::boolean:
      return "boolean";
    case Kind::integer:
      return "integer";
    case Kind::real:
      return "number";
    case Kind::text:
      return "text";
    case Kind::enumeration:
      return "choice";
    case Kind::list:
      return "list";
    case Kind::optional:
      return type_name(*type.members.front());
    case Kind::record: {
      std::vector<std::string> names;
      names.reserve(type.fields.size());
      for (const Field& field : type.fields) names.push_back(field.name);
      return fmt::format("{{{}}}", fmt::join(names, ", "));
    }
    default:
      return "object";
  }
}

/// Parameters and the fields of actions have defaults. What the game only reports has none.
enum class Defaults : std::uint8_t { shown, hidden };

Value::List fields_of(ConstRef instance, Defaults defaults) {
  Value::List fields;
  for (const Field& field : instance.type->fields) {
    Value entry = Value::Object{{"name", field.name}, {"type", type_name(*field.type)}};
    if (field.is_required) entry.set("required", true);
    if (defaults == Defaults::shown && !field.is_required) entry.set("default", to_value(instance[field]));
    if (std::isfinite(field.limits.low)) entry.set("range", Value::List{field.limits.low, field.limits.high});
    if (field.limits.items != Limits().items) entry.set("most_items", field.limits.items);
    if (!field.type->names.empty())
      entry.set("choices", Value::List(field.type->names.begin(), field.type->names.end()));
    entry.set("unit", field.unit_name);
    entry.set("help", field.description);
    fields.push_back(std::move(entry));
  }
  return fields;
}

Value::List alternatives_of(const Type& variant, Defaults defaults) {
  Value::List alternatives;
  for (const Type* type : variant.members) {
    alternatives.emplace_back(Value::Object{{"name", type->tag},
                                            {"summary", type->summary},
                                            {"fields", fields_of(Instance(*type).ref(), defaults)}});
  }
  return alternatives;
}

/// A group's summary says where in the row it lies.
Value::List groups_of(const std::vector<FeatureGroup>& groups) {
  Value::List described;
  std::size_t start = 0;
  for (const FeatureGroup& group : groups) {
    if (group.count == 0) continue;
    Value::List features;
    for (const Feature& feature : group.features) {
      features.emplace_back(Value::Object{{"name", feature.name},
                                          {"type", "number"},
                                          {"range", Value::List{feature.low, feature.high}},
                                          {"unit", ""},
                                          {"help", feature.help}});
    }
    const std::size_t end = start + group.count * group.features.size();
    const std::string times = group.count == 1 ? "" : fmt::format(", {} times", group.count);
    described.emplace_back(Value::Object{{"name", group.name},
                                         {"summary", fmt::format("[{}:{}]{}", start, end, times)},
                                         {"count", group.count},
                                         {"fields", features}});
    start = end;
  }
  return described;
}

Value encoding_under(const Registry& registry, const MatchPlan& plan, const Settings& settings) {
  const GameEntry& game = registry.game(plan.game);
  const std::shared_ptr<const Encoder> encoder = game.encoder(resolve(registry, plan), settings);
  const Instance options(*game.encoder_options);
  configure({options.ref()}, settings, "encoder option");
  const Encoding& encoding = encoder->encoding();
  Value::List actions;
  for (const ActionPart& part : encoding.actions) {
    actions.emplace_back(Value::Object{{"name", part.name},
                                       {"summary", fmt::format("{}", fmt::join(part.choices, " "))},
                                       {"choices", Value::List(part.choices.begin(), part.choices.end())}});
  }
  return Value::Object{
      {"name", game.name},
      {"summary", fmt::format("observations of {} numbers, and masks of {} (version {})",
                              encoding.observation_size(), encoding.mask_size(), encoding.version)},
      {"version", encoding.version},
      {"options", fields_of(options.ref(), Defaults::shown)},
      {"observation", groups_of(encoding.observation)},
      {"actions", actions},
      {"state", groups_of(encoding.state)}};
}

}  // namespace

Value describe_encoding(const Registry& registry, const GameEntry& game) {
  return encoding_under(registry,
                        {game.name, std::vector<AgentSpec>(fewest_teams(game, game.rules_with({})))}, {});
}

Value describe_encoding(const Registry& registry, const Task& task) {
  const Value options = resolved(registry, task)["encoder"];
  Value described = encoding_under(registry, match_of(registry, task).plan,
                                   options.is_null() ? Settings{} : settings_of(options, ""));
  described.set("name", task.name);
  return described;
}

Value describe_task(const Registry& registry, const Task& task) {
  Value described = resolved(registry, task);
  described.set("summary", task.summary);
  described.set("opponents", to_value(ref_to(task.opponents)));
  described.set("training", task.training);
  return described;
}

Value describe_game(const GameEntry& game, const Settings& rules) {
  Value::List agents;
  for (const AgentEntry& agent : game.agents)
    agents.emplace_back(Value::Object{{"name", agent.name}, {"summary", agent.summary}});
  return Value::Object{{"name", game.name},
                       {"summary", game.summary},
                       {"rules_version", game.rules_version},
                       {"default_map", game.default_map},
                       {"agents", agents},
                       {"rules", fields_of(game.rules_with(rules).ref(), Defaults::shown)},
                       {"seat_options", fields_of(Instance(*game.seat_options).ref(), Defaults::shown)},
                       {"actions", alternatives_of(*game.action, Defaults::shown)},
                       {"queries", alternatives_of(*game.query, Defaults::shown)},
                       {"events", alternatives_of(*game.event, Defaults::hidden)},
                       {"stats", fields_of(Instance(*game.stats).ref(), Defaults::hidden)}};
}

Value describe_agent(const AgentEntry& agent) {
  return Value::Object{{"name", agent.name},
                       {"summary", agent.summary},
                       {"parameters", fields_of(agent.create()->parameters(), Defaults::shown)}};
}

Value describe_generator(const MapGenerator& generator) {
  Value::List parameters = fields_of(Instance(generator.parameters()).ref(), Defaults::shown);
  for (std::size_t i = 0; i < parameters.size(); ++i)
    parameters[i].set("stage", name_of(generator.stage_of(i)));
  return Value::Object{{"name", generator.name()},
                       {"summary", generator.summary()},
                       {"endless", generator.is_endless()},
                       {"parameters", parameters}};
}

Value describe_import_parameters() {
  Value::List parameters = fields_of(ref_to(ImportParameters{}), Defaults::shown);
  const std::size_t first_of_format = parameters.size() - type_of<HeightmapFormat>().fields.size();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Stage stage = i < type_of<ImportScale>().fields.size() ? Stage::surface : Stage::objects;
    parameters[i].set("stage", i < first_of_format ? name_of(stage) : "format");
  }
  return parameters;
}

Value describe_map(const Map& map) {
  const Vec2 size = map.terrain().size();
  const auto [low, high] = std::ranges::minmax(map.terrain().heights);
  Value::Object parameters = map.origin().parameters.object();
  std::erase_if(parameters, [](const Value::Member& member) { return member.key == import_source_key; });
  Value described =
      Value::Object{{"size", Value::List{size.x, size.y}}, {"height", Value::List{low, high}},
                    {"objects", map.objects().size()},     {"walkable_share", map.walkable_share()},
                    {"hash", hash_text(map.hash())},       {"generator", map.origin().generator},
                    {"seed", map.origin().seed},           {"parameters", parameters}};
  if (const Value* source = map.origin().parameters.find(import_source_key)) described.set("source", *source);
  return described;
}

}  // namespace holmgang
