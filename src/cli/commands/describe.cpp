#include <fmt/format.h>

#include <cmath>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "hosting/protocol/messages.hpp"

namespace holmgang::cli {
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

Value::List fields_of(const Instance& instance, Defaults defaults) {
  Value::List fields;
  for (const Field& field : instance.ref().type->fields) {
    Value entry = Value::Object{{"name", field.name}, {"type", type_name(*field.type)}};
    if (field.is_required) entry.set("required", true);
    if (defaults == Defaults::shown && !field.is_required)
      entry.set("default", to_value(instance.ref()[field]));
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
    alternatives.emplace_back(Value::Object{
        {"name", type->tag}, {"summary", type->summary}, {"fields", fields_of(Instance(*type), defaults)}});
  }
  return alternatives;
}

Value game_description(const GameEntry& game) {
  Value::List agents;
  for (const AgentEntry& agent : game.agents)
    agents.emplace_back(Value::Object{{"name", agent.name}, {"summary", agent.summary}});
  return Value::Object{{"name", game.name},
                       {"summary", game.summary},
                       {"rules_version", game.rules_version},
                       {"default_map", game.default_map},
                       {"agents", agents},
                       {"rules", fields_of(game.rules_with({}), Defaults::shown)},
                       {"seat_options", fields_of(Instance(*game.seat_options), Defaults::shown)},
                       {"actions", alternatives_of(*game.action, Defaults::shown)},
                       {"queries", alternatives_of(*game.query, Defaults::shown)},
                       {"events", alternatives_of(*game.event, Defaults::hidden)},
                       {"stats", fields_of(Instance(*game.stats), Defaults::hidden)}};
}

Value with_parameters(const std::string& name, const std::string& summary, const Type& parameters) {
  return Value::Object{
      {"name", name}, {"summary", summary}, {"parameters", fields_of(Instance(parameters), Defaults::shown)}};
}

Value description_of(const Registry& registry, const std::string& name) {
  if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
    const AgentEntry& agent = registry.game(name.substr(0, slash)).agent(name.substr(slash + 1));
    return with_parameters(name, agent.summary, *agent.create()->parameters().type);
  }
  std::vector<std::string> names;
  for (const GameEntry& game : registry.games()) {
    if (game.name == name) return game_description(game);
    names.push_back(game.name);
    for (const AgentEntry& agent : game.agents) {
      names.push_back(game.name + "/" + agent.name);
      if (agent.name == name) throw InputError(unknown_name("name", name, std::vector{names.back()}));
    }
  }
  for (const MapGenerator& generator : registry.generators()) {
    if (generator.name() == name) return with_parameters(name, generator.summary(), generator.parameters());
    names.push_back(generator.name());
  }
  throw InputError(unknown_name("name", name, names));
}

std::string allowed_values(const Value& field) {
  std::string text = field["type"].text();
  if (const Value* most = field.find("most_items")) return fmt::format("list of up to {}", display(*most));
  if (const Value* choices = field.find("choices")) {
    std::vector<std::string> names;
    for (const Value& choice : choices->list()) names.push_back(choice.text());
    return fmt::format("{}", fmt::join(names, "|"));
  }
  if (const Value* range = field.find("range"); range != nullptr && !text.starts_with('{')) {
    text = display(range->list()[0]) + ".." + display(range->list()[1]);
  }
  return text + " " + field["unit"].text();
}

Row field_row(const Value& field, const std::string& indent) {
  const Value* fallback = field.find("default");
  const bool is_short = fallback != nullptr && !fallback->is_null() && width_of(display(*fallback)) <= 30;
  const std::string setting = is_short ? "=" + display(*fallback) : "";
  return {indent + field["name"].text() + setting, allowed_values(field), field["help"]};
}

void print_section(const std::string& title, const Value::List& entries) {
  if (entries.empty()) return;
  fmt::print("\n{}\n", title);
  std::vector<Row> rows;
  for (const Value& entry : entries) {
    if (entry.find("summary") == nullptr) {
      rows.push_back(field_row(entry, ""));
      continue;
    }
    rows.push_back({entry["name"], "", entry["summary"]});
    if (const Value* fields = entry.find("fields")) {
      for (const Value& field : fields->list()) rows.push_back(field_row(field, "  "));
    }
  }
  print_table(rows, "  ");
}

int describe(const Invocation& invocation) {
  if (invocation.has("--schema")) {
    print_json(protocol::schema_for(invocation.registry.game(invocation.text("NAME"))));
    return 0;
  }
  const Value description = description_of(invocation.registry, invocation.text("NAME"));
  if (invocation.has("--json")) {
    print_json(description);
    return 0;
  }
  fmt::print("{}: {}\n", display(description["name"]), display(description["summary"]));
  for (const auto& [title, content] : description.object()) {
    if (const auto* entries = content.get<Value::List>()) print_section(title, *entries);
  }
  return 0;
}

}  // namespace

Command describe_command() {
  return {"describe",
          "Show the rules of a game, or the parameters of an agent or generator",
          {{"NAME", "", "GAME, GAME/AGENT or GENERATOR", Count::one},
           {"--schema", "", "For a game: print the JSON Schema of its agent protocol"},
           json_flag()},
          "describe paintbol/heuristic",
          describe};
}

}  // namespace holmgang::cli
