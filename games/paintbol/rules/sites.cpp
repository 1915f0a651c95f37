#include <algorithm>

#include "rules/objectives.hpp"
#include "rules/sight.hpp"

// Who holds the sites of `zones` and `orders`, and what they score.
namespace holmgang::paintbol {
namespace {

/// The players in a site, who are all of one team unless it is contested.
struct Occupants {
  Occupants(const State& state, const Site& site)
      : seats(players_where(state, [&](const Avatar& player) { return site.contains(player.position); })) {
    if (!seats.empty() && state.players[seats.front()].team == state.players[seats.back()].team)
      team = state.players[seats.front()].team;
  }

  std::vector<Seat> seats;
  std::optional<Team> team;
};

bool ends_a_second(const State& state) { return state.tick % ticks_per_second == 0; }

/// A capture stands still while the zone is contested, and is lost once its takers have gone.
void step_zone(const Tick& tick, SiteState& zone) {
  State& state = tick.state;
  const Occupants occupants(state, tick.world().places.sites[zone.site]);
  if (occupants.seats.empty() || (occupants.team && occupants.team != zone.taker))
    set_owner(tick, zone, zone.owner);
  const auto needed = [&](Team team) {
    return zone.worth > 1 ? std::min(holders_needed, tick.rules().size_of(team)) : 1;
  };
  if (occupants.team && occupants.team != zone.owner &&
      std::ssize(occupants.seats) >= needed(*occupants.team)) {
    zone.taker = occupants.team;
    int weight = 0;
    for (const Seat seat : occupants.seats)
      weight += is_concealed(state.players[seat], tick.setup) ? weight_of_cover : 1;
    zone.progress += static_cast<float>(weight) / static_cast<float>(to_ticks(tick.rules().capture_time));
    if (zone.progress > 0.9999F) {
      set_owner(tick, zone, occupants.team);
      state.keepers[zone.site] = by_lot(state, occupants.seats);
      for (const Seat seat : occupants.seats) ++state.players[seat].objectives.zones_captured;
    }
  }
  if (zone.owner && ends_a_second(state))
    state.players[state.keepers[zone.site]].objectives.points += zone.worth;
}

void step_held_site(const Tick& tick, SiteState& site) {
  const Occupants occupants(tick.state, tick.world().places.sites[site.site]);
  set_owner(tick, site, std::ssize(occupants.seats) >= holders_needed ? occupants.team : std::nullopt);
}

void score_targets(const Tick& tick, Team team) {
  State& state = tick.state;
  const std::vector<int>& targets = state.targets[index_of(team)];
  const auto scores = [&](int site) { return state.sites[site].owner == team && !state.sites[site].denied; };
  const int points = 1 + (std::ranges::all_of(targets, scores) ? points_for_a_pair : 0);
  for (const int site : targets) {
    if (!scores(site)) continue;
    const std::vector<Seat> holders = Occupants(state, tick.world().places.sites[site]).seats;
    // The holders take turns to earn them.
    state.players[holders[state.tick / ticks_per_second % holders.size()]].objectives.points += points;
    for (const Seat seat : holders)
      state.players[seat].objectives.points += state.players[seat].captain ? points_for_a_captain : 0;
  }
}

}  // namespace

void step_sites(const Tick& tick) {
  const Mode mode = tick.rules().mode;
  for (SiteState& site : tick.state.sites) {
    if (mode == Mode::zones) step_zone(tick, site);
    if (mode == Mode::orders) step_held_site(tick, site);
  }
  if (mode != Mode::orders || !ends_a_second(tick.state)) return;
  for (const Team team : both_teams) score_targets(tick, team);
}

void set_owner(const Tick& tick, SiteState& site, std::optional<Team> owner) {
  if (site.owner != owner) tick.events.emplace_back(SiteEvent{site.site, owner});
  site = {.site = site.site, .owner = owner, .worth = site.worth, .denied = site.denied};
}

std::vector<int> draw_targets(Random& random) {
  std::vector<int> sites;
  while (std::ssize(sites) < targets_per_team) {
    if (const int site = random.below(order_sites); std::ranges::count(sites, site) == 0)
      sites.push_back(site);
  }
  std::ranges::sort(sites);
  return sites;
}

void draw_rich_zones(std::vector<SiteState*> zones, int count, int worth, Random& random) {
  for (SiteState* zone : zones) zone->worth = 1;
  for (; count > 0 && !zones.empty(); --count) {
    const auto drawn = zones.begin() + random.below(static_cast<int>(zones.size()));
    (*drawn)->worth = worth;
    zones.erase(drawn);
  }
}

}  // namespace holmgang::paintbol
