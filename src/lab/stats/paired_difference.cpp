#include "lab/stats/paired_difference.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numeric>

namespace holmgang::lab {

// The score interval: all means m with (sum of d - m)^2 <= z^2 * sum of (d - m)^2. The spread counts one
// more difference of each extreme, or differences that are all alike would give an interval of no width.
ai::Estimate paired_difference(std::span<const double> differences, int comparisons) {
  const auto count = static_cast<double>(differences.size());
  const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / std::max(count, 1.0);
  const double z_squared = 2 * std::pow(boost::math::erfc_inv(0.05 / comparisons), 2);
  if (count <= z_squared) return {mean, -1, 1};
  double spread = 2;
  for (const double difference : differences) spread += (difference - mean) * (difference - mean);
  const double reach = std::sqrt(z_squared * spread / (count * (count - z_squared)));
  return {mean, std::max(mean - reach, -1.0), std::min(mean + reach, 1.0)};
}

}  // namespace holmgang::lab
