#pragma once

#include "lab/stats/ratings.hpp"
#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// From `a`'s point of view, whichever side it had.
struct PairRecord {
  std::string a, b;
  std::int64_t wins = 0, draws = 0, losses = 0;
  std::int64_t double_forfeits = 0;  ///< Those of the losses that `b` lost too.

  void fields(Fields& f);
};

struct Standings {
  std::int64_t matches = 0;
  std::vector<PairRecord> pairs;  ///< Those that met, in the order of the field; `a` is the earlier.
  Ratings ratings;
  std::vector<FaultSummary> faults;
};

/// Of the matches among these agents.
Standings standings_of(const ResultsReader& results, const std::vector<AgentRecord>& field);

}  // namespace holmgang::lab
