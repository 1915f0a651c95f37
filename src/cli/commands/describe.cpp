#include <fmt/ranges.h>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "hosting/descriptions.hpp"
#include "hosting/protocol/messages.hpp"

namespace holmgang::cli {
namespace {

Value description_of(const Registry& registry, const std::string& name, const Settings& rules) {
  if (!rules.empty()) return describe_game(registry.game(name), rules);
  if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
    Value agent = describe_agent(registry.game(name.substr(0, slash)).agent(name.substr(slash + 1)));
    agent.set("name", name);
    return agent;
  }
  std::vector<std::string> names;
  for (const GameEntry& game : registry.games()) {
    if (game.name == name) return describe_game(game);
    names.push_back(game.name);
    for (const AgentEntry& agent : game.agents) {
      names.push_back(game.name + "/" + agent.name);
      if (agent.name == name) throw InputError(unknown_name("name", name, std::vector{names.back()}));
    }
  }
  for (const MapGenerator& generator : registry.generators()) {
    if (generator.name() == name) return describe_generator(generator);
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
  if (invocation.has("--set") && (invocation.has("--schema") || invocation.has("--encoding")))
    throw InputError("--set shows a game's rules, so it does not go with --schema or --encoding");
  if (invocation.has("--schema")) {
    print_json(protocol::schema_for(invocation.registry.game(invocation.text("NAME"))));
    return 0;
  }
  const Registry& registry = invocation.registry;
  const std::string name = invocation.text("NAME");
  Settings rules;
  for (const std::string& pair : invocation.all("--set")) rules.push_back(parse_setting(pair, "--set"));
  const Value description = invocation.has("--encoding") ? describe_encoding(registry, registry.game(name))
                                                         : description_of(registry, name, rules);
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
           {"--encoding", "", "For a game: show the numbers and choices that a learner meets"},
           set_flag("For a game: show its rules' defaults once this rule is set"),
           json_flag()},
          "describe paintbol/heuristic",
          describe};
}

}  // namespace holmgang::cli
