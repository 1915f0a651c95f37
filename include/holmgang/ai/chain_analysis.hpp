#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "holmgang/ai/markov_chain.hpp"

namespace holmgang::ai {

/// States that all lead to each other and to no others. One that is alone in its class is absorbing.
struct ClosedClass {
  std::vector<int> states;
  int period = 1;
  bool reachable = false;  ///< From the start.
  double chance = 0;       ///< To end in this class.

  bool is_absorbing() const { return states.size() == 1; }
};

/// Where a chain goes in the long run, from one start.
struct ChainAnalysis {
  std::vector<ClosedClass> classes;  ///< In order of their first states.
  /// The chance to be absorbed in each state; zero for those that are not absorbing.
  std::vector<double> absorption;
  /// Of the steps to absorption, if that is certain.
  std::optional<double> mean_steps, variance_steps;
  /// Until any closed class is entered, which is always certain. Infinite past the range of a double.
  double mean_transient_steps = 0;

  /// The share of time spent in each state. It always exists.
  Distribution long_run;
  /// Whether the distribution itself converges, and so to `long_run`.
  bool has_limit = false;
  /// If the whole chain has only one.
  std::optional<Distribution> stationary;

  /// A plain sentence for each of the above that is missing.
  std::vector<std::string> notes;
};

/// Throws std::invalid_argument if `start` is not a distribution over the states, and std::range_error if the
/// answer rests on chances below the range of a double.
ChainAnalysis analyse(const MarkovChain& chain, const Distribution& start);

/// Takes time in proportion to the logarithm of `steps` at most. Checks `start` as `analyse` does.
Distribution distribution_after(const MarkovChain& chain, const Distribution& start, std::uint64_t steps);

}  // namespace holmgang::ai
