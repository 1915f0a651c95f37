#pragma once

#include <optional>

#include "holmgang/ai/markov_chain.hpp"

namespace holmgang::ai {

/// Asks what the probability of the step `from` → `to` must be for a walk from `start` to be absorbed in
/// `absorb` with the chance `target`.
struct TuningGoal {
  int start = 0;
  int from = 0;
  int to = 0;
  int absorb = 0;
  double target = 0;
};

struct ChainTuning {
  std::optional<double> value;  ///< None if the target is out of reach.
  /// The chance of absorption as the chain stands, and with the probability at 0, 1/2 and 1.
  double present = 0, at_zero = 0, at_half = 0, at_one = 0;
  /// If so, the chance moves steadily from `at_zero` to `at_one`. If not, it is `at_half` everywhere between,
  /// and differs at an end only where that closes the last way out of a loop.
  bool has_effect = false;
};

/// The rest of the row keeps its proportions. Throws InputError if `absorb` is not absorbing or is `from`,
/// or if the row has no other transition.
ChainTuning tune(const MarkovChain& chain, const TuningGoal& goal);

/// The chain with one probability changed and the rest of its row rescaled.
MarkovChain with_probability(const MarkovChain& chain, int from, int to, double probability);

}  // namespace holmgang::ai
