#pragma once

#include <vector>

#include "lab/balance/samples.hpp"

namespace holmgang::lab::balancing {

/// What the curve says of one value.
struct Reading {
  double value = 0;
  double rate = 0;
  double error = 0;  ///< The rate's standard error.
  double low = 0;    ///< With `high`, a 95% interval.
  double high = 0;
};

/// The win rate as a function of the knob. Its log-odds run straight between the sampled values, its
/// knots, and bend at each only as far as the samples insist. It assumes no other shape, nor a direction.
class Curve {
 public:
  /// Needs at least two values.
  explicit Curve(const Samples& samples);

  const std::vector<double>& knots() const { return knots_; }
  /// For a value from the first knot to the last.
  Reading at(double value) const;
  /// Where it passes through `rate`, in order.
  std::vector<double> crossings(double rate) const;
  /// The knots on either side of a value. A knot is the lower one, unless it is the last.
  std::pair<double, double> bracket(double value) const;

 private:
  std::size_t segment_of(double value) const;

  std::vector<double> knots_;
  // Of the log-odds at each knot.
  std::vector<double> heights_, variances_, covariances_with_next_;
};

/// The directions in which the rate moves by more than chance explains.
struct Trend {
  bool rises = false;
  bool falls = false;
};

Trend trend_of(const Samples& samples);

}  // namespace holmgang::lab::balancing
