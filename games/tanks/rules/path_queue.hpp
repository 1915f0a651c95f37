#pragma once

#include "rules/game.hpp"

// Tanks wait their turn for an A* search, and all searches of a tick share the rule `path_budget`.
namespace holmgang::tanks {

/// For a way to the tank's destination. A seat that is waiting already keeps its place.
void request_path(State& state, Seat seat);
/// Forgets the tank's destination and path, and its place in the queue.
void cancel_path(State& state, Seat seat);
/// Returns the number of cells that it expanded.
int serve_paths(const Tick& tick);

}  // namespace holmgang::tanks
