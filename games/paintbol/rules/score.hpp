#pragma once

#include "rules/attacks.hpp"

namespace holmgang::paintbol {

/// Scores and logs this tick's hits, and returns each victim once. Every attacker of a victim is credited,
/// but one who hits the same victim twice only for the better hit, since only one life is taken.
std::vector<Seat> credit(const Tick& tick, std::vector<Strike> strikes);

std::optional<Ending> find_ending(const State& state, const Setup& setup);

}  // namespace holmgang::paintbol
