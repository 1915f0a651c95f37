#include "rules/attacks.hpp"

#include <glm/common.hpp>

#include "rules/aiming.hpp"
#include "rules/hearing.hpp"

namespace holmgang::paintbol {
namespace {

void announce(const Tick& tick, Seat seat, Activity deed) {
  Avatar& player = tick.state.players[seat];
  player.deed = deed;
  player.shielded = false;
  make_sound(tick, {seat, deed, player.position, noise_reach(deed)});
}

void shoot(const Tick& tick, Seat seat, float own_error, std::vector<Strike>& strikes) {
  Avatar& shooter = tick.state.players[seat];
  if (!shooter.aim) return;
  const HeldAim aim = *shooter.aim;
  const Avatar& target = tick.state.players[aim.target];
  const Vec3 line = target.point(aim.part) - shooter.eyes();
  const Vec3 sideways = at_height(heading(bearing_of(on_ground(line)) + 90), 0) * glm::length(line);
  const Vec3 upwards = glm::cross(glm::normalize(sideways), line);
  const float spread =
      glm::length(Vec2(deviation(tick.rules(), shooter, target, aim.ticks), own_error)) * radians_per_degree;
  const Vec2 error = Vec2{tick.state.random.normal(), tick.state.random.normal()} * spread;
  const Impact impact = trace_shot(tick.state, tick.setup, seat,
                                   target.point(aim.part) + sideways * error.x + upwards * error.y);

  if (impact.body) {
    const bool headshot = aim.part == BodyPart::head && impact.body->head && impact.body->seat == aim.target;
    strikes.push_back({seat, Attack::shot, {impact.body->seat}, headshot});
  }
  shooter.aim->ticks = 0;
  shooter.cooldown_ticks = to_ticks(tick.rules().cooldown);
  ++shooter.tally.shots_fired;
  tick.events.emplace_back(ShotEvent{seat, shooter.eyes(), impact.point});
  announce(tick, seat, Activity::shoot);
}

void add_strike(const State& state, Strike strike, std::vector<Strike>& strikes, const auto& catches) {
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (state.players[seat].playing() && catches(state.players[seat])) strike.victims.push_back(seat);
  }
  if (!strike.victims.empty()) strikes.push_back(std::move(strike));
}

void melee(const Tick& tick, Seat seat, std::vector<Strike>& strikes) {
  Avatar& attacker = tick.state.players[seat];
  const Eye arc(attacker.position, attacker.facing, tick.rules().melee_range, tick.rules().melee_arc);
  add_strike(tick.state, {seat, Attack::melee}, strikes,
             [&](const Avatar& other) { return other.team != attacker.team && arc.covers(other.position); });
  attacker.cooldown_ticks = to_ticks(tick.rules().cooldown);
  tick.events.emplace_back(MeleeEvent{seat});
  announce(tick, seat, Activity::melee);
}

void throw_grenade(const Tick& tick, Seat seat, const ThrowGrenade& order) {
  Avatar& thrower = tick.state.players[seat];
  tick.state.grenades.push_back(thrown(tick.state, tick.rules(), seat, order));
  --thrower.grenades;
  announce(tick, seat, Activity::throw_grenade);
}

void fly(const Tick& tick, Grenade& grenade) {
  const Terrain& terrain = tick.world().terrain;
  Vec3 next = fall(grenade);
  bool landed = false;
  if (!grenade.dropping) {
    const std::optional<RayHit> hit = tick.world().rays.cast(grenade.position, next);
    // Short of an object's surface, so that the grenade drops beside it.
    if (hit) next = glm::mix(grenade.position, next, hit->object ? 0.9F * hit->share : hit->share);
    landed = hit && !hit->object;
    if (hit || !terrain.contains(on_ground(next))) {
      next = at_height(glm::clamp(on_ground(next), Vec2(0), terrain.size()), next.y);
      grenade.velocity = {};
      grenade.dropping = true;
    }
  }
  const Vec3 ground = terrain.surface_at(on_ground(next));
  landed = landed || next.y <= ground.y;
  grenade.position = landed ? ground : next;
  if (landed) grenade.fuse_ticks = to_ticks(tick.rules().grenade_fuse);
}

void burst(const Tick& tick, const Grenade& grenade, std::vector<Strike>& strikes) {
  add_strike(tick.state, {grenade.thrower, Attack::grenade}, strikes, [&](const Avatar& player) {
    return glm::distance(player.position, grenade.position) <= tick.rules().grenade_radius;
  });
  tick.events.emplace_back(BurstEvent{grenade.position});
  make_sound(tick, {grenade.thrower, Activity::burst, grenade.position, noise_reach(Activity::burst)});
}

}  // namespace

Grenade thrown(const State& state, const Rules& rules, Seat seat, const ThrowGrenade& order) {
  const Vec3 direction =
      at_height(heading(order.direction) * cos_degrees(order.angle), sin_degrees(order.angle));
  return {.thrower = seat,
          .position = state.players[seat].eyes(),
          .velocity = direction * (order.force * rules.grenade_speed)};
}

Vec3 fall(Grenade& grenade) {
  constexpr float dt = 1.F / ticks_per_second;
  const Vec3 next = raised(grenade.position + grenade.velocity * dt, -gravity * dt * dt / 2);
  grenade.velocity.y -= gravity * dt;
  return next;
}

std::vector<Strike> attack(const Tick& tick) {
  std::vector<Strike> strikes;
  tick.for_each<Shoot>([&](Seat seat, const Shoot& order) { shoot(tick, seat, order.error, strikes); });
  tick.for_each<Melee>([&](Seat seat, const Melee& /*order*/) { melee(tick, seat, strikes); });
  tick.for_each<TakeCommand>(
      [&](Seat seat, const TakeCommand& /*order*/) { announce(tick, seat, Activity::take_command); });
  tick.for_each<ThrowGrenade>(
      [&](Seat seat, const ThrowGrenade& order) { throw_grenade(tick, seat, order); });
  return strikes;
}

void fly_grenades(const Tick& tick, std::vector<Strike>& strikes) {
  for (Grenade& grenade : tick.state.grenades) {
    if (!grenade.fuse_ticks) {
      fly(tick, grenade);
    } else if (--*grenade.fuse_ticks == 0) {
      burst(tick, grenade, strikes);
    }
  }
  std::erase_if(tick.state.grenades, [](const Grenade& grenade) { return grenade.fuse_ticks == 0; });
}

}  // namespace holmgang::paintbol
