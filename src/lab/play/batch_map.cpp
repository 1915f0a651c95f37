#include "lab/play/batch_map.hpp"

#include <fmt/core.h>

#include "holmgang/engine/match.hpp"
#include "hosting/run.hpp"
#include "hosting/task_maps.hpp"

namespace holmgang::lab {

MapSource::MapSource(const Registry& registry, const Conditions& conditions)
    : registry_(registry), conditions_(conditions) {
  if (names_a_file(registry, conditions.map))
    map_file_ = holmgang::map_for(registry, {{conditions.game}, conditions.map, conditions.map_settings});
}

BatchMap MapSource::map_for(const Batch& batch) const {
  if (conditions_.task || (conditions_.test_maps && !map_file_)) {
    auto [map, seed] = test_map_for(registry_, site_of(registry_, conditions_, batch));
    return {std::move(map), std::nullopt, seed};
  }
  constexpr int most_replacements = 50;
  Batch site{batch.map_seed, {batch.fixtures.front()}, batch.map_settings};
  MatchConfig config = resolve(registry_, plan_of(registry_, conditions_, site.fixtures.front()));
  for (int replacements = 0;; ++replacements) {
    BatchMap made{map_file_, batch.map_seed, site.map_seed};
    config.seed = made.seed_for(site.fixtures.front());
    try {
      if (!made.map) made.map = map_of(registry_, conditions_, site);
      const Match accepted(registry_, config, made.map);
      return made;
    } catch (const InputError& error) {
      if (map_file_) throw InputError(conditions_.map + ": " + error.what());
      if (replacements == most_replacements) {
        std::string map = fmt::format("the map of seed {}", batch.map_seed);
        for (const Setting& own : batch.map_settings) map += fmt::format(" with {}={}", own.key, own.value);
        throw InputError(
            fmt::format("{} is refused, and so are {} others: {}", map, replacements, error.what()));
      }
    }
    site.map_seed = derive_seed(batch.map_seed, "replacement map", replacements) & max_seed;
  }
}

}  // namespace holmgang::lab
