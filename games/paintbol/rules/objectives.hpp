#pragma once

#include "rules/game.hpp"

// The team modes. In a deathmatch, the state has no sites, flags or targets, and these find nothing.
namespace holmgang::paintbol {

inline constexpr std::array both_teams{Team::blue, Team::red};

inline int index_of(Team team) { return static_cast<int>(team); }

/// Of those who are playing, lowest first.
std::vector<Seat> players_where(const State& state, const auto& holds) {
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (state.players[seat].playing() && holds(state.players[seat])) seats.push_back(seat);
  }
  return seats;
}

/// So that no seat is favoured. There must be one.
inline Seat by_lot(State& state, const std::vector<Seat>& seats) {
  return seats[state.random.below(static_cast<int>(seats.size()))];
}

void start_objectives(State& state, const Setup& setup);
/// After players have moved, been hit and reappeared, and the tick has been counted.
void step_objectives(const Tick& tick);

// sites.cpp

void step_sites(const Tick& tick);
void set_owner(const Tick& tick, SiteState& site, std::optional<Team> owner);
std::vector<int> draw_targets(Random& random);
void draw_rich_zones(std::vector<SiteState*> zones, int count, int worth, Random& random);

// flags.cpp

void step_flag(const Tick& tick, Team team);
/// Who carries that team's flag.
std::optional<Seat> carrier_of(const State& state, Team team);
std::vector<SeenFlag> lying_flags(const State& state);

// command.cpp

/// A captain who is hit loses the command to whoever takes it. Failing that, it falls to the first seat.
void step_command(const Tick& tick, Team team);
void deny_site(const Tick& tick, Seat seat, int site);
std::vector<int> targets_told(const State& state, Seat seat);
bool may_deny(const State& state, Seat seat);

// objective_senses.cpp

/// A banner stands above trees and players, so only the ground hides it.
bool senses_site(const State& state, const Setup& setup, Seat seat, int site);
/// A flag on its stand flies from the banner's pole.
bool sees_flag(const State& state, const Setup& setup, Seat seat, const SeenFlag& flag);
void sense_objectives(const State& state, const Setup& setup, Seat seat, std::vector<SiteState>& sites,
                      std::vector<SeenFlag>& flags);

// resample_objectives.cpp

/// The last step of `resample_hidden`. `seen`, by seat, and `seen_flags` are what the viewer saw before the
/// first step.
void resample_objectives(State& state, const Setup& setup, Seat viewer, const std::vector<bool>& seen,
                         const std::vector<SeenFlag>& seen_flags);

}  // namespace holmgang::paintbol
