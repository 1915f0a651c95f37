#pragma once

#include "rules/game.hpp"

namespace holmgang::paintbol {

/// Puts a player into play at a random free point. In the rare case that none is found, it stays disabled.
void appear(State& state, const World& world, Seat seat);

/// Runs down cooldowns, and brings back the players whose time is up.
void count_down(const Tick& tick);

void take_life(const Tick& tick, Seat seat);

}  // namespace holmgang::paintbol
