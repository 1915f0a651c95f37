#include "rules/game.hpp"

#include <fmt/core.h>

#include "holmgang/core/error.hpp"
#include "holmgang/world/advice.hpp"
#include "holmgang/world/grid.hpp"
#include "rules/aiming.hpp"
#include "rules/attacks.hpp"
#include "rules/hearing.hpp"
#include "rules/lives.hpp"
#include "rules/movement.hpp"
#include "rules/objectives.hpp"
#include "rules/placement.hpp"
#include "rules/score.hpp"
#include "rules/sight.hpp"

namespace holmgang::paintbol {
namespace {

constexpr float least_area_per_player = 10;

void check_team_fits_mode(const Rules& rules, Team team) {
  const int size = rules.size_of(team);
  const char* rule = team == Team::red && rules.red_team_size ? "red_team_size" : "team_size";
  if (rules.mode == Mode::orders && size < holders_needed)
    throw InputError(
        fmt::format("the mode orders needs a {} of {} or more, to hold a site", rule, holders_needed));
  if (const int room = room_in_base(rules.base_radius); size > room) {
    throw InputError(
        fmt::format("a base of radius {} m has room for {} players, not {}; raise base_radius, or lower {}",
                    rules.base_radius, room, size, rule));
  }
}

}  // namespace

World::World(const Map& map, Navigation navigation)
    : terrain(map.terrain()),
      navmesh(map, personal_radius, navigation == Navigation::quick ? MeshDetail::quick : MeshDetail::coarse),
      rays(map) {
  for (const Object& object : map.objects()) {
    const Box box = object.bounds();
    objects.push_back({object.kind, object.position, box.high - box.low});
  }
  walkable.reserve(terrain.water.size());
  for (int cell = 0; cell < std::ssize(terrain.water); ++cell) walkable.push_back(terrain.walkable(cell));
  covered.resize(walkable.size());
  for (const Object& object : map.objects())
    Grid::of(terrain).for_cells_under(object.footprint(), cover_reach,
                                      [&](int cell) { covered[cell] = true; });
}

Settings PaintBol::presets(const Rules& rules) {
  const Setting navigation{"navigation", name_of(Navigation::quick)};
  if (!rules.has_objectives()) return {navigation};
  return {navigation,
          {"lives", "1000"},
          {"disabled_time", rules.mode == Mode::flag ? "20" : "8"},
          {"round_time", rules.mode == Mode::zones ? "75" : "100"},
          {"talk_range", "200"},
          {"voices", "true"},
          {"concealed_beyond", "25"},
          {"grenade_speed", "30"},
          {"grenade_fuse", "1"}};
}

Layout PaintBol::layout(const Rules& rules, int teams) {
  if (teams != 2) throw InputError(fmt::format("paintbol takes 2 agents, one for each team, not {}", teams));
  Layout layout{.teams = {name_of(Team::blue), name_of(Team::red)},
                .ticks_per_second = ticks_per_second,
                .ticks_per_turn = ticks_per_turn,
                .symmetric = rules.size_of(Team::blue) == rules.size_of(Team::red)};
  for (const Team team : both_teams) {
    if (rules.has_objectives()) check_team_fits_mode(rules, team);
    layout.team_of_seat.insert(layout.team_of_seat.end(), rules.size_of(team), index_of(team));
  }
  return layout;
}

std::shared_ptr<const World> PaintBol::prepare(const Setup& setup) {
  const Rules& rules = setup.rules;
  const std::string ground = fmt::format("{} {}", name, name_of(rules.navigation));
  auto world = setup.map->prepared<World>(
      ground, [&] { return std::make_shared<const World>(*setup.map, rules.navigation); });
  const float needed = least_area_per_player * static_cast<float>(setup.layout.seats());
  if (world->navmesh.area() < needed) {
    throw InputError(fmt::format(
        "the map has {:.0f} square metres of connected walkable ground, but {} players need {:.0f}; "
        "lower team_size, or {}",
        world->navmesh.area(), setup.layout.seats(), needed, how_to_gain_ground(*setup.map)));
  }
  if (!rules.has_objectives()) return world;
  const std::string key = fmt::format("{} {} {} {} {}", ground, name_of(rules.mode), rules.zones,
                                      rules.site_radius, rules.base_radius);
  return setup.map->prepared<World>(key, [&] {
    auto with_places = std::make_shared<World>(*world);
    with_places->places = place_sites(*setup.map, world->navmesh, rules);
    return with_places;
  });
}

State PaintBol::start(const Setup& setup, Seed seed) {
  State state{.random = Random(seed)};
  for (const int team : setup.layout.team_of_seat) {
    state.players.push_back({.team = static_cast<Team>(team),
                             .status = Status::disabled,
                             .lives = setup.rules.lives,
                             .grenades = setup.rules.grenades,
                             .last_saw = std::vector(setup.layout.team_of_seat.size(), Avatar::never)});
  }
  for (Seat seat = 0; seat < state.seats(); ++seat) appear(state, *setup.world, seat, home_of(setup, seat));
  start_objectives(state, setup);
  record_sightings(state, setup);
  return state;
}

void PaintBol::step(State& state, const Setup& setup, const Orders<Action>& orders, Events& events) {
  const Tick tick{state, setup, orders, events};
  forget_last_turn(state);

  // Attacks and talk come before anyone moves, so they meet the very state that was decided from.
  take_aim_orders(tick);
  std::vector<Strike> strikes = attack(tick);
  talk(tick);
  move_players(tick);
  fly_grenades(tick, strikes);

  const std::vector<Seat> victims = credit(tick, std::move(strikes));
  count_down(tick);
  for (const Seat victim : victims) take_life(tick, victim);

  ++state.tick;
  if (setup.rules.has_objectives()) step_objectives(tick);
  track_targets(tick);
  if (state.at_turn()) {
    sound_footsteps(tick);
    record_sightings(state, setup);
  }
  state.ending = find_ending(state, setup);
}

}  // namespace holmgang::paintbol
