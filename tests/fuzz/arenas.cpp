#include "arenas.hpp"

#include "holmgang/built_ins.hpp"
#include "holmgang/core/archive.hpp"

namespace holmgang::fuzz {

const Registry& games() {
  static const Registry registry = built_ins();
  return registry;
}

SharedMap small_map(int side) {
  constexpr int cells = 6;
  const auto metres = static_cast<float>(side);
  Terrain terrain = Terrain::flat(cells, cells, metres / cells);
  terrain.heights[terrain.vertex(1, 4)] = 1.5F;
  terrain.water[0] = Water::lake;
  const auto at = [&](float x, float z) { return terrain.surface_at(Vec2(x, z) * metres); };
  std::vector<Object> objects{
      {.kind = ObjectKind::tree, .position = at(0.3F, 0.2F), .trunk = {3, 0.3F, 0.2F}, .crown = {3, 2, 1}},
      {.kind = ObjectKind::bush, .position = at(0.8F, 0.8F), .crown = {1.5F, 1, 1}},
      {.kind = ObjectKind::log, .position = at(0.8F, 0.1F), .bearing = 30, .trunk = {2, 0.3F, 0.3F}},
      {.kind = ObjectKind::wall, .position = at(0.5F, 0.6F), .bearing = 80, .slab = {4, 2, 0.5F}}};
  return std::make_shared<const Map>(std::move(terrain), std::move(objects));
}

const SharedMap& arena() {
  static const SharedMap map = small_map(42);
  return map;
}

std::vector<MatchPlan> small_plans() {
  const Settings few_sites{{"logs", "1"}, {"boosters", "1"}, {"trampolines", "0"}};
  const Settings quick_shells{{"enemies", "2"}, {"spawn_time", "0.2"}, {"path_budget", "20"}};
  return {{.game = "paintbol", .teams = {{"heuristic"}, {"basic"}}, .rules = {{"team_size", "1"}}},
          {.game = "paintbol", .teams = {{"tactician"}, {"random"}}, .rules = {{"team_size", "2"}}},
          {.game = "steal-tower", .teams = {{"greedy"}, {"markov"}, {"casual"}}, .rules = few_sites},
          {.game = "tanks", .teams = {{"ace"}, {"advanced"}}, .rules = quick_shells},
          {.game = "tanks",
           .teams = {{"learner", {{"learning", "true"}}}, {"intermediate"}},
           .rules = {{"mode", "duel"}, {"team_size", "1"}}}};
}

bool is_small(const Map& map) { return std::max(map.terrain().size().x, map.terrain().size().y) <= 64; }

void play_on(Match& match) {
  const auto read_all = [&] {
    hash_of(match.frame());
    hash_of(match.last_events());
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      hash_of(match.observe(seat));
      hash_of(match.frame(seat));
    }
  };
  read_all();
  for (int tick = 0; tick <= 2 * match.layout().ticks_per_turn; ++tick) match.step();
  read_all();
  match.result();
}

}  // namespace holmgang::fuzz
