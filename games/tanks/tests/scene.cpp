#include "scene.hpp"

#include "rules/lives.hpp"

namespace holmgang::tanks::test {

SharedMap ground_with(std::vector<Object> objects) {
  return std::make_shared<const Map>(Terrain::flat(120, 60), std::move(objects));
}

Object wall_between(Vec2 from, Vec2 to, float height) {
  return {.kind = ObjectKind::wall,
          .position = at_height((from + to) / 2.F, 0),
          .bearing = bearing_of(to - from),
          .slab = {glm::distance(from, to), height, 0.8F}};
}

Stage::Stage(const Staging& staging)
    : setup{.rules = staging.rules, .layout = Tanks::layout(staging.rules, 2), .map = staging.map},
      pending_(setup.layout.seats()) {
  for (const int team : setup.layout.team_of_seat)
    setup.seats.push_back(team == 0 ? SeatOptions{.tank = staging.tank}
                                    : SeatOptions{.level = staging.level});
  setup.world = Tanks::prepare(setup);
  state = Tanks::start(setup, derive_seed(staging.seed, "game"));
}

void Stage::put(Seat seat, Vec2 place, float facing) {
  tank(seat).position = setup.world->terrain.surface_at(place);
  tank(seat).motion = {facing};
}

Observation Stage::view(Seat seat) const {
  Observation observation;
  Tanks::observe(state, setup, seat, observation);
  return observation;
}

Verdict Stage::order(Seat seat, const Action& action) {
  Verdict verdict = Api::check(setup.rules, Tanks::brief(setup, seat), view(seat), pending_[seat], action);
  if (verdict) pending_[seat].push_back(action);
  return verdict;
}

void Stage::step() {
  if (state.ending) return;
  Tanks::step(state, setup, pending_, history);
  for (std::vector<Action>& orders : pending_) orders.clear();
}

void Stage::run(float seconds) {
  run_until(seconds, [] { return false; });
}

bool Stage::run_until(float seconds, const std::function<bool()>& condition) {
  for (int left = ticks_in(seconds); left > 0; --left) {
    step();
    if (condition()) return true;
  }
  return false;
}

void Stage::destroy(Seat victim, Seat seat) {
  tank(victim).health = 1;
  strike({state, setup, history}, seat, victim, Weapon::shell, tank(victim).gun());
}

Stage face_off(float distance, Staging staging) {
  staging.rules.enemies = 1;
  staging.rules.enemy_repair = staging.rules.player_repair = 0;
  Stage stage(staging);
  stage.put(0, {20, 30});
  stage.put(1, {20 + distance, 30}, 180);
  return stage;
}

}  // namespace holmgang::tanks::test
