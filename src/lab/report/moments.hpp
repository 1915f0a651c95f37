#pragma once

#include <cstdint>
#include <optional>

#include "holmgang/ai/estimate.hpp"

namespace holmgang::lab {

/// The mean and sample standard deviation of a stream of numbers, by Welford's method.
class Moments {
 public:
  void add(double value);

  std::int64_t count() const { return count_; }
  double mean() const { return mean_; }
  /// The sum of squared deviations from the mean.
  double squares() const { return squares_; }
  /// From two numbers on.
  std::optional<double> deviation() const;

 private:
  std::int64_t count_ = 0;
  double mean_ = 0, squares_ = 0;
};

/// One sum divided by another, over independent observations of both.
class RatioOfSums {
 public:
  void add(double part, double whole);

  /// Unless the wholes sum to zero.
  std::optional<double> value() const;
  /// With the delta method's interval, if there are enough observations to trust it.
  std::optional<ai::Estimate> estimate() const;

 private:
  Moments parts_, wholes_;
  double products_ = 0;  ///< Of the two deviations.
  std::int64_t informative_ = 0;
};

}  // namespace holmgang::lab
