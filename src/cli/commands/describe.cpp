#include <fmt/ranges.h>

#include <algorithm>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/task_options.hpp"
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

void print_description(const Value& description) {
  fmt::print("{}: {}\n", display(description["name"]), display(description["summary"]));
  for (const auto& [title, content] : description.object()) {
    if (const auto* entries = content.get<Value::List>()) print_section(title, *entries);
  }
}

void print_task(const Value& task) {
  fmt::print("{}: {}\n\nteams\n", display(task["name"]), display(task["summary"]));
  std::vector<Row> teams;
  teams.reserve(task["teams"].list().size());
  for (const Value& team : task["teams"].list()) {
    teams.push_back({team["name"], counted(static_cast<int>(team["seats"].number()), "seat"),
                     teams.empty() ? Value("learns") : task["opponents"].list().at(teams.size() - 1)});
  }
  print_table(teams, "  ");
  fmt::print("\nmaps\n  {} for training and {} for testing, from the generator {}\n",
             task["train_maps"].list().size(), task["test_maps"].list().size(), display(task["generator"]));
  for (const char* title : {"rules", "map", "encoder", "training"}) {
    const auto* settings = task[title].get<Value::Object>();
    if (settings == nullptr || settings->empty()) continue;
    fmt::print("\n{}\n", title);
    for (const auto& [key, value] : *settings) fmt::print("  {}={}\n", display(key), display(value));
  }
}

/// As `--task` names it, or as NAME does where that is GAME/TASK.
std::optional<Task> task_to_describe(const Invocation& invocation) {
  const Registry& registry = invocation.registry;
  const std::string name = invocation.text("NAME");
  if (invocation.has("--task")) return find_task(registry, name, invocation.text("--task"));
  const std::size_t slash = name.find('/');
  if (slash == std::string::npos || registry.game(name.substr(0, slash)).has_agent(name.substr(slash + 1)))
    return std::nullopt;
  const auto is_meant = [&](const std::string& task) {
    return task == name || task.starts_with(name + "-v");
  };
  if (std::ranges::none_of(task_names(registry), is_meant)) return std::nullopt;
  return find_task(registry, name);
}

void show_task(const Invocation& invocation, const Task& task) {
  if (invocation.has("--set") || invocation.has("--schema"))
    throw InputError("--set and --schema are for a game, not for a task");
  const bool of_encoding = invocation.has("--encoding");
  const Value description =
      of_encoding ? describe_encoding(invocation.registry, task) : describe_task(invocation.registry, task);
  if (invocation.has("--json")) return print_json(description);
  of_encoding ? print_description(description) : print_task(description);
}

int describe(const Invocation& invocation) {
  if (const std::optional<Task> task = task_to_describe(invocation)) {
    show_task(invocation, *task);
    return 0;
  }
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
  invocation.has("--json") ? print_json(description) : print_description(description);
  return 0;
}

}  // namespace

Command describe_command() {
  return {"describe",
          "Show the rules of a game or task, or the parameters of an agent or generator",
          {{"NAME", "", "GAME, GAME/AGENT, GAME/TASK or GENERATOR", Count::one},
           task_flag("For a game: show all that this task fixes"),
           {"--schema", "", "For a game: print the JSON Schema of its agent protocol"},
           {"--encoding", "", "For a game or task: show the numbers and choices that a learner meets"},
           set_flag("For a game: show its rules' defaults once this rule is set"),
           json_flag()},
          "describe paintbol/heuristic",
          describe};
}

}  // namespace holmgang::cli
