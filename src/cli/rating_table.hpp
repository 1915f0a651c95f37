#pragma once

#include "holmgang/core/value.hpp"
#include "lab/stats/ratings.hpp"

namespace holmgang::cli {

/// The list that goes under the key `ratings`.
Value ratings_json(const lab::Ratings& ratings);
/// One table for each group, on stdout.
void print_ratings(const lab::Ratings& ratings);
/// On stderr, so call it with `--json` too.
void warn_of_caveats(const lab::Ratings& ratings);

}  // namespace holmgang::cli
