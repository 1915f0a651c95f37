#pragma once

#include <vector>

#include "rules/game.hpp"

namespace holmgang::paintbol {

/// One attack that hit somebody.
struct Strike {
  Seat attacker = 0;
  Attack attack = Attack::shot;
  std::vector<Seat> victims;
  bool headshot = false;
};

/// Carries out `shoot`, `melee` and `throw_grenade`. Nobody falls yet, so two players can hit each other.
std::vector<Strike> attack(const Tick& tick);

/// Moves the grenades, and adds a strike for each burst that catches somebody.
void fly_grenades(const Tick& tick, std::vector<Strike>& strikes);

}  // namespace holmgang::paintbol
