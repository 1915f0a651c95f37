#pragma once

#include <cstdint>
#include <map>

#include "holmgang/ai/estimate.hpp"

namespace holmgang::lab::balancing {

/// The first agent's results at one value of the knob. Matches on one map resemble each other, so they are
/// kept by map. Points are multiples of a half, so their sums do not depend on the order of adding.
class Sample {
 public:
  void add(std::int64_t map, double points, std::int64_t matches = 1);
  void add(const Sample& other);

  std::int64_t matches() const { return total_.matches; }
  std::int64_t maps() const { return std::ssize(by_map_); }
  double rate() const { return total_.points / static_cast<double>(total_.matches); }
  /// The rate, moved off 0 and 1 by half a match.
  double inner_rate() const { return (total_.points + 0.5) / (static_cast<double>(total_.matches) + 1); }

  /// Of the rate: from the spread between maps, but never less than if the matches were independent.
  double variance() const;
  /// Of the two rates, through the maps that they share.
  double covariance(const Sample& other) const;
  /// In standard errors of a sign-flip test, in which each map is one trial. Both must have played equally
  /// often on each.
  double lead_over(const Sample& other) const;
  /// How many of these matches are worth one independent match.
  double design_effect() const { return variance() / independent_variance(); }
  ai::Estimate estimate() const;

 private:
  struct Score {
    double points = 0;
    std::int64_t matches = 0;
  };

  double independent_variance() const;
  /// What a map adds to the error of the rate.
  double residual(const Score& score) const;

  Score total_;
  std::map<std::int64_t, Score> by_map_;
};

/// By the knob's value.
using Samples = std::map<double, Sample>;

}  // namespace holmgang::lab::balancing
