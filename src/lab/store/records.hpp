#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/seating.hpp"
#include "holmgang/engine/report.hpp"
#include "lab/play/batch.hpp"

// What a results database holds. Reading it needs no registered game. docs/files.md has the schema.
namespace holmgang::lab {

using AgentId = std::int64_t;
using MatchId = std::int64_t;

/// One of the game's numeric stats.
struct StatInfo {
  std::string name, unit, help;
};

struct TournamentRecord {
  std::string game;
  int rules_version = 0;
  Value rules = Value::Object{};           ///< With every default written out.
  std::string map;                         ///< A generator, or the map file as it was named.
  Value map_parameters = Value::Object{};  ///< Of the generator, with every default written out.
  std::string map_hash;                    ///< Of the map file. Empty if maps are generated.
  Seed seed = 0;
  bool symmetric = true;  ///< Whether the teams have the same role.
  /// The team that, of each two agents, the one named earlier always plays. Without it they swap sides.
  std::optional<int> role;
  std::vector<StatInfo> stats;
  ReportPlan report;
  std::string task;                       ///< Whose test maps are played. Empty for none.
  std::vector<std::string> task_changes;  ///< How the rules and map parameters differ from the task's.
  bool is_card = false;  ///< Whether it is a report card's, which plays on test maps even without a task.

  // These describe the latest run.
  std::string format;
  std::int64_t matches_per_pair = 0;
  int rounds = 0;       ///< Zero unless the format is Swiss.
  std::string command;  ///< For a shell, with the seed.
};

/// One version of an agent. Of those that share a name, exactly one is not retired.
struct AgentRecord {
  AgentId id = 0;
  std::string name;
  int version = 1;
  bool retired = false;
  std::string fingerprint;
  std::string source;                      ///< What was named, with absolute paths.
  Value files = Value::Object{};           ///< The hash of each file in the fingerprint.
  SeatConfig seat;                         ///< Blank for a mixed team.
  std::vector<ResolvedMember> members;     ///< Of a mixed team.
  Value map_parameters = Value::Object{};  ///< In a report card: laid over the tournament's, in its matches.

  ResolvedTeam team() const { return {name, members.empty() ? std::vector{ResolvedMember{seat}} : members}; }
  /// The name, and for a retired version its number too: "bot@2".
  std::string label() const { return retired ? name + "@" + std::to_string(version) : name; }
};

/// Who won, which is all that ratings need.
struct ResultRecord {
  MatchId id = 0;
  MatchId pair = 0;  ///< The id of the first of the two matches that these agents played on this map.
  Seed map_seed = 0;
  AgentId a = 0, b = 0;  ///< Teams 0 and 1.
  double result = 0;     ///< For `a`: 1, a half or 0.
  double result_b = 0;   ///< For `b`: the rest of the point, or 0 if both forfeited.

  bool is_double_forfeit() const { return result == 0 && result_b == 0; }
};

struct TeamRecord {
  AgentId agent = 0;
  double score = 0;
  std::vector<double> stats;  ///< Summed over the players, in the order of the tournament's `stats`.
  Faults faults;              ///< Summed over the players.
  std::string error;          ///< Of the first player that has one.
  TurnTimes turn_times;

  bool faulty() const { return faults.crashed || faults.timeouts > 0 || faults.invalid_actions > 0; }
};

struct MatchRecord {
  MatchId id = 0;
  MatchId pair = 0;
  int round = 0;  ///< Zero unless the format was Swiss.
  Seed seed = 0, map_seed = 0;
  double result = 0, result_b = 0;  ///< As in a ResultRecord.
  int turns = 0;
  double game_seconds = 0;
  std::string end;
  std::string hash;
  std::array<TeamRecord, 2> teams;

  bool is_double_forfeit() const { return result == 0 && result_b == 0; }
  bool timed_out(AgentId agent) const {
    return teams.at(teams[0].agent == agent ? 0 : 1).faults.timeouts > 0;
  }
};

/// What a faulty program wrote to stderr.
struct LogRecord {
  MatchId match = 0;
  int team = 0;
  std::string text;
};

/// Of one agent, over the matches among current versions.
struct FaultSummary {
  AgentId agent = 0;
  std::int64_t faulty_matches = 0, crashes = 0, timeouts = 0, invalid_actions = 0;
  MatchId example = 0;  ///< Its first crash, or else its first faulty match.
  std::string error;    ///< Of the example.
};

inline constexpr std::size_t heat_cells = std::size_t{heat_side} * heat_side;

/// For each of one or more heat maps, `heat_cells` counts, row by row from z = 0.
using HeatTotals = std::vector<std::int64_t>;

}  // namespace holmgang::lab
