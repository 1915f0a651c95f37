#include "rules/objectives.hpp"

// The mode `flag`. A stand's `owner` tells whether its flag is at home.
namespace holmgang::paintbol {
namespace {

constexpr float flag_reach = 2;

}  // namespace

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

}  // namespace holmgang::paintbol
