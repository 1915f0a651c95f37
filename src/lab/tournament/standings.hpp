#pragma once

#include "lab/stats/ratings.hpp"
#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// From the first agent's point of view, whichever side it had.
struct PairRecord {
  std::int64_t wins = 0, draws = 0, losses = 0;
  std::int64_t double_forfeits = 0;  ///< Those of the losses that the other lost too.
  std::int64_t double_wins = 0;      ///< Pairs of matches of which it won both.

  /// A draw is no win. The interval is the wider the more often a pair's two matches end alike.
  ai::Estimate win_rate() const;
};

struct Standings {
  std::int64_t matches = 0;
  std::vector<std::string> names;  ///< Of the field.
  PairTable<PairRecord> pairs;     ///< By places in the field, the earlier first.
  Ratings ratings;
  std::vector<FaultSummary> faults;
};

/// Of the matches among these agents.
Standings standings_of(const ResultsReader& results, const std::vector<AgentRecord>& field);

}  // namespace holmgang::lab
