#include "games/paintbol/rules/sight.hpp"

#include <algorithm>

#include "games/paintbol/rules/body.hpp"

namespace holmgang::paintbol {
namespace {

bool reaches(const State& state, const Setup& setup, Seat viewer, Seat target, Vec3 from, Vec3 to) {
  return setup.world->rays.clear(from, to) && !body_between(state, viewer, target, from, to);
}

}  // namespace

Eye eye_of(const Avatar& player, const Rules& rules) {
  return {player.eyes(), player.facing, rules.sight_range, rules.field_of_view};
}

bool in_sight(const State& state, const Setup& setup, const Eye& eye, Seat viewer, Seat target) {
  const Avatar& other = state.players[target];
  if (target == viewer || !other.playing() || !eye.covers(other.position)) return false;
  const Vec2 line = on_ground(other.position - eye.position());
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

void grenades_in_sight(const State& state, const Setup& setup, Seat viewer, std::vector<SeenGrenade>& seen) {
  seen.clear();
  if (state.grenades.empty() || !state.players[viewer].playing()) return;
  constexpr float grenade_height = 0.15F;
  const Eye eye = eye_of(state.players[viewer], setup.rules);
  for (const Grenade& grenade : state.grenades) {
    if (eye.covers(grenade.position) &&
        reaches(state, setup, viewer, viewer, eye.position(), raised(grenade.position, grenade_height))) {
      seen.push_back({grenade.position, grenade.fuse_ticks.has_value()});
    }
  }
  // In order of throwing, the list would tell which one bursts first.
  std::ranges::sort(seen, {}, [](const SeenGrenade& grenade) {
    return std::tuple(grenade.position.x, grenade.position.z, grenade.position.y, grenade.landed);
  });
}

void objects_in_sight(const State& state, const Setup& setup, Seat viewer, std::vector<SeenObject>& seen) {
  seen.clear();
  if (!state.players[viewer].playing()) return;
  const Eye eye = eye_of(state.players[viewer], setup.rules);
  std::vector<Solid> bodies;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    const Avatar& other = state.players[seat];
    if (seat == viewer || !other.playing() || !eye.may_touch(on_ground(other.position), 2 * Body::radius))
      continue;
    const Body body(other);
    bodies.insert(bodies.end(), {body.trunk, body.head});
  }
  std::vector<int> indices;
  indices.reserve(256);
  setup.world->rays.objects_in_sight(eye, bodies, indices);
  for (const int index : indices) seen.push_back(setup.world->objects[index]);
}

}  // namespace holmgang::paintbol
