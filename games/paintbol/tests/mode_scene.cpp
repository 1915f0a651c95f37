#include "mode_scene.hpp"

namespace holmgang::paintbol::test {
namespace {

std::vector<Spot> queue_along(float z, int count) {
  std::vector<Spot> spots(count);
  for (int i = 0; i < count; ++i) spots[i] = {1 + static_cast<float>(i), z};
  return spots;
}

}  // namespace

Rules rules_of(Mode mode) {
  Rules rules{.team_size = 3, .shot_spread = 0, .grenade_radius = 0.5F, .mode = mode};
  configure({ref_to(rules)}, PaintBol::presets(rules), "rule");
  return rules;
}

SharedMap plain() {
  static const SharedMap map = map_of(Terrain::flat(160, 160), {low_wall(80, 80)});
  return map;
}

ModeScene::ModeScene(const Rules& rules, SharedMap map, Seed seed)
    : Scene(queue_along(1, rules.team_size), queue_along(3, rules.team_size), rules, std::move(map), seed) {
  for (Seat seat = 0; seat < state().seats(); ++seat) {
    enter(seat, base(state().players[seat].team));
    avatar(seat).shielded = true;
  }
}

double ModeScene::team_score(Team team) const {
  double sum = 0;
  for (Seat seat = 0; seat < state().seats(); ++seat)
    sum += state().players[seat].team == team ? score(seat) : 0;
  return sum;
}

void ModeScene::enter(Seat seat, const Site& site) {
  const Vec3 spot = ahead(site.position, 60 * static_cast<float>(seat), 4);
  avatar(seat).shielded = false;
  place(seat, {spot.x, spot.z});
}

void ModeScene::watch(Seat seat, Vec3 point, float distance) {
  const float inwards = bearing(point, at_height(setup().world->terrain.size() / 2.F, 0));
  const Vec3 spot = ahead(point, inwards, distance);
  avatar(seat).shielded = false;
  place(seat, {spot.x, spot.z, wrap_degrees(inwards + 180)});
}

void ModeScene::knock_out(Seat seat) {
  avatar(seat).shielded = false;
  plant_grenade((seat + rules().team_size) % state().seats(), position(seat).x, position(seat).z);
  run(one_tick);
}

void ModeScene::finish_round() {
  const int round = to_ticks(rules().round_time);
  run(to_seconds(round - state().tick % round));
}

State ModeScene::sample(Seat seat, Seed seed) const {
  State other = state();
  Random random(seed);
  PaintBol::resample_hidden(other, setup(), seat, random);
  return other;
}

bool ModeScene::looks_the_same(Seat seat, const State& other) const {
  Observation here, there;
  PaintBol::observe(state(), setup(), seat, here);
  PaintBol::observe(other, setup(), seat, there);
  return hash_of(ref_to(here)) == hash_of(ref_to(there));
}

}  // namespace holmgang::paintbol::test
