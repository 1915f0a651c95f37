#pragma once

#include "rules/game.hpp"

namespace holmgang::tanks {

/// Does nothing unless the tank has a missile, none in flight, and that foe or any.
void launch_missile(const Tick& tick, Seat seat, std::optional<Seat> target);
void fly_missiles(const Tick& tick);
/// Whether a shell of `seat` met a foe's missile along that segment, and so destroyed it.
bool shoot_down_missile(const Tick& tick, Seat seat, Vec3 from, Vec3 to);

}  // namespace holmgang::tanks
