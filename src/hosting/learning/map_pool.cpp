#include "hosting/learning/map_pool.hpp"

#include <fmt/core.h>

#include <map>

#include "hosting/run.hpp"

namespace holmgang {
namespace {

constexpr int most_tries_for_a_map = 16;

/// As `map_for`, but a map that is still in use is not made again.
SharedMap shared_map_for(const Registry& registry, const MatchSpec& spec, const Layout& layout) {
  static std::mutex guard;
  static std::map<std::string, std::weak_ptr<const Map>> in_use;
  const Settings presets = registry.game(spec.plan.game).map_presets(layout);
  const std::string recipe =
      to_json(Value::List{spec.plan.game, spec.map, spec.plan.seed, to_value(ref_to(presets)),
                          to_value(ref_to(spec.map_settings))});
  {
    const std::scoped_lock lock(guard);
    std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
    if (SharedMap kept = in_use[recipe].lock()) return kept;
  }
  SharedMap made = map_for(registry, spec);
  const std::scoped_lock lock(guard);
  in_use[recipe] = made;
  return made;
}

}  // namespace

MapPool::MapPool(const std::vector<SharedMap>& maps) {
  for (const SharedMap& map : maps) places_.emplace_back().map = map;
}

MapPool::MapPool(const Registry& registry, MatchSpec spec, std::string name, int size)
    : registry_(&registry), spec_(std::move(spec)), name_(std::move(name)) {
  if (spec_.map.empty()) spec_.map = registry.game(spec_.plan.game).default_map;
  if (names_a_file(registry, spec_.map)) {
    places_.emplace_back().map = map_for(registry, spec_);
    return;
  }
  const Instance parameters(registry.generator(spec_.map).parameters());
  configure({parameters.ref()}, spec_.map_settings, spec_.map + " parameter");
  for (int index = 0; index < size; ++index) places_.emplace_back();
}

SharedMap MapPool::at(int index) {
  Place& place = places_.at(index);
  const std::scoped_lock lock(place.making);
  if (!place.map) place.map = first_playable_map(*registry_, spec_, name_, index).map;
  return place.map;
}

SeededMap first_playable_map(const Registry& registry, MatchSpec spec, std::string_view pool, int index) {
  spec.plan.seed = 0;  // Whether a map is refused must not depend on who asks for it.
  if (spec.map.empty()) spec.map = registry.game(spec.plan.game).default_map;
  const MatchConfig config = resolve(registry, spec.plan);
  const std::optional<TaskPool> of_task = task_pool_named(pool);
  const Seed of_place = derive_seed(0, fmt::format("map pool {}", pool), index);
  for (int tries = 1;; ++tries) {
    spec.plan.seed =
        of_task ? task_map_seed(*of_task, index, tries - 1) : derive_seed(of_place, "try", tries);
    SharedMap map = shared_map_for(registry, spec, config.layout);
    try {
      return {Match(registry, config, std::move(map)).map(), spec.plan.seed};
    } catch (const InputError& error) {
      if (tries == most_tries_for_a_map)
        throw InputError(fmt::format("{} maps in a row were unplayable: {}", tries, error.what()));
    }
  }
}

}  // namespace holmgang
