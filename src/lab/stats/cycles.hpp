#pragma once

#include "lab/stats/ratings.hpp"

namespace holmgang::lab {

/// The `most` cycles whose narrowest wins are the widest, in that order. `rated` has all the tally's agents,
/// and each cycle starts with the earliest of its three there.
///
/// Each win must pass a sign-flip test, in which a pair of matches is one trial. Its level is shared among
/// the pairings, so that a field without cycles shows one in at most 5% of tournaments, whatever its size.
std::vector<Cycle> find_cycles(const ResultTally& tally, const std::vector<Rating>& rated, std::size_t most);

}  // namespace holmgang::lab
