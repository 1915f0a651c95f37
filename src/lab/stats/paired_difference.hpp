#pragma once

#include <span>

#include "holmgang/ai/estimate.hpp"

namespace holmgang::lab {

/// The mean of independent differences, each from -1 to 1. Its interval is wide enough that `comparisons`
/// of them all hold together with 95% confidence, by Bonferroni's rule. With too few, it is from -1 to 1.
ai::Estimate paired_difference(std::span<const double> differences, int comparisons);

}  // namespace holmgang::lab
