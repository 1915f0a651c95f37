#pragma once

#include <optional>
#include <string_view>

#include "holmgang/hosting.hpp"

// The maps of tasks. Their seeds are the same for every task, so what trains on one task has met no test map
// of any. Nothing here may change: released tasks and stored tournaments depend on it.
namespace holmgang {

enum class TaskPool : std::uint8_t { train, test };

constexpr int size_of(TaskPool pool) { return pool == TaskPool::train ? 64 : 100; }

/// The one that a MapPool of this name holds: "task train" or "task test".
std::optional<TaskPool> task_pool_named(std::string_view name);

/// The generator's seed for a map, once the game has refused `refusals` others in its place. No two sets of
/// arguments share one, for an index below a million and fewer than a thousand refusals.
Seed task_map_seed(TaskPool pool, int index, int refusals = 0);

/// A match of a task is played on the test map that its seed picks.
int test_map_index(Seed match_seed);
/// A seed near `seed` that picks this test map. Indices beyond the last go round again.
Seed seed_on_test_map(Seed seed, std::uint64_t index);

struct SeededMap {
  SharedMap map;
  Seed seed = 0;  ///< Its generator's.
};

/// For a spec from `under_task`, and its seed. Throws InputError.
SeededMap test_map_for(const Registry& registry, const MatchSpec& spec);

}  // namespace holmgang
