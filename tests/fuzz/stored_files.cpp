// The targets for maps, replays and saves. An input is a file as the program stores it.

#include "app/saves.hpp"
#include "arenas.hpp"
#include "core/bytes.hpp"
#include "engine/replay/export.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/engine/learning.hpp"
#include "holmgang/world/grid_path.hpp"
#include "holmgang/world/navmesh.hpp"
#include "holmgang/world/rays.hpp"
#include "mutators.hpp"
#include "server/progress.hpp"

namespace holmgang::fuzz {
namespace {

constexpr std::size_t most_stored_bytes = 1U << 24U;

std::vector<std::string> map_seeds() {
  return {encode_map(*small_map(12)), encode_map(Map(Terrain::flat(1, 1, 5), {})),
          encode_map(Map(Terrain::flat(9, 2, 2), {}, {"field", 7, Value::Object{{"size", 18}}}))};
}

void read_map(std::string_view input) {
  const SharedMap map = decode_map(input);
  const Terrain& terrain = map->terrain();
  map->walkable_share();
  const RayCaster rays(*map);
  const Vec3 corner = raised(terrain.surface_at({0, 0}), 2);
  const Vec3 far_corner = terrain.surface_at(terrain.size());
  rays.cast(corner, far_corner);
  std::vector<int> seen;
  rays.objects_in_sight(Eye(corner, 45, 100, 120), {}, seen);
  if (!is_small(*map)) return;
  PathGrid::for_body(*map, 1);
  NavMesh(*map, 0.35F).path(on_ground(corner), on_ground(far_corner));
}

std::vector<std::string> replay_seeds() {
  std::vector<std::string> seeds;
  for (const MatchPlan& plan : small_plans()) {
    Match match(games(), resolve(games(), plan), plan.game == "steal-tower" ? arena() : small_map(24));
    Recorder recorder(match);
    while (match.tick() < 6) {
      match.step();
      recorder.record();
    }
    seeds.push_back(recorder.bytes());
  }
  return seeds;
}

void read_replay(std::string_view input) {
  const Replay replay = Replay::decode(input);
  // All four would be slow, so the checksum at the file's end picks one.
  const std::size_t use = static_cast<unsigned char>(input.back()) % 4;
  if (use < 3) {
    SafeFile file(as_file("export", ""));
    std::array{export_json_lines, export_csv, export_xml}.at(use)(replay, file);
  } else if (is_small(*replay.map())) {
    replay.find_divergence(games());
  }
}

/// As a file of that format, for those whose writers take a folder or a finished match.
std::string sealed_as(std::string_view format, const auto& content) {
  return seal({format, 1, most_stored_bytes}, ref_to(content));
}

std::vector<std::string> save_seeds() {
  std::vector<std::string> seeds;
  Learned learned = *untrained(games().game("tanks"), "learner");
  for (const MatchPlan& plan : small_plans()) {
    Match match(games(), resolve(games(), plan), arena());
    for (const int turn : {3, 12, 30}) {
      while (!match.over() && match.tick() < turn * match.layout().ticks_per_turn) match.step();
      match.submit(0, parse_json(R"({"do":"move_to","x":20,"z":30})"));
      seeds.push_back(match.save_without_map());
    }
    learned.learn_from(match, 0);
  }
  const Match with_its_map(games(), resolve(games(), small_plans().back()), small_map(24));
  seeds.push_back(with_its_map.save());
  seeds.push_back(
      sealed_as("saved game", tanks::app::SavedBattle{.tank = "light", .match = with_its_map.save()}));
  seeds.push_back(sealed_as("learned table", learned));
  seeds.push_back(sealed_as(
      "profile", tanks::app::Profile{.name = "Ada", .earnings = {{1, 900}}, .purchases = {{"medium", 400}}}));
  seeds.push_back(sealed_as("progress", parse_json(R"({"games":[{"game":"steal-tower","levels_won":2}]})")));
  return seeds;
}

Match loaded_match(std::string_view bytes) {
  try {
    return Match::load(games(), bytes, arena());
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).ends_with("another map")) throw;
  }
  Value saved;
  unseal({"saved match", 1, most_stored_bytes}, bytes, ref_to(saved));
  if (!is_small(*decode_map(saved["map"].text()))) throw InputError("the map is too large for fuzzing");
  return Match::load(games(), bytes);
}

void resume(std::string_view bytes) {
  Match match = loaded_match(bytes);
  play_on(match);
  lessons_of(match, 0);
}

void read_save(std::string_view input) {
  const std::string_view format = format_name(input);
  if (format == "saved game") {
    resume(tanks::app::read_battle(as_file("save", input)).match);
  } else if (format == "profile") {
    tanks::app::read_profile(as_file("save", input)).choose({.model = tanks::Model::heavy, .price = 100});
  } else if (format == "progress") {
    server::Progress(as_file("save", input)).levels_won("steal-tower");
  } else if (format == "learned table") {
    Learned learned = load_learned(games().game("tanks"), as_file("save", input));
    learned.table.add(ai::QTable(learned.table));
    learned.table.situations_met();
  } else {
    resume(input);
  }
}

}  // namespace

const Target map_target{"map", map_seeds, mutate_sealed, read_map};
const Target replay_target{"replay", replay_seeds, mutate_sealed, read_replay};
const Target save_target{"save", save_seeds, mutate_sealed, read_save};

}  // namespace holmgang::fuzz
