#pragma once

#include "rules/game.hpp"

namespace holmgang::paintbol {

/// Carries out `move_to`, `stop`, `crouch` and `stand`, then moves everyone one tick along their way.
/// All steps are judged against the same positions, so seat order gives nobody the right of way.
void move_players(const Tick& tick);

}  // namespace holmgang::paintbol
