#pragma once

#include "rules/game.hpp"

namespace holmgang::steal_tower {

/// Advances unloading and stealing. Loads that arrive in a tick are in before that tick's thefts.
void work_at_warehouses(const Tick& tick);

/// The logs that the seat would get from a rival's warehouse.
int loot(const State& state, const Setup& setup, Seat seat, const Builder& victim);

void pick_up_items(const Tick& tick);

/// The ticks until a taken item is back: from half to one and a half times the rules' mean.
int draw_return_delay(const Rules& rules, SiteKind item, Random& random);

}  // namespace holmgang::steal_tower
