#include <fmt/core.h>

#include <cmath>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/world/rays.hpp"
#include "hosting/benchmark.hpp"

namespace holmgang::cli {
namespace {

constexpr int default_matches = 10;

int bench(const Invocation& invocation) {
  const Registry& registry = invocation.registry;
  std::vector<Benchmark> cases;
  for (const std::string& name : invocation.all("CASE")) cases.push_back(registry.benchmark(name));
  if (cases.empty()) cases = registry.benchmarks();
  const int matches = number_from(invocation, "--matches", 1, 1'000'000, default_matches);

  std::vector<BenchmarkResult> results;
  std::vector<Row> rows{{"case", "x real time", "agent-steps/s", "ms per map", "hash"}};
  for (const Benchmark& benchmark : cases) {
    MatchSpec spec{benchmark.plan};
    spec.plan.seed = invocation.has("--seed") ? seed_from(invocation) : 1;
    apply_match_options(invocation, spec);
    BenchmarkResult& result = results.emplace_back(measure(registry, spec, benchmark.sensors, matches));
    result.name = benchmark.name;
    rows.push_back({result.name, std::round(result.real_time_factor),
                    std::round(result.agent_steps_per_second), std::round(1000 * result.map_seconds),
                    result.hash});
  }
  if (invocation.has("--json")) {
    print_json(Value::Object{{"cases", to_value(ref_to(results))}, {"instructions", instruction_set_name()}});
  } else {
    print_table(rows);
    fmt::print("\nOne core, {} rays, matches per case: {}. Making and preparing maps is timed apart.\n",
               instruction_set_name(), matches);
  }
  return 0;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Measure the engine's speed",
          {{"CASE", "", "See `holmgang list benchmarks`; by default all", Count::any},
           {"--matches", "N", "Matches in each case, each on its own map; by default 10"},
           {"--seed", "N", "Of the first match; by default 1, so that hashes can be compared"},
           map_flag(),
           set_flag("Set a rule, or with map.KEY a parameter of the map"),
           config_flag(),
           json_flag()},
          "bench paintbol",
          bench};
}

}  // namespace holmgang::cli
