#pragma once

#include <numbers>

#include "holmgang/core/math.hpp"

namespace holmgang::lab {

/// 400 Elo stand for odds of ten to one.
inline constexpr double elo_per_logit = 400 / std::numbers::ln10;

/// Near an even score, the lead of one match in standard deviations is its Elo over this.
inline constexpr double elo_per_deviation = 2 * elo_per_logit;

/// The share of points that goes with a lead of so many logits.
inline double expected_share(double logits) {
  const double odds = exponential(logits < 0 ? logits : -logits);
  return (logits < 0 ? odds : 1) / (1 + odds);
}

}  // namespace holmgang::lab
