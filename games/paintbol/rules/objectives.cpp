#include "rules/objectives.hpp"

#include <algorithm>

// The order of a team mode's steps, and its rounds.
namespace holmgang::paintbol {
namespace {

void start_round(State& state, const Rules& rules) {
  state.have_denied.clear();
  for (SiteState& site : state.sites) site.denied = false;
  for (std::vector<int>& targets : state.targets) targets = draw_targets(state.random);
  if (rules.mode != Mode::zones) return;
  std::vector<SiteState*> zones(state.sites.size());
  std::ranges::transform(state.sites, zones.begin(), [](SiteState& zone) { return &zone; });
  draw_rich_zones(zones, rules.rich_zones, rules.rich_worth, state.random);
}

}  // namespace

void start_objectives(State& state, const Setup& setup) {
  if (!setup.rules.has_objectives()) return;
  for (const Site& site : setup.world->places.sites) {
    state.sites.push_back({site.id, site.team});
    if (setup.rules.mode == Mode::zones) state.keepers.push_back(0);
    if (setup.rules.mode == Mode::flag) state.flags.push_back({site.position});
  }
  for (const Team team : both_teams) {
    Avatar& first = state.players[setup.rules.first_seat_of(team)];
    first.captain = first.playing();
    state.vacancies.emplace_back();
    if (setup.rules.mode == Mode::orders) state.targets.emplace_back();
  }
  start_round(state, setup.rules);
}

void step_objectives(const Tick& tick) {
  State& state = tick.state;
  const Rules& rules = tick.rules();
  for (Avatar& player : state.players) {
    const Site& base = tick.world().places.bases[index_of(player.team)];
    player.shielded = player.shielded && player.playing() && base.contains(player.position);
  }
  tick.for_each<Deny>([&](Seat seat, const Deny& order) { deny_site(tick, seat, order.site); });
  step_sites(tick);
  for (const Team team : both_teams) {
    step_command(tick, team);
    if (rules.mode == Mode::flag) step_flag(tick, team);
  }
  if (state.tick % to_ticks(rules.round_time) != 0) return;
  start_round(state, rules);
  for (Avatar& player : state.players) player.grenades = rules.grenades;
  for (SiteState& zone : state.sites) {
    if (zone.worth > 1) set_owner(tick, zone, std::nullopt);
  }
  for (int team = 0; team < std::ssize(state.targets); ++team)
    tick.events.emplace_back(TargetsEvent{static_cast<Team>(team), state.targets[team]});
}

}  // namespace holmgang::paintbol
