#pragma once

#include <cstdint>

namespace holmgang::ai {

/// A measured value with its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// With Wilson's interval, which stays sound for few trials and near 0 and 1. Trials that resemble each
/// other count as fewer, by their `design_effect`.
Estimate estimate_share(std::uint64_t successes, std::uint64_t trials, double design_effect = 1);

/// With the normal interval, which needs a large sample.
Estimate estimate_with_error(double value, double standard_error);

}  // namespace holmgang::ai
