#pragma once

#include "core/csv_reader.hpp"
#include "lab/stats/ratings.hpp"
#include "lab/stats/result_columns.hpp"
#include "lab/store/results_reader.hpp"

// In all of these, a match whose partner is missing, or was forfeited by both sides, counts as a single one.
namespace holmgang::lab {

/// Agents go by their labels. With `is_wanted`, only the matches among those that it admits count.
ResultTally tally_database(const ResultsReader& results, Versions versions = Versions::current,
                           const std::function<bool(AgentId)>& is_wanted = {});

/// The results in a file from anywhere, and how many of its matches were left out.
struct FileResults {
  ResultTally tally;
  std::vector<NamedColumn> columns;  ///< Those that were used. PGN has none.
  std::int64_t unplayed = 0;         ///< Or not finished.
  std::int64_t self_matches = 0;     ///< They say nothing about strength.
  std::int64_t unnamed = 0;          ///< PGN's `?` for a player.
  /// Of the unplayed, how many have each of the first few statuses, as in "'NS' under 'status'".
  std::map<std::string, std::int64_t> statuses;
};

/// CSV or PGN. This and the two below throw InputError naming the line.
FileResults tally_file(const std::filesystem::path& path, const std::vector<NamedColumn>& columns = {});

/// Reads the given columns, or else those of a known layout. Two rows are a pair if they have the same
/// agents, either way round, and the same text under `pair`.
FileResults tally_csv(CsvReader reader, const std::vector<NamedColumn>& columns = {});

/// Two games are a pair if they alone have their event, players and set opening, in one round or else in the
/// whole file, and the colours are reversed. `source` is the name that messages give.
FileResults tally_pgn(std::string_view text, const std::string& source);
bool starts_as_pgn(std::string_view text);

}  // namespace holmgang::lab
