#pragma once

#include "holmgang/ai/chain_analysis.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang::lab {

/// What a chain's report draws: its curves from `start`, its graph and its matrix. However large the chain,
/// these stay small and take seconds at most. The curves go on until the chain has settled, or to `steps` if
/// that is not much later. web/src/reports/chain/types.ts has the form.
Value chain_pictures(const ai::MarkovChain& chain, int start, std::uint64_t steps,
                     const ai::ChainAnalysis& analysis);

}  // namespace holmgang::lab
