#pragma once

#include "core/csv_reader.hpp"
#include "lab/stats/ratings.hpp"
#include "lab/store/results_reader.hpp"

// In both, a match whose partner is missing, or was forfeited by both sides, counts as a single one.
namespace holmgang::lab {

/// Agents go by their labels. With `is_wanted`, only the matches among those that it admits count.
ResultTally tally_database(const ResultsReader& results, Versions versions = Versions::current,
                           const std::function<bool(AgentId)>& is_wanted = {});

struct CsvResults {
  ResultTally tally;
  std::int64_t self_matches = 0;  ///< Left out, as they say nothing about strength.
};

/// Reads the columns `a`, `b`, `result` and perhaps `result_b` and `pair`. Two rows are a pair if they have
/// the same agents, either way round, and the same text under `pair`. Throws InputError naming the line.
CsvResults tally_csv(CsvReader reader);

}  // namespace holmgang::lab
