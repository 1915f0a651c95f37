#include "rules/lives.hpp"

#include <algorithm>

namespace holmgang::paintbol {
namespace {

/// Of a base's radius: players appear within it.
constexpr float inner_base = 0.8F;

void log_status(const Tick& tick, Seat seat) {
  const Avatar& player = tick.state.players[seat];
  tick.events.emplace_back(StatusEvent{seat, player.status, player.lives, player.position});
}

Vec2 point_in(const Site& base, const NavMesh& navmesh, Random& random) {
  const Vec2 centre = on_ground(base.position), direction = heading(random.direction());
  // Sliding keeps it on the same side of any cliff or water.
  return navmesh.slide(centre, centre + direction * (inner_base * base.radius * std::sqrt(random.uniform())));
}

}  // namespace

const Site* home_of(const Setup& setup, Seat seat) {
  return setup.rules.has_objectives() ? &setup.world->places.bases[setup.layout.team_of_seat[seat]] : nullptr;
}

int room_in_base(float radius) {
  // About three square metres each, so that a few random tries find a gap.
  return static_cast<int>(inner_base * radius * inner_base * radius);
}

void appear(State& state, const World& world, Seat seat, const Site* base) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    const Vec3 point = world.terrain.surface_at(base != nullptr ? point_in(*base, world.navmesh, state.random)
                                                                : world.navmesh.random_point(state.random));
    const auto in_the_way = [&](const Avatar& other) {
      return other.playing() && ground_distance(other.position, point) < 3 * personal_radius;
    };
    if (std::ranges::any_of(state.players, in_the_way) || (base != nullptr && !base->contains(point)))
      continue;
    Avatar& player = state.players[seat];
    player.status = Status::playing;
    player.position = point;
    player.shielded = base != nullptr;
    player.facing = state.random.direction();
    return;
  }
}

void count_down(const Tick& tick) {
  for (Seat seat = 0; seat < tick.state.seats(); ++seat) {
    Avatar& player = tick.state.players[seat];
    player.cooldown_ticks = std::max(0, player.cooldown_ticks - 1);
    player.disabled_ticks = std::max(0, player.disabled_ticks - 1);
    if (player.status != Status::disabled || player.disabled_ticks > 0) continue;
    appear(tick.state, tick.world(), seat, home_of(tick.setup, seat));
    if (tick.rules().has_objectives()) player.grenades = tick.rules().grenades;
    if (player.playing()) log_status(tick, seat);
  }
}

void take_life(const Tick& tick, Seat seat) {
  Avatar& player = tick.state.players[seat];
  --player.lives;
  player.status = player.lives > 0 ? Status::disabled : Status::out;
  player.disabled_ticks = player.lives > 0 ? to_ticks(tick.rules().disabled_time) : 0;
  player.stance = Stance::standing;
  player.journey.reset();
  player.aim.reset();
  player.moved.reset();
  player.loudest_steps.reset();
  player.noises.clear();
  player.messages.clear();
  log_status(tick, seat);
}

}  // namespace holmgang::paintbol
