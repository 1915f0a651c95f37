#include "rules/sight.hpp"

#include <algorithm>

#include "rules/body.hpp"

namespace holmgang::paintbol {
namespace {

bool reaches_any(const State& state, const Setup& setup, Seat viewer, Seat target, Vec3 from,
                 std::span<const Vec3> ends) {
  for (; !ends.empty(); ends = ends.subspan(1)) {
    ends = ends.subspan(setup.world->rays.first_clear(from, ends));
    if (ends.empty()) break;
    if (!body_between(state, viewer, target, from, ends.front())) return true;
  }
  return false;
}

bool grenade_in_sight(const State& state, const Setup& setup, const Eye& eye, Seat viewer, Vec3 position) {
  constexpr float grenade_height = 0.15F;
  return eye.covers(position) && reaches_any(state, setup, viewer, viewer, eye.position(),
                                             std::array{raised(position, grenade_height)});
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
  return reaches_any(state, setup, viewer, target, eye.position(), points);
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
    __builtin_prefetch(player.last_saw.data());  // Every observation reads it next.
    const Eye eye = eye_of(player, setup.rules);
    for (Seat target = 0; target < state.seats(); ++target) {
      if (in_sight(state, setup, eye, viewer, target)) player.last_saw[target] = state.tick;
    }
  }
}

bool sees_grenade_at(const State& state, const Setup& setup, Seat viewer, Vec3 position) {
  const Avatar& player = state.players[viewer];
  return player.playing() && grenade_in_sight(state, setup, eye_of(player, setup.rules), viewer, position);
}

void grenades_in_sight(const State& state, const Setup& setup, Seat viewer, std::vector<SeenGrenade>& seen) {
  seen.clear();
  if (state.grenades.empty() || !state.players[viewer].playing()) return;
  const Eye eye = eye_of(state.players[viewer], setup.rules);
  for (const Grenade& grenade : state.grenades) {
    if (grenade_in_sight(state, setup, eye, viewer, grenade.position))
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
