#include "hosting/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/replay.hpp"
#include "hosting/hosted_match.hpp"

namespace holmgang {
namespace {

std::filesystem::path log_file(const std::filesystem::path& folder, Seat seat) {
  return folder / fmt::format("seat-{}.log", seat);
}

}  // namespace

void make_log_folder(const std::filesystem::path& folder, int seats) {
  make_folder(folder);
  for (Seat seat = 0; seat < seats; ++seat) check_writable_as_log(log_file(folder, seat));
}

void write_logs(const std::filesystem::path& folder, const HostedMatch& hosted) {
  for (const ProcessSeat& seat : hosted.processes())
    write_file(log_file(folder, seat.seat()), seat.log().text());
}

bool names_a_file(const Registry& registry, const std::string& map) {
  if (std::ranges::find(registry.generators(), map, &MapGenerator::name) != registry.generators().end())
    return false;
  return map.find_first_of("./") != std::string::npos || is_present(map);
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

Match start_match(const Registry& registry, const MatchSpec& spec, MatchConfig config) {
  const SharedMap map = map_for(registry, spec);
  const std::string place =
      names_a_file(registry, spec.map) ? spec.map : fmt::format("seed {}", spec.plan.seed);
  return with_place(place, [&] { return Match(registry, std::move(config), map); });
}

PlayedMatch play_match(const Registry& registry, const MatchSpec& spec, const MatchHooks& hooks,
                       const SharedMap& map) {
  MatchConfig config = resolve(registry, spec.plan);
  if (!spec.replay.empty()) {
    check_distinct(spec.map, spec.replay);
    check_writable_as(spec.replay, ".hreplay");
  }
  Programs programs(registry, spec.hosting);
  programs.prepare(spec.plan, hooks);
  Match match =
      map ? Match(registry, std::move(config), map) : start_match(registry, spec, std::move(config));
  if (!spec.logs.empty()) make_log_folder(spec.logs, match.layout().seats());

  std::optional<Recorder> recorder;
  if (!spec.replay.empty()) recorder.emplace(match);
  PlayedMatch played;
  HostedMatch hosted(match, programs, hooks);
  hosted.policies().time_turns(
      [&](Seat seat, double seconds) { played.stats[seat].turn_seconds.push_back(seconds); });
  while (!match.over()) {
    hosted.step();
    if (recorder) recorder->record();
  }
  if (recorder) recorder->save(spec.replay);
  played.result = hosted.result();
  for (const ProcessSeat& seat : hosted.processes()) played.stats[seat.seat()] = seat.stats();
  if (!spec.logs.empty()) write_logs(spec.logs, hosted);
  return played;
}

MatchResult run(const Registry& registry, const MatchSpec& spec, const MatchHooks& hooks) {
  return play_match(registry, spec, hooks).result;
}

}  // namespace holmgang
