#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/output.hpp"

namespace holmgang::cli {
namespace {

Value catalogue(const Registry& registry) {
  Value::List games;
  Value::List agents;
  Value::List generators;
  Value::List benchmarks;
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
  return Value::Object{
      {"games", games}, {"agents", agents}, {"generators", generators}, {"benchmarks", benchmarks}};
}

std::vector<std::string> catalogue_kinds() {
  const Value sections = catalogue(Registry());
  std::vector<std::string> kinds;
  for (const Value::Member& section : sections.object()) kinds.push_back(section.key);
  return kinds;
}

int list(const Invocation& invocation) {
  Value sections = catalogue(invocation.registry);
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
          "List the games, agents, generators and benchmarks",
          {{"KIND", "", "games, agents, generators or benchmarks; by default all", Count::optional,
            catalogue_kinds()},
           json_flag()},
          "list agents",
          list};
}

}  // namespace holmgang::cli
