#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "hosting/tasks.hpp"

namespace holmgang::cli {
namespace {

/// Tasks are read only if they are wanted, so that a faulty one hides nothing else.
Value catalogue(const Registry& registry, bool with_tasks) {
  Value::List games;
  Value::List agents;
  Value::List generators;
  Value::List benchmarks;
  Value::List tasks;
  const auto entry = [](const std::string& name, const std::string& summary) {
    return Value(Value::Object{{"name", name}, {"summary", summary}});
  };
  for (const GameEntry& game : registry.games()) {
    games.push_back(entry(game.name, game.summary));
    for (const AgentEntry& agent : game.agents) {
      agents.emplace_back(
          Value::Object{{"game", game.name}, {"name", agent.name}, {"summary", agent.summary}});
    }
  }
  for (const MapGenerator& generator : registry.generators())
    generators.push_back(entry(generator.name(), generator.summary()));
  for (const Benchmark& benchmark : registry.benchmarks())
    benchmarks.push_back(entry(benchmark.name, benchmark.summary));
  if (with_tasks) {
    for (const std::string& name : task_names(registry))
      tasks.push_back(entry(name, find_task(registry, name).summary));
  }
  return Value::Object{{"games", games},
                       {"agents", agents},
                       {"generators", generators},
                       {"benchmarks", benchmarks},
                       {"tasks", tasks}};
}

std::vector<std::string> catalogue_kinds() {
  const Value sections = catalogue(Registry(), false);
  std::vector<std::string> kinds;
  for (const Value::Member& section : sections.object()) kinds.push_back(section.key);
  return kinds;
}

int list(const Invocation& invocation) {
  Value sections =
      catalogue(invocation.registry, !invocation.has("KIND") || invocation.text("KIND") == "tasks");
  if (invocation.has("KIND")) {
    const std::string kind = invocation.text("KIND");
    if (sections.find(kind) == nullptr) throw InputError(unknown_name("kind", kind, catalogue_kinds()));
    sections = Value::Object{{kind, sections[kind]}};
  }
  if (invocation.has("--json")) {
    print_json(sections);
    return 0;
  }
  for (const auto& [title, entries] : sections.object()) {
    std::vector<Row> rows;
    for (const Value& entry : entries.list()) {
      Row& row = rows.emplace_back();
      for (const Value::Member& member : entry.object()) row.push_back(member.value);
    }
    fmt::print("{}{}\n", title == sections.object().front().key ? "" : "\n", title);
    print_table(rows, "  ");
  }
  return 0;
}

}  // namespace

Command list_command() {
  return {"list",
          "List the games, agents, generators, benchmarks and tasks",
          {{"KIND", "", "games, agents, generators, benchmarks or tasks; by default all", Count::optional,
            catalogue_kinds()},
           json_flag()},
          "list agents",
          list};
}

}  // namespace holmgang::cli
