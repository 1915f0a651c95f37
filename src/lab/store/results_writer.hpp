#pragma once

#include <chrono>
#include <map>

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
  double points_a = 0, points_b = 0;  ///< Of the booking's agents.
};

/// The only writer of a results database. Each change is one transaction, which goes into the file itself:
/// there is no write-ahead log, which a copy of the file would lack and network file systems cannot share. So
/// a change waits for as long as anyone is in the middle of reading.
class ResultsWriter {
 public:
  /// Gets the time that a change has waited so far, about once a second. It may throw to give up.
  using OnWait = std::function<void(std::chrono::seconds)>;

  /// Throws InputError, and leaves the file alone, if it is in use or no results database that can be read.
  explicit ResultsWriter(const std::filesystem::path& path, OnWait on_wait = {});
  ResultsWriter(const ResultsWriter&) = delete;
  ResultsWriter& operator=(const ResultsWriter&) = delete;
  /// A file that it made is removed again if it got no match.
  ~ResultsWriter();

  bool is_blank() const;
  /// Throws InputError if it is blank.
  ResultsReader reader() const { return ResultsReader(connection_); }

  /// Replaces all that the database holds. `map_file` may be null.
  void start_over(const TournamentRecord& tournament, const SharedMap& map_file);
  /// Stores how the latest run was asked for, and migrates an older database.
  void begin_run(const TournamentRecord& tournament);
  /// Makes each the current version of its name, and fills in its id and version.
  void enrol(std::vector<AgentRecord>& agents);

  std::vector<Booking> bookings(int round) const;
  /// Fills in their first ids.
  void book(std::vector<Booking>& bookings);
  PlayedSoFar played(const Booking& booking) const;
  bool has_match(MatchId id) const;

  /// Keeps a match in memory until the next commit. Call `begin_run` first.
  void add(MatchRecord match, const Outcome& outcome);
  /// Whether the added matches are many, or the last commit was a second ago.
  bool is_commit_due() const;
  /// Stores the added matches, and says how many they were. If it throws, they are dropped.
  std::size_t commit();

 private:
  struct Statements;
  struct AddedMatch {
    MatchRecord record;
    std::array<std::string, 2> logs;
    std::string sealed_orders;
  };
  struct Uncommitted {
    std::vector<AddedMatch> matches;
    /// By agent and opponent: all the heat maps, one after the other.
    std::map<std::pair<AgentId, AgentId>, HeatTotals> heat;
    std::size_t bytes = 0;
  };

  void in_transaction(const std::function<void()>& change);
  void store_rows(const AddedMatch& added);
  void store_heat_by_opponent(AgentId agent, AgentId opponent, const HeatTotals& added);
  void store_heat_maps(AgentId agent, const HeatTotals& added);

  RunLock lock_;
  std::shared_ptr<const Connection> connection_;
  OnWait on_wait_;
  std::unique_ptr<Statements> prepared_;
  Uncommitted uncommitted_;
  std::chrono::steady_clock::time_point last_commit_;
};

}  // namespace holmgang::lab
