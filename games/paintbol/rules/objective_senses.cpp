#include <algorithm>

#include "rules/objectives.hpp"
#include "rules/sight.hpp"

// What a seat knows of the objectives, and how the rest is drawn anew.
namespace holmgang::paintbol {
namespace {

constexpr float banner_height = 8, flag_height = 2;

/// A flag on its stand flies from the banner's pole.
bool sees_flag(const State& state, const Setup& setup, Seat seat, const SeenFlag& flag) {
  const auto stand = static_cast<int>(flag.team);
  if (state.sites[stand].owner) return senses_site(state, setup, seat, stand);
  const Avatar& player = state.players[seat];
  return player.playing() && eye_of(player, setup.rules).covers(flag.position) &&
         setup.world->rays.clear(player.eyes(), raised(flag.position, flag_height));
}

/// One that the viewer cannot account for is on its stand, unless it sees the stand empty.
void resample_flag(State& state, const Setup& setup, Seat viewer, Team team, bool was_seen) {
  const auto stand = static_cast<int>(team);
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
  const Seat first = static_cast<int>(team) * setup.rules.team_size;
  const bool passes_on = setup.rules.mode == Mode::orders;
  state.vacancies[static_cast<int>(team)] = {};
  if (std::ranges::any_of(state.players,
                          [&](const Avatar& player) { return player.team == team && player.captain; }))
    return;
  for (Seat seat = first; seat < first + (passes_on ? setup.rules.team_size : 1); ++seat) {
    const bool is_known = team == state.players[viewer].team && (seat == viewer || seen[seat]);
    if (is_known || !state.players[seat].playing()) continue;
    state.players[seat].captain = true;
    return;
  }
  if (passes_on) state.vacancies[static_cast<int>(team)] = {first, to_ticks(setup.rules.vacancy_time)};
}

}  // namespace

bool senses_site(const State& state, const Setup& setup, Seat seat, int site) {
  const Avatar& player = state.players[seat];
  const Site& place = setup.world->places.sites[site];
  if (!player.playing()) return false;
  if (place.contains(player.position)) return true;
  return ground_distance(player.position, place.position) <= setup.rules.sight_range &&
         eye_of(player, setup.rules).covers(place.position) &&
         setup.world->rays.clears_ground(player.eyes(), raised(place.position, banner_height));
}

void sense_objectives(const State& state, const Setup& setup, Seat seat, std::vector<SiteState>& sites,
                      std::vector<SeenFlag>& flags) {
  sites.clear();
  for (const SiteState& site : state.sites) {
    if (senses_site(state, setup, seat, site.site)) sites.push_back(site);
  }
  flags = lying_flags(state);
  std::erase_if(flags, [&](const SeenFlag& flag) { return !sees_flag(state, setup, seat, flag); });
}

std::vector<int> targets_told(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  return player.captain && !state.targets.empty() ? state.targets[static_cast<int>(player.team)]
                                                  : std::vector<int>{};
}

bool may_deny(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  return player.captain && !state.targets.empty() && std::ranges::count(state.have_denied, player.team) == 0;
}

void resample_objectives(State& state, const Setup& setup, Seat viewer, const std::vector<bool>& seen) {
  std::vector<SiteState> sites;
  std::vector<SeenFlag> flags;
  sense_objectives(state, setup, viewer, sites, flags);
  const Rules& rules = setup.rules;
  Avatar& me = state.players[viewer];
  me.objectives = {};
  std::erase_if(state.have_denied, [&](Team team) { return !me.captain || team != me.team; });
  std::vector<SiteState*> unseen;
  for (SiteState& site : state.sites) {
    if (rules.mode != Mode::flag && !senses_site(state, setup, viewer, site.site)) {
      site = {site.site};
      unseen.push_back(&site);
      if (const int lot = state.random.below(3); rules.mode == Mode::zones && lot < 2)
        site.owner = static_cast<Team>(lot);
    }
    if (rules.mode == Mode::zones)
      state.keepers[site.site] = static_cast<int>(site.owner.value_or(Team::blue)) * rules.team_size +
                                 state.random.below(rules.team_size);
  }
  const auto rich_in_sight =
      static_cast<int>(std::ranges::count_if(sites, [](const SiteState& site) { return site.worth > 1; }));
  if (rules.mode == Mode::zones)
    draw_rich_zones(unseen, rules.rich_zones - rich_in_sight, rules.rich_worth, state.random);
  for (const Team team : {Team::blue, Team::red}) {
    resample_captain(state, setup, viewer, seen, team);
    if (rules.mode == Mode::flag)
      resample_flag(state, setup, viewer, team, std::ranges::count(flags, team, &SeenFlag::team) > 0);
    if (rules.mode == Mode::orders && !(me.captain && me.team == team))
      state.targets[static_cast<int>(team)] = draw_targets(state.random);
  }
}

}  // namespace holmgang::paintbol
