#pragma once

#include <vector>

#include "rules/game.hpp"

namespace holmgang::paintbol::encoded {

/// For each seat, roughly its share of the points that its team stands to gain soon. They are 0 at the end,
/// so as a reward they only bring later points forward, and leave the order of all returns as it is.
std::vector<double> prospects(const State& state, const Setup& setup);

}  // namespace holmgang::paintbol::encoded
