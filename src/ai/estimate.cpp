#include "holmgang/ai/estimate.hpp"

#include <cmath>

namespace holmgang::ai {
namespace {

constexpr double z_95 = 1.959963984540054;

}  // namespace

Estimate estimate_share(std::uint64_t successes, std::uint64_t trials, double design_effect) {
  if (trials == 0) return {0, 0, 1};
  const auto n = static_cast<double>(trials) / design_effect;
  const auto k = static_cast<double>(successes) / design_effect;
  const double z_squared = z_95 * z_95;
  const double centre = (k + z_squared / 2) / (n + z_squared);
  const double radius = z_95 * std::sqrt(k * (n - k) / n + z_squared / 4) / (n + z_squared);
  return {static_cast<double>(successes) / static_cast<double>(trials), successes == 0 ? 0 : centre - radius,
          successes == trials ? 1 : centre + radius};
}

Estimate estimate_with_error(double value, double standard_error) {
  return {value, value - z_95 * standard_error, value + z_95 * standard_error};
}

}  // namespace holmgang::ai
