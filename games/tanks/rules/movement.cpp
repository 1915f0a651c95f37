#include "rules/movement.hpp"

#include "holmgang/core/limits.hpp"
#include "rules/steering.hpp"

namespace holmgang::tanks {
namespace {

/// What a step must lose so that it closes at most half of the gap to another tank, which may be coming too.
Vec2 excess_towards(const Tank& other, const Tank& tank, Vec2 step) {
  constexpr float out_of_reach = 2 * tank_radius + 2;
  const Vec2 offset = other.place() - tank.place();
  const float squared = length_squared(offset);
  if (!other.alive() || squared == 0 || squared > out_of_reach * out_of_reach) return {};
  const float distance = std::sqrt(squared);
  const Vec2 towards = offset / distance;
  return towards * std::max(0.F, glm::dot(step, towards) - std::max(0.F, distance / 2 - tank_radius));
}

Vec2 possible_step(const Tick& tick, const Tank& tank, Vec2 step) {
  constexpr float slack = 0.001F;
  if (step == Vec2(0)) return step;
  for (const Tank& other : tick.state.tanks) step -= excess_towards(other, tank, step);
  const std::optional<Vec2> settled = tick.world().barriers.settle(tank.place() + step);
  if (!settled) return {};
  step = *settled - tank.place();
  const auto is_rammed = [&](const Tank& other) {
    return length_squared(excess_towards(other, tank, step)) > slack * slack;
  };
  return std::ranges::any_of(tick.state.tanks, is_rammed) ? Vec2(0) : step;
}

}  // namespace

void move_tanks(const Tick& tick) {
  State& state = tick.state;
  const Terrain& terrain = tick.world().terrain;
  std::array<Vec2, limits::players>
      steps;  // Kept apart until all are known, so that seat order is no matter.
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    Tank& tank = state.tanks[seat];
    steps[seat] = {};
    if (!tank.alive()) continue;
    const Handling handling{build_of(tick.setup, seat).speed, tick.rules().turn_rate};
    const Driven driven =
        drive(tank.motion, steer(tick, seat), handling, heights_around(terrain, tank.place()));
    tank.motion = driven.motion;
    steps[seat] = possible_step(tick, tank, driven.step);
  }
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    Tank& tank = state.tanks[seat];
    tank.step = steps[seat];
    if (tank.step != Vec2(0)) tank.position = terrain.surface_at(tank.place() + tank.step);
  }
}

}  // namespace holmgang::tanks
