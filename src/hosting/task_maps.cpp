#include "hosting/task_maps.hpp"

#include "hosting/learning/map_pool.hpp"

namespace holmgang {
namespace {

constexpr std::string_view train_pool_name = "task train", test_pool_name = "task test";
constexpr Seed test_maps = size_of(TaskPool::test);

}  // namespace

std::optional<TaskPool> task_pool_named(std::string_view name) {
  if (name == train_pool_name) return TaskPool::train;
  if (name == test_pool_name) return TaskPool::test;
  return std::nullopt;
}

Seed task_map_seed(TaskPool pool, int index, int refusals) {
  const Seed first = pool == TaskPool::train ? 1'000'000'000 : 2'000'000'000;
  return first + static_cast<Seed>(refusals) * 1'000'000 + static_cast<Seed>(index);
}

int test_map_index(Seed match_seed) { return static_cast<int>(match_seed % test_maps); }

Seed seed_on_test_map(Seed seed, std::uint64_t index) {
  const Seed near = seed - seed % test_maps + index % test_maps;
  return near > max_seed ? near - test_maps : near;
}

SeededMap test_map_for(const Registry& registry, const MatchSpec& spec) {
  return first_playable_map(registry, spec, test_pool_name, test_map_index(spec.plan.seed));
}

}  // namespace holmgang
