#include "hosting/task_maps.hpp"
#include "hosting/tasks.hpp"
#include "lab/conformance/harness.hpp"

namespace holmgang::conformance {
namespace {

void check_tasks(Harness& harness) {
  std::vector<SharedMap> maps;  // While one is held, tasks that share it do not make it again.
  for (const std::string& name : task_names(harness.game)) {
    const MatchSpec spec = match_of(harness.registry, find_task(harness.registry, name));
    with_place(name, [&] {
      maps.push_back(test_map_for(harness.registry, spec).map);
      Match match(harness.registry, resolve(harness.registry, spec.plan), maps.back());
      step(match);
      expect_no_faults(match);
    });
  }
}

}  // namespace

std::vector<Check> task_checks() {
  return {{"tasks", "Each task loads, and starts on its first test map",
           "A file in data/tasks has a wrong name, key or value, or its map is too small for its teams.",
           check_tasks}};
}

}  // namespace holmgang::conformance
