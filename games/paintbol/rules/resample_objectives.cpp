#include <algorithm>
#include <functional>

#include "rules/objectives.hpp"

// What a seat does not know of the objectives is drawn anew.
namespace holmgang::paintbol {
namespace {

/// The viewer knows those that it senses, and so how many of the others are rich.
void resample_sites(State& state, const Setup& setup, Seat viewer) {
  const Rules& rules = setup.rules;
  std::vector<SiteState*> unseen;
  int rich = rules.rich_zones;
  for (SiteState& site : state.sites) {
    if (senses_site(state, setup, viewer, site.site)) {
      rich -= site.worth > 1 ? 1 : 0;
    } else {
      site = {site.site};
      unseen.push_back(&site);
    }
  }
  if (rules.mode != Mode::zones) return;
  draw_rich_zones(unseen, rich, rules.rich_worth, state.random);
  for (SiteState* zone : unseen) {
    const int lot = state.random.below(3);
    if (lot < 2 && state.tick >= to_ticks(rules.capture_time)) zone->owner = static_cast<Team>(lot);
  }
  for (const SiteState& zone : state.sites) {
    const Team team = zone.owner.value_or(Team::blue);
    state.keepers[zone.site] = rules.first_seat_of(team) + state.random.below(rules.size_of(team));
  }
}

/// One that the viewer cannot account for is on its stand, unless it sees the stand empty.
void resample_flag(State& state, const Setup& setup, Seat viewer, Team team, bool was_seen) {
  const auto stand = index_of(team);
  Flag& flag = state.flags[stand];
  std::optional<Team>& at_home = state.sites[stand].owner;
  if (carrier_of(state, team)) return;
  if (!was_seen && (at_home || !senses_site(state, setup, viewer, stand))) {
    flag = {setup.world->places.sites[stand].position};
    at_home = team;
  }
  if (at_home) return;
  if (!was_seen) {
    constexpr int attempts = 100;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      flag.position = setup.world->terrain.surface_at(setup.world->navmesh.random_point(state.random));
      if (!sees_flag(state, setup, viewer, {team, flag.position})) break;
    }
  }
  flag.return_ticks = 1 + state.random.below(to_ticks(setup.rules.flag_return_time));
}

/// Unless the viewer knows the captain, it is the lowest seat in play that could be.
void resample_captain(State& state, const Setup& setup, Seat viewer, const std::vector<bool>& seen,
                      Team team) {
  const Seat first = setup.rules.first_seat_of(team);
  const bool passes_on = setup.rules.mode == Mode::orders;
  state.vacancies[index_of(team)] = {};
  if (std::ranges::any_of(state.players,
                          [&](const Avatar& player) { return player.team == team && player.captain; }))
    return;
  for (Seat seat = first; seat < first + (passes_on ? setup.rules.size_of(team) : 1); ++seat) {
    const bool is_known = team == state.players[viewer].team && (seat == viewer || seen[seat]);
    if (is_known || !state.players[seat].playing()) continue;
    state.players[seat].captain = true;
    return;
  }
  if (passes_on) state.vacancies[index_of(team)] = {first, to_ticks(setup.rules.vacancy_time)};
}

}  // namespace

void resample_objectives(State& state, const Setup& setup, Seat viewer, const std::vector<bool>& seen,
                         const std::vector<SeenFlag>& seen_flags) {
  const Mode mode = setup.rules.mode;
  Avatar& me = state.players[viewer];
  const auto is_led_by_me = [&](Team team) { return me.captain && me.team == team; };
  me.objectives = {};
  std::erase_if(state.have_denied, std::not_fn(is_led_by_me));
  if (mode != Mode::flag) resample_sites(state, setup, viewer);
  for (const Team team : both_teams) {
    resample_captain(state, setup, viewer, seen, team);
    if (mode == Mode::flag)
      resample_flag(state, setup, viewer, team, std::ranges::count(seen_flags, team, &SeenFlag::team) > 0);
    if (mode == Mode::orders && !is_led_by_me(team))
      state.targets[index_of(team)] = draw_targets(state.random);
  }
}

}  // namespace holmgang::paintbol
