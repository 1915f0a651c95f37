#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "lab/store/records.hpp"

namespace holmgang::lab {

class Connection;

/// Whether the file starts as an SQLite database does, whatever it is called.
bool is_database_file(const std::filesystem::path& path);

/// Which matches to visit: those in which neither agent is retired, or all.
enum class Versions : std::uint8_t { current, all };

/// A results database as it was when it was opened. A running tournament cannot add to it meanwhile, so let
/// go of it before waiting for anything, such as a pipe. Damage, another program's file and a newer version's
/// throw InputError naming the file.
class ResultsReader {
 public:
  explicit ResultsReader(const std::filesystem::path& path);
  /// Reads through a writer's connection, and so sees the matches that it adds.
  explicit ResultsReader(std::shared_ptr<const Connection> connection);

  const std::filesystem::path& path() const;
  const TournamentRecord& tournament() const { return tournament_; }
  /// Every version. Ids count from 1, so the agent with id N is at index N - 1.
  const std::vector<AgentRecord>& agents() const { return agents_; }
  const AgentRecord& agent(AgentId id) const { return agents_.at(id - 1); }
  /// Null if maps were generated.
  SharedMap map_file() const;

  std::int64_t count_matches(Versions versions = Versions::current) const;
  /// Both go in order of id, and hold one row at a time. The first is much the faster.
  void for_each_result(const std::function<void(const ResultRecord&)>& visit,
                       Versions versions = Versions::current) const;
  void for_each_match(const std::function<void(const MatchRecord&)>& visit,
                      Versions versions = Versions::current) const;

  /// Throws InputError if there is no such match.
  MatchRecord match(MatchId id) const;
  std::vector<LogRecord> logs(MatchId id) const;
  ProgramRecord programs(MatchId id) const;

  /// One for each in the report plan, summed over a current version's matches against current ones. None if
  /// version 1 of the format summed them with matches against retired ones.
  std::optional<std::vector<HeatTotals>> heat_maps(AgentId id) const;
  /// Of the agents that had any, in order of id.
  std::vector<FaultSummary> faults() const;

 private:
  /// Which opponents an agent met in the matches whose heat is not stored by opponent.
  struct UnsplitHeat {
    bool has_current = false, has_retired = false;
  };

  UnsplitHeat unsplit_heat_of(AgentId id) const;
  /// Adds `sign` times the heat of the matches against retired opponents, or else against current ones.
  void add_heat_by_opponent(AgentId id, bool retired, int sign, std::vector<HeatTotals>& maps) const;
  /// An expression on the table `matches`, called `m`.
  const char* result_b_column() const { return is_version_1_ ? "1 - m.result" : "m.result_b"; }
  void read_tournament();
  void read_agents();
  void visit_matches(const std::string& condition,
                     const std::function<void(const MatchRecord&)>& visit) const;
  void check_row(MatchId id, AgentId a, AgentId b, double result, double result_b) const;
  [[noreturn]] void refuse_damage(const std::string& cause) const;

  std::shared_ptr<const Connection> connection_;
  bool is_version_1_;
  TournamentRecord tournament_;
  std::vector<AgentRecord> agents_;
  mutable std::optional<std::map<AgentId, UnsplitHeat>> unsplit_heat_;  ///< Read when first needed.
};

}  // namespace holmgang::lab
