#pragma once

#include "rules/game.hpp"

namespace holmgang::paintbol {

/// Clears the last tick's sounds and, when a turn starts, what players heard and did in the one before.
void forget_last_turn(State& state);

/// Everyone in reach hears it, except its maker; a thrower does hear its grenade burst.
void make_sound(const Tick& tick, const Sound& sound);

/// One noise for each player who moved in the turn that ends now, at its loudest pace, and one for each
/// flag's carrier.
void sound_footsteps(const Tick& tick);

/// Carries out `communicate`.
void talk(const Tick& tick);

}  // namespace holmgang::paintbol
