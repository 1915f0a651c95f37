#pragma once

#include <vector>

#include "holmgang/steal_tower/player.hpp"

namespace holmgang::steal_tower {

/// The bots measure by partial paths. Stored matches are rebuilt by playing them again, so that cannot
/// change.
inline constexpr bool partial_paths = true;

/// The logs, boosters and warehouses at which it would get something now.
std::vector<Site> targets_for(const Player& me);

/// Whether the site is one of those, or its home while it carries logs.
bool offers(const Player& me, const Site& site);

/// A state's name for going there.
const char* state_name_for(const Player& me, const Site& site);

/// Orders the move, unless it is on its way there or has arrived.
void head_for(Player& me, const Site& site);

/// Whether it is unloading or stealing.
bool is_working(const Player& me);

/// Its pick-ups, thefts and unloadings so far. A change in this is news.
int deeds_of(const Player& me);

}  // namespace holmgang::steal_tower
