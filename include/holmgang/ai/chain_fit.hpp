#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "holmgang/ai/estimate.hpp"
#include "holmgang/ai/markov_chain.hpp"

namespace holmgang::ai {

/// The states of one walk, by name, one for each step.
using StateSequence = std::vector<std::string>;

struct ChainFit {
  /// A state that was never left is absorbing. The commonest start comes first and those
  /// come last; otherwise they are in order of name.
  MarkovChain chain;
  Distribution start;                              ///< The shares of the sequences' first states.
  std::vector<std::vector<std::uint64_t>> counts;  ///< Of the steps seen, as `counts[from][to]`.
  /// Likewise: the variance of a share between sequences, over that of independent steps. It is at least 1.
  std::vector<std::vector<float>> design_effects;

  /// One row of the matrix with intervals. They span 0 to 1 for a state that was only ever the last.
  std::vector<Estimate> estimates(int from) const;
};

/// The chain under which the sequences are likeliest. Their order does not matter. Throws InputError if they
/// hold no step, or more states than a chain may have.
ChainFit fit_chain(std::span<const StateSequence> sequences);

/// A summary of the steps to absorption.
struct WalkLengths {
  static constexpr std::array levels{0.1, 0.25, 0.5, 0.75, 0.9};

  double mean = 0;
  double deviation = 0;
  /// For each level, the fewest steps within which that share of walks has ended.
  std::array<std::optional<double>, levels.size()> quantiles;
};

/// What a fitted chain predicts, beside what some sequences did.
struct FitCheck {
  struct Ending {
    int state = 0;
    double predicted = 0;
    Estimate observed;
  };

  std::vector<Ending> endings;  ///< One for each absorbing state.
  std::uint64_t sequences = 0;
  std::uint64_t unabsorbed = 0;                  ///< The sequences that reach no absorbing state.
  std::optional<WalkLengths> predicted_lengths;  ///< If absorption is certain.
  std::optional<WalkLengths> observed_lengths;   ///< Of the absorbed sequences, if there are any.
};

/// A fit reproduces the endings of its own sample by construction, so judge it on other sequences, and on
/// the spread of lengths.
FitCheck check_fit(const ChainFit& fit, std::span<const StateSequence> sequences);

}  // namespace holmgang::ai
