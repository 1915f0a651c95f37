#pragma once

#include "rules/game.hpp"

namespace holmgang::paintbol {

/// The bases and sites of a team mode. They follow from the map and the rules alone. Throws InputError if the
/// map has no room for them.
Scenery place_sites(const Map& map, const NavMesh& navmesh, const Rules& rules);

}  // namespace holmgang::paintbol
