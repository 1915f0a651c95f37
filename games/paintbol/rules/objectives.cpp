#include "rules/objectives.hpp"

#include <algorithm>

#include "rules/lives.hpp"
#include "rules/sight.hpp"

namespace holmgang::paintbol {
namespace {

constexpr float flag_reach = 2;
constexpr std::array both_teams{Team::blue, Team::red};

int index_of(Team team) { return static_cast<int>(team); }

std::vector<Seat> players_where(const State& state, const auto& holds) {
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (state.players[seat].playing() && holds(state.players[seat])) seats.push_back(seat);
  }
  return seats;
}

Seat by_lot(State& state, const std::vector<Seat>& seats) {
  return seats[state.random.below(static_cast<int>(seats.size()))];
}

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

void set_owner(const Tick& tick, SiteState& site, std::optional<Team> owner) {
  if (site.owner != owner) tick.events.emplace_back(SiteEvent{site.site, owner});
  site = {.site = site.site, .owner = owner, .worth = site.worth, .denied = site.denied};
}

bool ends_a_second(const State& state) { return state.tick % ticks_per_second == 0; }

/// A capture stands still while the zone is contested, and is lost once its takers have gone.
void step_zone(const Tick& tick, SiteState& zone) {
  State& state = tick.state;
  const Occupants occupants(state, tick.world().places.sites[zone.site]);
  if (occupants.seats.empty() || (occupants.team && occupants.team != zone.taker))
    set_owner(tick, zone, zone.owner);
  const bool are_enough =
      std::ssize(occupants.seats) >= (zone.worth > 1 ? std::min(holders_needed, tick.rules().team_size) : 1);
  if (occupants.team && occupants.team != zone.owner && are_enough) {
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
  State& state = tick.state;
  const Occupants occupants(state, tick.world().places.sites[site.site]);
  set_owner(tick, site, std::ssize(occupants.seats) >= holders_needed ? occupants.team : std::nullopt);
  if (!site.owner || site.denied || !ends_a_second(state) ||
      std::ranges::count(state.targets[index_of(*site.owner)], site.site) == 0)
    return;
  // The holders take turns to earn the point.
  ++state.players[occupants.seats[state.tick / ticks_per_second % occupants.seats.size()]].objectives.points;
  for (const Seat seat : occupants.seats)
    state.players[seat].objectives.points += state.players[seat].captain ? points_for_a_captain : 0;
}

void step_flag(const Tick& tick, Team team) {
  State& state = tick.state;
  Flag& flag = state.flags[index_of(team)];
  std::optional<Team>& at_home = state.sites[index_of(team)].owner;
  const std::vector<Site>& stands = tick.world().places.sites;
  const auto log = [&](FlagChange change, std::optional<Seat> seat) {
    tick.events.emplace_back(FlagEvent{team, change, seat, flag.position});
  };
  const auto send_home = [&](FlagChange change, std::optional<Seat> seat) {
    log(change, seat);
    flag = {stands[index_of(team)].position};
    at_home = team;
  };

  if (const std::optional<Seat> seat = carrier_of(state, team)) {
    Avatar& carrier = state.players[*seat];
    flag.position = carrier.position;
    if (!carrier.playing()) {
      carrier.carries_flag = false;
      flag.return_ticks = to_ticks(tick.rules().flag_return_time);
      log(FlagChange::dropped, seat);
    } else if (stands[index_of(carrier.team)].contains(carrier.position)) {
      carrier.carries_flag = false;
      carrier.objectives.points += points_for_a_capture;
      ++carrier.objectives.flags_captured;
      send_home(FlagChange::captured, seat);
    }
    return;
  }

  const std::vector<Seat> near = players_where(state, [&](const Avatar& player) {
    return ground_distance(player.position, flag.position) <= flag_reach && (player.team != team || !at_home);
  });
  if (near.empty()) {
    if (flag.return_ticks && --*flag.return_ticks == 0) send_home(FlagChange::returned, std::nullopt);
    return;
  }
  const Seat seat = by_lot(state, near);
  Avatar& finder = state.players[seat];
  if (finder.team == team) {
    ++finder.objectives.flags_returned;
    send_home(FlagChange::returned, seat);
    return;
  }
  log(at_home ? FlagChange::grabbed : FlagChange::picked_up, seat);
  if (at_home) {
    finder.objectives.points += points_for_a_grab;
    ++finder.objectives.flags_grabbed;
  }
  finder.carries_flag = true;
  finder.shielded = false;
  flag = {finder.position};
  at_home.reset();
}

/// A captain who is hit loses the command to whoever takes it. Failing that, it falls to the first seat.
void step_command(const Tick& tick, Team team) {
  State& state = tick.state;
  const Rules& rules = tick.rules();
  const Seat first = index_of(team) * rules.team_size;
  Vacancy& vacancy = state.vacancies[index_of(team)];
  for (Seat seat = first; seat < first + rules.team_size; ++seat) {
    Avatar& player = state.players[seat];
    if (!player.captain) continue;
    if (player.playing()) return;
    player.captain = false;
    vacancy = {seat, rules.mode == Mode::orders ? to_ticks(rules.vacancy_time) : 0};
  }
  std::vector<Seat> claimants;
  tick.for_each<TakeCommand>([&](Seat seat, const TakeCommand& /*order*/) {
    if (state.players[seat].team == team && state.players[seat].playing() && seat != vacancy.deposed)
      claimants.push_back(seat);
  });
  vacancy.ticks_left = std::max(0, vacancy.ticks_left - 1);
  if (claimants.empty() && (vacancy.ticks_left > 0 || !state.players[first].playing())) return;
  const Seat captain = claimants.empty() ? first : by_lot(state, claimants);
  state.players[captain].captain = true;
  state.players[captain].objectives.commands_taken += claimants.empty() ? 0 : 1;
  vacancy = {};
  tick.events.emplace_back(CaptainEvent{captain});
}

void deny_site(const Tick& tick, Seat seat, int site) {
  State& state = tick.state;
  Avatar& captain = state.players[seat];
  state.sites[site].denied = true;
  state.have_denied.push_back(captain.team);
  captain.objectives.sites_denied +=
      static_cast<int>(std::ranges::count(state.targets[index_of(other_than(captain.team))], site));
  tick.events.emplace_back(DenialEvent{seat, site});
}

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

std::optional<Seat> carrier_of(const State& state, Team team) {
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (state.players[seat].carries_flag && state.players[seat].team != team) return seat;
  }
  return std::nullopt;
}

std::vector<SeenFlag> lying_flags(const State& state) {
  std::vector<SeenFlag> flags;
  for (int index = 0; index < std::ssize(state.flags); ++index) {
    const auto team = static_cast<Team>(index);
    if (!carrier_of(state, team)) flags.push_back({team, state.flags[index].position});
  }
  return flags;
}

void start_objectives(State& state, const Setup& setup) {
  if (!setup.rules.has_objectives()) return;
  for (const Site& site : setup.world->places.sites) {
    state.sites.push_back({site.id, site.team});
    if (setup.rules.mode == Mode::zones) state.keepers.push_back(0);
    if (setup.rules.mode == Mode::flag) state.flags.push_back({site.position});
  }
  for (const Team team : both_teams) {
    Avatar& first = state.players[index_of(team) * setup.rules.team_size];
    first.captain = first.playing();
    state.vacancies.emplace_back();
    if (setup.rules.mode == Mode::orders) state.targets.emplace_back();
  }
  start_round(state, setup.rules);
}

void step_objectives(const Tick& tick) {
  State& state = tick.state;
  const Rules& rules = tick.rules();
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    Avatar& player = state.players[seat];
    player.shielded =
        player.shielded && player.playing() && home_of(tick.setup, seat)->contains(player.position);
  }
  tick.for_each<Deny>([&](Seat seat, const Deny& order) { deny_site(tick, seat, order.site); });
  for (SiteState& site : state.sites) {
    if (rules.mode == Mode::zones) step_zone(tick, site);
    if (rules.mode == Mode::orders) step_held_site(tick, site);
  }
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

bool objectives_fit(const State& state, const Setup& setup) {
  const std::size_t sites = setup.world->places.sites.size();
  const auto only_in = [&](Mode mode, std::size_t count) { return setup.rules.mode == mode ? count : 0; };
  if (state.sites.size() != sites || state.vacancies.size() != (setup.rules.has_objectives() ? 2U : 0U) ||
      state.keepers.size() != only_in(Mode::zones, sites) || state.flags.size() != only_in(Mode::flag, 2) ||
      state.targets.size() != only_in(Mode::orders, 2))
    return false;
  for (int id = 0; id < std::ssize(state.sites); ++id) {
    if (state.sites[id].site != id) return false;
  }
  const auto are_sites = [&](const std::vector<int>& ids) {
    return std::ssize(ids) == targets_per_team &&
           std::ranges::all_of(ids, [&](int id) { return id >= 0 && id < order_sites; });
  };
  return std::ranges::all_of(state.targets, are_sites) &&
         std::ranges::all_of(state.keepers, [&](Seat seat) { return seat >= 0 && seat < state.seats(); }) &&
         (!state.flags.empty() || std::ranges::none_of(state.players, &Avatar::carries_flag));
}

}  // namespace holmgang::paintbol
