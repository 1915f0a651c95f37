#pragma once

#include <map>
#include <string>

#include "lab/stats/ratings.hpp"
#include "lab/store/records.hpp"

namespace holmgang::lab {

/// One sentence on who is best, which claims only what the ratings' intervals bear out. `faults` are by the
/// names in `ratings`. With `fixed_roles`, the agents did not swap sides.
std::string conclusion_of(const Ratings& ratings, const std::map<std::string, FaultSummary>& faults,
                          bool fixed_roles);

}  // namespace holmgang::lab
