#include <algorithm>

#include "rules/objectives.hpp"

// Who is captain, and what a captain knows and may do.
namespace holmgang::paintbol {

void step_command(const Tick& tick, Team team) {
  State& state = tick.state;
  const Rules& rules = tick.rules();
  const Seat first = rules.first_seat_of(team);
  Vacancy& vacancy = state.vacancies[index_of(team)];
  for (Seat seat = first; seat < first + rules.size_of(team); ++seat) {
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

std::vector<int> targets_told(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  return player.captain && !state.targets.empty() ? state.targets[index_of(player.team)] : std::vector<int>{};
}

bool may_deny(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  return player.captain && !state.targets.empty() && std::ranges::count(state.have_denied, player.team) == 0;
}

}  // namespace holmgang::paintbol
