#pragma once

#include <cstdint>
#include <vector>

#include "holmgang/ai/markov_chain.hpp"

// The dense linear algebra. Only algebra.cpp knows Eigen, which is slow to compile. Vectors are indexed by
// the states of the whole chain, and results are zero outside the `states` given.
namespace holmgang::ai {

/// I - Q in factors, where Q holds the steps among some states that every walk leaves in the end. Results
/// past the range of a double are not finite.
class TransientSystem {
 public:
  TransientSystem(const MarkovChain& chain, std::vector<int> states);

  /// How often, on average, a walk from `start` is in each state before it leaves.
  std::vector<double> visits(const Distribution& start) const;
  /// What a walk from each state collects, on average, before it leaves.
  std::vector<double> totals(const std::vector<double>& per_visit) const;

 private:
  std::vector<int> states_;
  std::vector<double> factors_;
};

/// Throws std::range_error unless all of a result are finite.
void check_in_range(const std::vector<double>& result);

Distribution stationary_within(const MarkovChain& chain, const std::vector<int>& closed_class);

/// The distribution after `steps`, where `states` are all that `start` leads to.
Distribution advance_by_squaring(const MarkovChain& chain, const std::vector<int>& states,
                                 const Distribution& start, std::uint64_t steps);

}  // namespace holmgang::ai
