#pragma once

#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// The fewest teams that the game's `layout` takes under these rules. One only if it takes no other number,
/// and two if it takes none, so that starting a match gives the game's own refusal.
int fewest_teams(const GameEntry& game, const Instance& rules);

}  // namespace holmgang
