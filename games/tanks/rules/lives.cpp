#include "rules/lives.hpp"

#include "rules/path_queue.hpp"

namespace holmgang::tanks {
namespace {

Level draw_level(State& state, const Setup& setup, Seat seat) {
  if (setup.seats[seat].level != Level::mixed) return setup.seats[seat].level;
  const int experience = experience_of(state, setup, team_of(setup, seat));
  if (experience > experience_for_advanced) return static_cast<Level>(state.random.below(3));
  return experience > experience_for_intermediate ? static_cast<Level>(state.random.below(2))
                                                  : Level::beginner;
}

void send_out(State& state, const Setup& setup, Seat seat, Vec3 berth, float facing) {
  const Build build = build_of(setup, seat);
  Tank& tank = state.tanks[seat];
  ++tank.life;
  tank.level = draw_level(state, setup, seat);
  tank.health = build.health;
  const bool armed =
      setup.rules.mode == Mode::duel || is_player(setup, seat) || tank.level == Level::advanced;
  tank.missiles = armed ? setup.rules.missiles : 0;
  tank.position = berth;
  tank.motion = {facing};
  tank.reload = 0;
  tank.repair = ticks_in(build.repair_time);
  tank.hit_at.reset();
  tank.post = draw_post(state, setup);
}

void wreck(State& state, Seat seat) {
  cancel_path(state, seat);
  Tank& tank = state.tanks[seat];
  tank.helm.controls = {};
  tank.helm.bearing.reset();
  tank.trigger = false;
  tank.motion.speed = 0;
  tank.step = {};
  ++state.tallies[seat].deaths;
  for (Missile& missile : state.missiles) missile.homing = missile.homing && missile.seen.target != seat;
}

}  // namespace

Vec3 draw_post(State& state, const Setup& setup) {
  constexpr float duel_spread = 12;
  const World& world = *setup.world;
  const Vec2 one = on_ground(world.bases[0].position());
  const Vec2 other = on_ground(world.bases[1].position());
  const float spread = setup.rules.mode == Mode::duel ? duel_spread : 0.4F * glm::distance(one, other);
  const Vec2 direction = heading(state.random.direction());
  const Vec2 point = (one + other) / 2.F + direction * (spread * std::sqrt(state.random.uniform()));
  return world.terrain.surface_at(world.reachable_near(point));
}

void deploy(State& state, const Setup& setup) {
  const Rules& rules = setup.rules;
  const bool duel = rules.mode == Mode::duel;
  // By lot, so that no team gains where a map is uneven.
  const int swapped = duel ? state.random.below(2) : 0;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    const Base& base = setup.world->bases.at(team_of(setup, seat) ^ swapped);
    state.tanks[seat].position = state.tanks[seat].post = base.position();
    if (duel || seat <= 1)
      send_out(state, setup, seat, base.berths[duel ? seat % rules.team_size : 0], base.facing);
  }
  state.spawn_wait = ticks_in(rules.spawn_time);
}

void reinforce(const Tick& tick) {
  State& state = tick.state;
  if (tick.rules().mode != Mode::assault) return;
  // The seat that has had the fewest tanks goes first, so that all get their turn.
  std::optional<Seat> next;
  for (Seat seat = 1; seat < state.seats(); ++seat) {
    const Tank& tank = state.tanks[seat];
    if (!tank.alive() && (!next || tank.life < state.tanks[*next].life)) next = seat;
  }
  if (!next) return;
  state.spawn_wait = std::max(0, state.spawn_wait - 1);
  if (state.spawn_wait > 0) return;

  const Base& base = tick.world().bases[1];
  const auto berth = std::ranges::find_if(base.berths, [&](Vec3 spot) {
    return std::ranges::none_of(state.tanks, [&](const Tank& tank) {
      return tank.alive() && ground_distance(tank.position, spot) < 2 * tank_radius;
    });
  });
  if (berth == base.berths.end()) return;
  send_out(state, tick.setup, *next, *berth, base.facing);
  state.spawn_wait = ticks_in(tick.rules().spawn_time);
  tick.events.emplace_back(SpawnEvent{*next, state.tanks[*next].level, *berth});
}

void repair_tanks(const Tick& tick) {
  for (Seat seat = 0; seat < tick.state.seats(); ++seat) {
    Tank& tank = tick.state.tanks[seat];
    if (!tank.alive() || --tank.repair > 0) continue;
    const Build build = build_of(tick.setup, seat);
    tank.health = std::min(build.health, tank.health + build.repair);
    tank.repair = ticks_in(build.repair_time);
  }
}

void strike(const Tick& tick, Seat seat, Seat victim, Weapon weapon, Vec3 position) {
  State& state = tick.state;
  Tank& tank = state.tanks[victim];
  Tally& tally = state.tallies[seat];
  const bool by_shell = weapon == Weapon::shell;
  const int damage =
      std::min(tank.health, by_shell ? tick.rules().shell_damage : tick.rules().missile_damage);
  tank.health -= damage;
  tank.hit_at = state.tick;
  ++(by_shell ? tally.shell_hits : tally.missile_hits);
  tally.damage_dealt += damage;
  state.tallies[victim].damage_taken += damage;
  tick.events.emplace_back(HitEvent{seat, victim, weapon, damage, position});
  if (tank.alive()) return;

  const int gold = is_player(tick.setup, seat) ? gold_for(tank.level) : 0;
  ++tally.kills;
  tally.gold += gold;
  wreck(state, victim);
  tick.events.emplace_back(KillEvent{seat, victim, gold, tank.position});
}

int experience_of(const State& state, const Setup& setup, int team) {
  constexpr std::int64_t most = std::numeric_limits<int>::max();
  std::int64_t experience = 0;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (team_of(setup, seat) != team) continue;
    const Tally& tally = state.tallies[seat];
    experience += std::int64_t{tally.shell_hits} * experience_per_shell +
                  std::int64_t{tally.missile_hits} * experience_per_missile;
  }
  return static_cast<int>(std::min(experience, most));
}

}  // namespace holmgang::tanks
