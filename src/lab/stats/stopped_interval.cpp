#include "lab/stats/stopped_interval.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace holmgang::lab {
namespace {

/// e^exponent times the normal distribution function at z. Either factor alone may be out of a double's
/// range.
long double scaled_normal_tail(long double exponent, long double z) {
  return std::exp(exponent + std::log(std::erfc(-z / std::numbers::sqrt2_v<long double>) / 2));
}

/// That a standard Brownian motion with this drift reaches `ahead` by time 1, and before `-behind`. It sums
/// the start's mirror images in the two bounds.
double chance_of_first_passage(double drift, double ahead, double behind) {
  const double period = 2 * (ahead + behind);
  const int images = static_cast<int>(std::min(1e5, std::ceil((std::abs(drift) + 10) / period)));
  long double chance = 0;
  for (int image = -images; image <= images; ++image) {
    const double place = ahead + image * period, distance = std::abs(place);
    const long double term = scaled_normal_tail(drift * (ahead - distance), drift - distance) +
                             scaled_normal_tail(drift * (ahead + distance), -drift - distance);
    chance += place > 0 ? term : -term;
  }
  return static_cast<double>(chance);
}

double drift_with_passage_chance(double chance, double ahead, double behind) {
  constexpr int halvings = 30;
  double low = -80, high = 80;
  for (int i = 0; i < halvings; ++i) {
    const double middle = (low + high) / 2;
    (chance_of_first_passage(middle, ahead, behind) < chance ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

double standard_error_of(const ai::Estimate& plain) {
  return (plain.high - plain.value) / ai::estimate_with_error(0, 1).high;
}

ai::Estimate interval_after_stopping(const ai::Estimate& plain, double llr, double other_bound, double gap) {
  const double ahead = std::abs(llr) / gap, behind = std::abs(other_bound) / gap;
  // The lean is about 1 / ahead standard errors.
  constexpr double far_enough_to_ignore = 50;
  if (ahead > far_enough_to_ignore) return plain;
  const auto end_at = [&](double chance) {
    const double errors = drift_with_passage_chance(chance, ahead, behind) - ahead;
    return plain.value + (llr > 0 ? errors : -errors) * standard_error_of(plain);
  };
  const double one = end_at(0.025), other = end_at(0.975);
  return {plain.value, std::min({one, other, plain.value}), std::max({one, other, plain.value})};
}

}  // namespace holmgang::lab
