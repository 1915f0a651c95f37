#include "rules/missiles.hpp"

#include "rules/lives.hpp"
#include "rules/shells.hpp"

namespace holmgang::tanks {
namespace {

std::optional<Seat> choose_missile_target(const Tick& tick, Seat seat, std::optional<Seat> wanted) {
  const State& state = tick.state;
  std::optional<Seat> nearest;
  float least = std::numeric_limits<float>::infinity();
  for (Seat other = 0; other < state.seats(); ++other) {
    if (!state.tanks[other].alive() || !are_foes(tick.setup, seat, other) || wanted.value_or(other) != other)
      continue;
    const float distance = ground_distance(state.tanks[seat].position, state.tanks[other].position);
    if (distance >= least) continue;
    least = distance;
    nearest = other;
  }
  return nearest;
}

void set_course(const Tick& tick, Missile& missile) {
  const SeenMissile& seen = missile.seen;
  plan_course(tick.world().terrain, tick.world().rays, seen.position,
              seen.velocity / tick.rules().missile_speed, tick.state.tanks[seen.target].gun(),
              missile.course);
  missile.next = 1;
}

/// The nearer the missile is, the less its target may stray from the end of its course.
bool needs_new_course(const Tick& tick, const Missile& missile) {
  constexpr float tolerated_share = 0.15F;
  if (!missile.homing) return false;
  const Vec3 target = tick.state.tanks[missile.seen.target].gun();
  const float strayed = glm::distance(missile.course.curve.back(), target);
  return strayed > std::max(tank_radius / 2, tolerated_share * glm::distance(missile.seen.position, target));
}

void burst_missile(const Tick& tick, Missile& missile) {
  missile.flying = false;
  tick.events.emplace_back(BurstEvent{missile.seen.seat, Weapon::missile, missile.seen.position});
}

/// Along one straight piece of its curve. It may end there.
void fly_missile_to(const Tick& tick, Missile& missile, Vec3 to) {
  SeenMissile& seen = missile.seen;
  if (const std::optional<Contact> contact = first_foe_along(tick, seen.seat, seen.position, to)) {
    missile.flying = false;
    strike(tick, seen.seat, contact->victim, Weapon::missile, contact->position);
  } else if (tick.world().rays.clear(seen.position, to)) {
    seen.position = to;
  } else {
    burst_missile(tick, missile);
  }
}

void fly_missile(const Tick& tick, Missile& missile) {
  if (needs_new_course(tick, missile)) set_course(tick, missile);
  const std::vector<Vec3>& curve = missile.course.curve;
  SeenMissile& seen = missile.seen;
  float left = tick.rules().missile_speed * tick_seconds;
  while (missile.flying && left > 0 && missile.next < std::ssize(curve)) {
    const Vec3 offset = curve[missile.next] - seen.position;
    const float distance = glm::length(offset);
    // The direction of a tiny remainder would be mostly rounding.
    if (distance > 0.01F) seen.velocity = offset * (tick.rules().missile_speed / distance);
    fly_missile_to(tick, missile,
                   distance <= left ? curve[missile.next++] : seen.position + offset * (left / distance));
    left -= distance;
  }
  const bool spent =
      ++missile.age >= ticks_in(tick.rules().missile_life) || missile.next >= std::ssize(curve);
  if (missile.flying && spent) burst_missile(tick, missile);
}

}  // namespace

void launch_missile(const Tick& tick, Seat seat, std::optional<Seat> target) {
  constexpr float launch_pitch = 35;
  State& state = tick.state;
  Tank& tank = state.tanks[seat];
  Missile& missile = state.missiles[seat];
  target = choose_missile_target(tick, seat, target);
  if (!target || tank.missiles == 0 || missile.flying) return;
  --tank.missiles;
  missile.flying = missile.homing = true;
  missile.age = 0;
  missile.seen = {state.shots++, seat, *target, tank.gun(),
                  pointing(tank.motion.facing, launch_pitch) * tick.rules().missile_speed};
  set_course(tick, missile);
  ++state.tallies[seat].missiles_launched;
  tick.events.emplace_back(ShotEvent{seat, Weapon::missile, tank.gun()});
}

void fly_missiles(const Tick& tick) {
  for (Missile& missile : tick.state.missiles) {
    if (missile.flying) fly_missile(tick, missile);
  }
}

bool shoot_down_missile(const Tick& tick, Seat seat, Vec3 from, Vec3 to) {
  constexpr float missile_radius = 0.7F;
  for (Missile& missile : tick.state.missiles) {
    if (!missile.flying || !are_foes(tick.setup, seat, missile.seen.seat) ||
        distance_to_segment(missile.seen.position, from, to) > missile_radius) {
      continue;
    }
    ++tick.state.tallies[seat].missiles_downed;
    burst_missile(tick, missile);
    return true;
  }
  return false;
}

}  // namespace holmgang::tanks
