#include "rules/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "holmgang/core/error.hpp"
#include "rules/hauling.hpp"
#include "rules/movement.hpp"

namespace holmgang::steal_tower {
namespace {

constexpr std::array<const char*, most_builders> colours{"blue",   "red",    "green",
                                                         "yellow", "purple", "orange"};
constexpr int most_tower_logs = 1000;

std::optional<Ending> find_ending(const State& state, const Rules& rules) {
  const auto leader = std::ranges::max_element(state.builders, {}, &Builder::stock);
  const bool finished = leader->stock >= rules.goal();
  if (!finished && state.tick < ticks_in(rules.time_limit)) return std::nullopt;
  Ending ending{finished ? "tower" : "time_limit"};
  if (std::ranges::count(state.builders, leader->stock, &Builder::stock) == 1)
    ending.winner = static_cast<int>(leader - state.builders.begin());
  return ending;
}

}  // namespace

Settings StealTower::map_presets(const Layout& layout) {
  // The generator's own sixfold symmetry serves two, three and six builders.
  if (6 % layout.seats() == 0) return {};
  return {{"symmetry", std::to_string(layout.seats())}};
}

Layout StealTower::layout(const Rules& rules, int teams) {
  if (teams < 2 || teams > most_builders)
    throw InputError(
        fmt::format("{} takes 2 to {} agents, one for each builder, not {}", name, most_builders, teams));
  if (rules.goal() < 1 || rules.goal() > most_tower_logs)
    throw InputError(fmt::format("tower: it must have 1 to {} logs, not {}", most_tower_logs, rules.goal()));
  Layout layout{.teams = {colours.begin(), colours.begin() + teams},
                .team_of_seat = std::vector<int>(teams),
                .ticks_per_second = ticks_per_second,
                .ticks_per_turn = ticks_per_turn};
  std::iota(layout.team_of_seat.begin(), layout.team_of_seat.end(), 0);
  return layout;
}

std::shared_ptr<const World> StealTower::prepare(const Setup& setup) {
  const Map& map = *setup.map;
  const Rules& rules = setup.rules;
  const int builders = setup.layout.seats();
  const auto ground = map.prepared<NavMesh>(
      name, [&] { return std::make_shared<const NavMesh>(map, builder_radius, MeshDetail::fine); });
  return map.prepared<World>(
      fmt::format("{} {} {} {} {}", name, builders, rules.logs, rules.boosters, rules.trampolines),
      [&] { return std::make_shared<const World>(map, *ground, arrange(map, *ground, rules, builders)); });
}

State StealTower::start(const Setup& setup, Seed seed) {
  const std::vector<Site>& sites = setup.world->sites;
  State state{.random = Random(seed),
              .builders = std::vector<Builder>(setup.seats.size()),
              .returns = std::vector<int>(sites.size())};
  // Homes are dealt by lot, so that no seat gains even where a map is uneven.
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    state.builders[seat].home = seat;
    std::swap(state.builders[seat].home, state.builders[state.random.below(seat + 1)].home);
  }
  for (Builder& builder : state.builders) {
    builder.position = on_ground(sites[builder.home].position);
    builder.facing = bearing(setup.world->towers[builder.home], sites[builder.home].position);
  }
  return state;
}

void StealTower::step(State& state, const Setup& setup, const Orders<Action>& orders, Events& events) {
  const Tick tick{state, setup, events};
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    for (const Action& order : orders[seat]) take_order(state.builders[seat], *setup.world, order);
    move_builder(tick, seat);
  }
  ++state.tick;
  work_at_warehouses(tick);
  pick_up_items(tick);
  state.ending = find_ending(state, setup.rules);
}

}  // namespace holmgang::steal_tower
