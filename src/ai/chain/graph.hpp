#pragma once

#include <vector>

#include "holmgang/ai/markov_chain.hpp"

// What follows from which steps are possible at all. No rounding can affect it.
namespace holmgang::ai {

/// The states with a positive entry in `start`, and all that they lead to, in order.
std::vector<int> reachable_states(const MarkovChain& chain, const Distribution& start);

/// For each state, whether it is one of `goals` or leads to one.
std::vector<bool> leads_to(const MarkovChain& chain, const std::vector<int>& goals);

/// Each in order, and in order of their first states.
std::vector<std::vector<int>> closed_classes(const MarkovChain& chain);

/// Every step within a closed class leads from one phase to the next, modulo the period.
struct ClassCycle {
  int period = 1;
  std::vector<int> phase;  ///< By state of the chain; meaningful within the class.
};

ClassCycle cycle_of(const MarkovChain& chain, const std::vector<int>& closed_class);

}  // namespace holmgang::ai
