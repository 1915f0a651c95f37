#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/files.hpp"
#include "core/text.hpp"
#include "holmgang/engine/replay.hpp"
#include "holmgang/hosting.hpp"

namespace holmgang {
namespace {

bool names_a_file(const Registry& registry, const std::string& map) {
  if (std::ranges::find(registry.generators(), map, &MapGenerator::name) != registry.generators().end())
    return false;
  std::error_code unreadable;
  return map.find_first_of("./") != std::string::npos || std::filesystem::exists(map, unreadable);
}

}  // namespace

void MatchSpec::fields(Fields& f) {
  f("plan", plan);
  f("map", map);
  f("map_settings", map_settings);
  f("replay", replay);
}

SharedMap map_for(const Registry& registry, const MatchSpec& spec) {
  const GameEntry& game = registry.game(spec.plan.game);
  const std::string& map = spec.map.empty() ? game.default_map : spec.map;
  if (!names_a_file(registry, map)) {
    Settings settings =
        map == game.default_map ? game.map_presets(resolve(registry, spec.plan).layout) : Settings{};
    settings.insert(settings.end(), spec.map_settings.begin(), spec.map_settings.end());
    return registry.generator(map).generate(settings, spec.plan.seed);
  }
  if (!spec.map_settings.empty()) {
    const Setting& first = spec.map_settings.front();
    throw InputError(fmt::format("{}: {} is for a generator, but the map is the file {}", first.origin,
                                 in_quotes("map." + first.key), map));
  }
  return load_map(map);
}

MatchResult run(const Registry& registry, const MatchSpec& spec) {
  MatchConfig config = resolve(registry, spec.plan);
  if (!spec.replay.empty()) {
    check_distinct(spec.map, spec.replay);
    check_writable_as(spec.replay, ".hreplay");
  }
  const SharedMap map = map_for(registry, spec);
  const std::string place =
      names_a_file(registry, spec.map) ? spec.map : fmt::format("seed {}", spec.plan.seed);
  Match match = with_place(place, [&] { return Match(registry, std::move(config), map); });
  std::optional<Recorder> recorder;
  if (!spec.replay.empty()) recorder.emplace(match);
  while (!match.over()) {
    match.step();
    if (recorder) recorder->record();
  }
  if (recorder) write_file(spec.replay, recorder->bytes());
  return match.result();
}

}  // namespace holmgang
