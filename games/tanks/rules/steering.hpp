#pragma once

#include "rules/game.hpp"

namespace holmgang::tanks {

/// Takes a Drive, Head or MoveTo, and ignores the other orders.
void take_helm_order(State& state, Seat seat, const Action& order);
/// The controls with which a living tank carries out its lasting order in this tick.
Controls steer(const Tick& tick, Seat seat);

}  // namespace holmgang::tanks
