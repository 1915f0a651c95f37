#include "rules/sight.hpp"

#include <algorithm>

#include "rules/body.hpp"

namespace holmgang::paintbol {
namespace {

bool reaches(const State& state, const Setup& setup, Seat viewer, Seat target, Vec3 from, Vec3 to) {
  return setup.world->rays.clear(from, to) && !body_between(state, viewer, target, from, to);
}

}  // namespace

Eye eye_of(const Avatar& player, const Rules& rules) {
  return {player.eyes(), player.facing, rules.sight_range, rules.field_of_view};
}

bool is_concealed(const Avatar& player, const Setup& setup) {
  return setup.rules.concealed_beyond && player.stance == Stance::crouched && !player.moved &&
         (!player.deed || player.deed == Activity::communicate) && !player.carries_flag &&
         setup.world->covered[setup.world->terrain.cell_at(on_ground(player.position))];
}

bool in_sight(const State& state, const Setup& setup, const Eye& eye, Seat viewer, Seat target) {
  const Avatar& other = state.players[target];
  if (target == viewer || !other.playing() || !eye.covers(other.position)) return false;
  const Vec2 line = on_ground(other.position - eye.position());
  if (is_concealed(other, setup) && other.team != state.players[viewer].team &&
      glm::length(line) > setup.rules.concealed_beyond.value_or(0))
    return false;
  const Vec3 shoulder = Vec3(-line.y, 0, line.x) * (0.9F * Body::radius / std::max(glm::length(line), 0.01F));
  const Vec3 chest = other.point(BodyPart::chest);
  const std::array points{other.eyes(), chest + shoulder, chest - shoulder, chest,
                          other.point(BodyPart::legs)};
  return std::ranges::any_of(
      points, [&](Vec3 point) { return reaches(state, setup, viewer, target, eye.position(), point); });
}

bool sees(const State& state, const Setup& setup, Seat viewer, Seat target) {
  const Avatar& player = state.players[viewer];
  if (state.at_turn()) return player.last_saw[target] == state.tick;
  return player.playing() && in_sight(state, setup, eye_of(player, setup.rules), viewer, target);
}

void record_sightings(State& state, const Setup& setup) {
  for (Seat viewer = 0; viewer < state.seats(); ++viewer) {
    Avatar& player = state.players[viewer];
    if (!player.playing()) continue;
    const Eye eye = eye_of(player, setup.rules);
    for (Seat target = 0; target < state.seats(); ++target) {
      if (in_sight(state, setup, eye, viewer, target)) player.last_saw[target] = state.tick;
    }
  }
}

bool sees_grenade_at(const State& state, const Setup& setup, Seat viewer, Vec3 position) {
  constexpr float grenade_height = 0.15F;
  if (!state.players[viewer].playing()) return false;
  const Eye eye = eye_of(state.players[viewer], setup.rules);
  return eye.covers(position) &&
         reaches(state, setup, viewer, viewer, eye.position(), raised(position, grenade_height));
}

void grenades_in_sight(const State& state, const Setup& setup, Seat viewer, std::vector<SeenGrenade>& seen) {
  seen.clear();
  for (const Grenade& grenade : state.grenades) {
    if (sees_grenade_at(state, setup, viewer, grenade.position))
      seen.push_back({grenade.position, grenade.fuse_ticks.has_value()});
  }
  // In order of throwing, the list would tell which one bursts first.
  std::ranges::sort(seen, {}, [](const SeenGrenade& grenade) {
    return std::tuple(grenade.position.x, grenade.position.z, grenade.position.y, grenade.landed);
  });
}

void PaintBol::objects_in_sight(const State& state, const Setup& setup, Seat seat,
                                std::vector<int>& indices) {
  indices.clear();
  if (!state.players[seat].playing()) return;
  const Eye eye = eye_of(state.players[seat], setup.rules);
  std::vector<Solid> bodies;
  for (Seat id = 0; id < state.seats(); ++id) {
    const Avatar& other = state.players[id];
    if (id == seat || !other.playing() || !eye.may_touch(on_ground(other.position), 2 * Body::radius))
      continue;
    const Body body(other);
    bodies.insert(bodies.end(), {body.trunk, body.head});
  }
  indices.reserve(256);
  setup.world->rays.objects_in_sight(eye, bodies, indices);
}

}  // namespace holmgang::paintbol
