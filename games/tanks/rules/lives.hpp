#pragma once

#include "rules/game.hpp"

// How tanks enter the field, are hurt, mend and are destroyed.
namespace holmgang::tanks {

/// Sets out the tanks that a match begins with.
void deploy(State& state, const Setup& setup);
/// In an assault, lets the enemy base send out its next tank when that is due.
void reinforce(const Tick& tick);
void repair_tanks(const Tick& tick);
/// `seat` has hit the living tank of `victim`.
void strike(const Tick& tick, Seat seat, Seat victim, Weapon weapon, Vec3 position);

int experience_of(const State& state, const Setup& setup, int team);

/// Between the bases. A duel's posts are so close together that tanks which wait at them still meet.
Vec3 draw_post(State& state, const Setup& setup);

}  // namespace holmgang::tanks
