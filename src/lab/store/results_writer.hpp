#pragma once

#include "lab/store/results_reader.hpp"
#include "lab/store/run_lock.hpp"
#include "lab/store/sqlite.hpp"

namespace holmgang::lab {

/// A run of match ids that is set aside for two agents. Ids are given out before play, so they do not depend
/// on which match ends first.
struct Booking {
  int round = 0;
  AgentId a = 0;
  AgentId b = 0;  ///< Zero for a bye.
  MatchId first_id = 0;
  std::int64_t earlier = 0;  ///< How many matches earlier bookings gave them in this round.
  std::int64_t matches = 0;
};

struct PlayedSoFar {
  std::int64_t matches = 0;
  double points = 0;  ///< Of the booking's `a`.
};

struct FinishedMatch {
  MatchRecord record;
  Outcome outcome;
};

/// The only writer of a results database. Each call is one transaction, which a killed process cannot undo.
/// When the writer is gone, the one file holds everything.
class ResultsWriter {
 public:
  /// Throws InputError, and leaves the file alone, if it is in use or no results database of this version.
  explicit ResultsWriter(const std::filesystem::path& path);
  ResultsWriter(const ResultsWriter&) = delete;
  ResultsWriter& operator=(const ResultsWriter&) = delete;
  /// A file that it made is removed again if it got no match.
  ~ResultsWriter();

  bool is_blank() const;
  /// Throws InputError if it is blank.
  ResultsReader reader() const { return ResultsReader(connection_); }

  /// Replaces all that the database holds. `map_file` may be null.
  void start_over(const TournamentRecord& tournament, const SharedMap& map_file);
  /// Stores how the latest run was asked for.
  void begin_run(const TournamentRecord& tournament);
  /// Makes each the current version of its name, and fills in its id and version.
  void enrol(std::vector<AgentRecord>& agents);

  std::vector<Booking> bookings(int round) const;
  /// Fills in their first ids.
  void book(std::vector<Booking>& bookings);
  PlayedSoFar played(const Booking& booking) const;
  bool has_match(MatchId id) const;

  /// Call `begin_run` first.
  void add(const std::vector<FinishedMatch>& matches);

 private:
  struct Statements;

  void add_rows(const MatchRecord& match, const Outcome& outcome);
  void add_heat(AgentId agent, std::size_t index, const HeatTotals& added);

  RunLock lock_;
  std::shared_ptr<const Connection> connection_;
  std::unique_ptr<Statements> prepared_;
};

}  // namespace holmgang::lab
