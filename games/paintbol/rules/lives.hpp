#pragma once

#include "rules/game.hpp"

namespace holmgang::paintbol {

/// The base where the seat appears. Null in a deathmatch.
const Site* home_of(const Setup& setup, Seat seat);
/// How many players can appear in it at once.
int room_in_base(float radius);

/// Puts a player into play at a random free point: shielded in `base`, or if that is null, anywhere. In the
/// rare case that none is found, it stays disabled.
void appear(State& state, const World& world, Seat seat, const Site* base);

/// Runs down cooldowns, and brings back the players whose time is up.
void count_down(const Tick& tick);

void take_life(const Tick& tick, Seat seat);

}  // namespace holmgang::paintbol
