#pragma once

#include <map>

#include "holmgang/ai/chain_fit.hpp"

namespace holmgang::ai {

/// All that a fit needs of one sequence. Its size depends on how many states it visits, not on its length.
struct WalkSummary {
  struct Visit {
    int state = 0;
    std::uint64_t step = 0;
  };
  struct Move {
    int from = 0, to = 0;
    std::uint64_t count = 0;
  };

  std::vector<Visit> first_visits;  ///< In order.
  std::vector<Move> moves;
};

/// Summarises sequences, and numbers their states as it meets them.
class WalkSummariser {
 public:
  WalkSummary summarise(const StateSequence& sequence);
  const std::vector<std::string>& states() const { return states_; }

 private:
  std::map<std::string, int> numbers_;
  std::vector<std::string> states_;
};

/// As for sequences. `names` are the summariser's states.
ChainFit fit_chain(const std::vector<std::string>& names, std::span<const WalkSummary> walks);
FitCheck check_fit(const ChainFit& fit, const std::vector<std::string>& names,
                   std::span<const WalkSummary> walks);

}  // namespace holmgang::ai
