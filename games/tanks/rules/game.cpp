#include "rules/game.hpp"

#include <fmt/core.h>

#include "holmgang/core/error.hpp"
#include "rules/lives.hpp"
#include "rules/missiles.hpp"
#include "rules/movement.hpp"
#include "rules/path_queue.hpp"
#include "rules/shells.hpp"
#include "rules/steering.hpp"

namespace holmgang::tanks {
namespace {

/// Makes room for the most that a match can hold, so that no later tick allocates. It is done at each tick,
/// because a copied or loaded state has lost that room.
void reserve_pools(const Tick& tick) {
  State& state = tick.state;
  const Rules& rules = tick.rules();
  const std::size_t seats = state.tanks.size();
  const float fastest_reload =
      std::min({rules.player_reload, rules.enemy_reload, rules.duel_reload, rules.spawn_time});
  // Twice over, for rounding to ticks and for new tanks, which come loaded.
  const std::size_t shells = seats * (2 * static_cast<std::size_t>(rules.shell_life / fastest_reload) + 4);
  if (state.shells.capacity() >= shells && tick.events.capacity() >= shells) return;
  state.shells.reserve(shells);
  state.path_queue.reserve(seats);
  for (Tank& tank : state.tanks) tank.helm.path.reserve(most_corners);
  for (Missile& missile : state.missiles) {
    missile.course.controls.reserve(Course::most_controls);
    missile.course.curve.reserve(Course::most_points);
  }
  tick.events.reserve(shells + 4 * seats + 1);
}

void take_orders(const Tick& tick, Seat seat, const std::vector<Action>& orders) {
  Tank& tank = tick.state.tanks[seat];
  if (!tank.alive()) return;
  for (const Action& order : orders) {
    take_helm_order(tick.state, seat, order);
    if (const auto* trigger = std::get_if<Trigger>(&order)) tank.trigger = trigger->held;
    if (const auto* launch = std::get_if<Launch>(&order)) launch_missile(tick, seat, launch->target);
    if (std::holds_alternative<Fire>(order)) fire_shell(tick, seat);
  }
  if (tank.trigger) fire_shell(tick, seat);
  tank.reload = std::max(0, tank.reload - 1);
}

std::optional<Ending> assault_ending(const State& state, const Rules& rules) {
  if (!rules.endless && state.tallies[0].kills >= rules.kills_to_win) return Ending{"kills", 0};
  if (!state.tanks[0].alive()) return Ending{"destroyed", 1};
  if (!rules.endless && state.tick >= ticks_in(rules.time_limit)) return Ending{"time_limit", 1};
  return std::nullopt;
}

std::optional<Ending> duel_ending(const State& state, const Setup& setup) {
  std::array<int, 2> health{};
  for (Seat seat = 0; seat < state.seats(); ++seat)
    health.at(team_of(setup, seat)) += state.tanks[seat].health;
  const bool wiped_out = health[0] == 0 || health[1] == 0;
  if (!wiped_out && state.tick < ticks_in(setup.rules.time_limit)) return std::nullopt;
  Ending ending{wiped_out ? "destroyed" : "time_limit"};
  if (health[0] != health[1]) ending.winner = health[0] > health[1] ? 0 : 1;
  return ending;
}

}  // namespace

Settings Tanks::map_presets(const Layout& layout) {
  return {{"size", "120"}, {"density", "0.6"}, {"symmetry", layout.symmetric ? "2" : "1"}};
}

Layout Tanks::layout(const Rules& rules, int teams) {
  const bool duel = rules.mode == Mode::duel;
  if (teams != 2) {
    throw InputError(fmt::format("{} takes 2 agents, {}, not {}", name,
                                 duel ? "one for each team" : "the player's and the enemies'", teams));
  }
  Layout layout{.teams = {duel ? "blue" : "player", duel ? "red" : "enemy"},
                .team_of_seat = std::vector<int>(duel ? rules.team_size : 1, 0),
                .ticks_per_second = ticks_per_second,
                .ticks_per_turn = ticks_per_turn,
                .symmetric = duel};
  layout.team_of_seat.resize(duel ? 2 * rules.team_size : 1 + rules.enemies, 1);
  return layout;
}

std::shared_ptr<const World> Tanks::prepare(const Setup& setup) {
  for (Seat seat = 0; seat < setup.layout.seats(); ++seat) {
    const Model tank = setup.seats[seat].tank;
    if (tank != SeatOptions{}.tank && !is_player(setup, seat)) {
      throw InputError(
          fmt::format("tank={} is for the player of an assault, but seat {} is {}", name_of(tank), seat,
                      setup.rules.mode == Mode::duel ? "in a duel, whose tanks are equal" : "an enemy"));
    }
  }
  auto world = setup.map->prepared<World>(name, [&] { return std::make_shared<const World>(*setup.map); });
  const auto room = std::min(std::ssize(world->bases[0].berths), std::ssize(world->bases[1].berths));
  if (setup.rules.mode == Mode::duel && room < setup.rules.team_size) {
    throw InputError(
        fmt::format("team_size: the map has room for {} tanks a side, not {}", room, setup.rules.team_size));
  }
  return world;
}

State Tanks::start(const Setup& setup, Seed seed) {
  const std::size_t seats = setup.seats.size();
  State state{.random = Random(seed),
              .tanks = std::vector<Tank>(seats),
              .missiles = std::vector<Missile>(seats),
              .tallies = std::vector<Tally>(seats)};
  deploy(state, setup);
  return state;
}

void Tanks::step(State& state, const Setup& setup, const Orders<Action>& orders, Events& events) {
  const Tick tick{state, setup, events};
  reserve_pools(tick);
  // The lot decides who joins the path queue first, and whose shell is the one that kills.
  const Seat first = state.random.below(state.seats());
  for (Seat seat = first; seat < state.seats(); ++seat) take_orders(tick, seat, orders[seat]);
  for (Seat seat = 0; seat < first; ++seat) take_orders(tick, seat, orders[seat]);
  serve_paths(tick);
  move_tanks(tick);
  ++state.tick;
  repair_tanks(tick);
  fly_shells(tick);
  fly_missiles(tick);
  reinforce(tick);
  state.ending =
      setup.rules.mode == Mode::duel ? duel_ending(state, setup) : assault_ending(state, setup.rules);
}

double Tanks::score(const State& state, const Setup& setup, Seat seat) {
  return is_player(setup, seat) ? state.tallies[seat].gold : state.tallies[seat].damage_dealt;
}

bool Tanks::can_resume(const State& state, const Setup& setup) {
  constexpr float beyond_any_shot = 20'000;
  const std::size_t seats = setup.seats.size();
  if (state.tanks.size() != seats || state.missiles.size() != seats || state.tallies.size() != seats)
    return false;
  const auto is_seat = [&](Seat seat) { return seat >= 0 && seat < state.seats(); };
  const auto is_shot = [&](const auto& seen) {
    return is_seat(seen.seat) && glm::length(seen.position) + glm::length(seen.velocity) < beyond_any_shot;
  };
  const auto tank_fits = [&](const Tank& tank) {
    return tank.level != Level::mixed && setup.world->terrain.contains(tank.place());
  };
  const auto shell_fits = [&](const Shell& shell) { return is_shot(shell.seen) && shell.reach >= 0; };
  const auto missile_fits = [&](const Missile& missile) {
    return is_shot(missile.seen) && is_seat(missile.seen.target) &&
           (!missile.flying || !missile.course.curve.empty());
  };
  const PathGrid& grid = setup.world->grid;
  const bool job_fits =
      !state.path_job || (!state.path_queue.empty() &&
                          grid.connected(state.path_job->search.start, state.path_job->search.goal));
  const int winner = state.ending ? state.ending->winner.value_or(0) : 0;
  return !find_invalid(ref_to(state)) && job_fits && (winner == 0 || winner == 1) &&
         std::ranges::all_of(state.tanks, tank_fits) && std::ranges::all_of(state.shells, shell_fits) &&
         std::ranges::all_of(state.missiles, missile_fits) && std::ranges::all_of(state.path_queue, is_seat);
}

}  // namespace holmgang::tanks
