#pragma once

#include <map>

#include "lab/report/moments.hpp"
#include "lab/stats/pair_table.hpp"
#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// One side's part in some matches. A round robin has millions of these, so the counts are small.
struct SideTotals {
  std::uint32_t wins = 0, draws = 0, losses = 0;
  std::uint32_t double_forfeits = 0;  ///< Those of the losses that the other side lost too.
  Moments score;

  void add(const MatchRecord& match, int team);
};

/// The matches between two agents, for the first.
struct PairTotals {
  SideTotals side;
  Moments other_score;

  PairTotals reversed() const;
};

struct AgentTotals {
  SideTotals side;
  std::vector<Moments> stats;
  /// By chart of the report plan. Two matches on one map are one observation.
  std::vector<RatioOfSums> charts;
  TurnTimes turn_times;
};

/// The matches among current versions, summed in one pass.
struct MatchTotals {
  SideTotals first_team;
  Moments game_seconds;
  std::map<std::string, std::int64_t> endings;
  std::map<AgentId, AgentTotals> agents;
  /// By id. With a role the agent that has it comes first, and without one the lower id.
  PairTable<PairTotals> pairs;
};

/// With a `role`, only that team of each match counts for the agents.
/// Throws InputError if the report plan names a stat that the database lacks.
MatchTotals totals_of(const ResultsReader& results, std::optional<int> role = std::nullopt);

}  // namespace holmgang::lab
