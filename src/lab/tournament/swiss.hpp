#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace holmgang::lab {

/// Places in a ranking; the better one comes first.
using RankPair = std::pair<std::size_t, std::size_t>;

/// Pairs the places 0 to `count` - 1, an even number, each with one near it. As few pairs as possible are
/// ones that `have_met`.
std::vector<RankPair> pair_neighbours(std::size_t count,
                                      const std::function<bool(std::size_t, std::size_t)>& have_met);

/// Two more than it takes to single out a winner, but no more than can be played without a rematch.
int default_swiss_rounds(std::size_t agents);

}  // namespace holmgang::lab
