#pragma once

#include "rules/game.hpp"

// The team modes. In a deathmatch, the state has no sites, flags or targets, and these find nothing.
namespace holmgang::paintbol {

void start_objectives(State& state, const Setup& setup);
/// After players have moved, been hit and reappeared, and the tick has been counted.
void step_objectives(const Tick& tick);

/// Who carries that team's flag.
std::optional<Seat> carrier_of(const State& state, Team team);
std::vector<SeenFlag> lying_flags(const State& state);
std::vector<int> draw_targets(Random& random);
void draw_rich_zones(std::vector<SiteState*> zones, int count, int worth, Random& random);

// objective_senses.cpp

/// A banner stands above trees and players, so only the ground hides it.
bool senses_site(const State& state, const Setup& setup, Seat seat, int site);
void sense_objectives(const State& state, const Setup& setup, Seat seat, std::vector<SiteState>& sites,
                      std::vector<SeenFlag>& flags);
std::vector<int> targets_told(const State& state, Seat seat);
bool may_deny(const State& state, Seat seat);
/// The last step of `resample_hidden`. `seen` says which players the viewer sees.
void resample_objectives(State& state, const Setup& setup, Seat viewer, const std::vector<bool>& seen);

bool objectives_fit(const State& state, const Setup& setup);

}  // namespace holmgang::paintbol
