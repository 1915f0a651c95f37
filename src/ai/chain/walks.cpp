#include "ai/chain/walks.hpp"

#include <set>

#include "ai/chain/state_names.hpp"

namespace holmgang::ai {

WalkSummary WalkSummariser::summarise(const StateSequence& sequence) {
  WalkSummary walk;
  std::set<int> visited;
  std::map<std::pair<int, int>, std::uint64_t> counts;
  int before = 0;
  for (std::size_t step = 0; step < sequence.size(); ++step) {
    const auto [known, is_new] =
        numbers_.try_emplace(state_name(sequence[step]), static_cast<int>(states_.size()));
    if (is_new) states_.push_back(known->first);
    const int state = known->second;
    if (visited.insert(state).second) walk.first_visits.push_back({state, step});
    if (step > 0) ++counts[{before, state}];
    before = state;
  }
  walk.moves.reserve(counts.size());
  for (const auto& [move, count] : counts) walk.moves.push_back({move.first, move.second, count});
  return walk;
}

}  // namespace holmgang::ai
