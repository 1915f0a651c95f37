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

/// As it leaves the seat's hand.
Grenade thrown(const State& state, const Rules& rules, Seat seat, const ThrowGrenade& order);
/// Changes its velocity by one tick, and returns where it comes to if nothing stops it.
Vec3 fall(Grenade& grenade);

}  // namespace holmgang::paintbol
