#include "rules/shells.hpp"

#include "rules/lives.hpp"
#include "rules/missiles.hpp"
#include "rules/movement.hpp"

namespace holmgang::tanks {
namespace {

/// Whether it flies on.
bool fly_shell(const Tick& tick, Shell& shell) {
  SeenShell& seen = shell.seen;
  const float stride = tick.rules().shell_speed * tick_seconds;
  const Vec3 from = seen.position;
  seen.position += seen.velocity * (tick_seconds * std::min(1.F, shell.reach / stride));
  shell.reach -= stride;
  if (const std::optional<Contact> contact = first_foe_along(tick, seen.seat, from, seen.position)) {
    strike(tick, seen.seat, contact->victim, Weapon::shell, contact->position);
    return false;
  }
  if (shoot_down_missile(tick, seen.seat, from, seen.position)) return false;
  if (shell.reach > 0) return true;
  tick.events.emplace_back(BurstEvent{seen.seat, Weapon::shell, seen.position});
  return false;
}

}  // namespace

GunLay lay_gun(const State& state, const Setup& setup, Seat seat) {
  // As a tangent. It is wide enough for a shot that leads a crossing tank.
  float narrowest = 0.35F;
  const Tank& tank = state.tanks[seat];
  const Vec2 forward = heading(tank.motion.facing);
  GunLay lay;
  for (Seat other = 0; other < state.seats(); ++other) {
    if (!state.tanks[other].alive() || !are_foes(setup, seat, other)) continue;
    const Vec2 offset = state.tanks[other].place() - tank.place();
    const float along = glm::dot(offset, forward);
    const float aside = std::abs(cross(forward, offset));
    if (along <= 0 || along > setup.rules.shell_range() + tank_radius || aside >= narrowest * along) continue;
    narrowest = aside / along;
    lay.sighted = other;
  }
  if (lay.sighted) {
    const Vec3 offset = state.tanks[*lay.sighted].position - tank.position;
    lay.pitch = atan2_degrees(offset.y, glm::length(on_ground(offset)));
  } else {
    lay.pitch = atan2_degrees(slope_along(forward, heights_around(setup.world->terrain, tank.place())), 1);
  }
  return lay;
}

std::optional<Contact> first_foe_along(const Tick& tick, Seat seat, Vec3 from, Vec3 to) {
  const float reach = glm::distance(from, to) + tank_radius;
  std::optional<Contact> first;
  float least_share = 2;
  for (Seat other = 0; other < tick.state.seats(); ++other) {
    const Tank& tank = tick.state.tanks[other];
    if (length_squared(tank.gun() - from) > reach * reach || !tank.alive() ||
        !are_foes(tick.setup, seat, other))
      continue;
    const std::optional<float> share = Solid::sphere(tank.gun(), tank_radius).entry(from, to);
    if (!share || *share >= least_share) continue;
    least_share = *share;
    first = Contact{other, from + (to - from) * *share};
  }
  return first;
}

void fire_shell(const Tick& tick, Seat seat) {
  State& state = tick.state;
  Tank& tank = state.tanks[seat];
  if (tank.reload > 0) return;
  const Vec3 direction = pointing(tank.motion.facing, lay_gun(state, tick.setup, seat).pitch);
  // The map never changes, so one ray tells where it will stop the shell.
  const float range = tick.rules().shell_range();
  const std::optional<RayHit> stop = tick.world().rays.cast(tank.gun(), tank.gun() + direction * range);
  state.shells.push_back({{state.shots++, seat, tank.gun(), direction * tick.rules().shell_speed},
                          stop ? range * stop->share : range});
  tank.reload = ticks_in(build_of(tick.setup, seat).reload);
  ++state.tallies[seat].shells_fired;
  tick.events.emplace_back(ShotEvent{seat, Weapon::shell, tank.gun()});
}

void fly_shells(const Tick& tick) {
  std::vector<Shell>& shells = tick.state.shells;
  std::size_t flying = 0;
  for (Shell& shell : shells) {
    if (fly_shell(tick, shell)) shells[flying++] = shell;
  }
  shells.resize(flying);
}

}  // namespace holmgang::tanks
