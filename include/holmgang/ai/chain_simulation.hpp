#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "holmgang/ai/estimate.hpp"
#include "holmgang/ai/markov_chain.hpp"

namespace holmgang::ai {

/// Monte Carlo estimates of what `distribution_after` and `analyse` compute.
struct ChainSimulation {
  std::vector<Estimate> distribution;  ///< By state.
  std::vector<Estimate> absorption;    ///< By state.
  /// If absorption is certain and there were two runs or more.
  std::optional<Estimate> mean_steps, variance_steps;
};

/// Walks the chain `runs` times, each for `steps` steps and on until it is in a closed class. Throws
/// InputError before it starts if that is expected to take more than 10^9 steps in all.
ChainSimulation simulate(const MarkovChain& chain, int start, std::uint64_t steps, std::uint64_t runs,
                         Seed seed);

}  // namespace holmgang::ai
