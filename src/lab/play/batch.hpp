#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "holmgang/ai/q_table.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/programs/snapshot.hpp"
#include "lab/play/program_record.hpp"

// What a runner is asked to play, and what it hands back. All of it can be sent to another machine.
namespace holmgang::lab {

/// The task that a run plays. The seed of each batch then picks one of the test maps.
struct TaskTerms {
  std::string name;
  std::vector<std::string> changes;  ///< As from `changes_to`.
  std::vector<AgentSpec> teams;      ///< The task's own, which play those that a fixture lacks.

  void fields(Fields& f);
};

/// What all the matches of a run share.
struct Conditions {
  std::string game;
  Settings rules;
  std::string map;  ///< As in a MatchSpec.
  Settings map_settings;
  Hosting hosting;
  bool detailed = false;            ///< Whether outcomes get `programs` and each team's details.
  int teams = 2;                    ///< In each match.
  std::vector<Snapshot> snapshots;  ///< Of the programs that play from one.
  std::optional<TaskTerms> task;    ///< Its rules and map parameters are among those above.
  bool test_maps = false;           ///< Whether generated maps are a task's test maps even without a task.

  void fields(Fields& f);
};

struct Fixture {
  std::int64_t id = 0;  ///< The caller's own. It comes back with the outcome.
  Seed seed = 0;
  std::vector<AgentSpec> teams;
  Settings rules;                    ///< These apply after those of the conditions.
  std::optional<int> learning_team;  ///< The team whose lessons the outcome gets.

  void fields(Fields& f);
};

/// Matches on one map, which is built once for them. There is at least one, and all have equally many teams.
struct Batch {
  Seed map_seed = 0;
  std::vector<Fixture> fixtures;
  Settings map_settings;  ///< These apply after those of the conditions.

  void fields(Fields& f);
};

/// Of all a team's seats. For a program they are CPU time, as on its clock; for a built-in agent, wall time.
struct TurnTimes {
  std::int64_t turns = 0;
  double total_seconds = 0;
  double longest_seconds = 0;

  void add(double seconds);
  void fields(Fields& f);
};

/// A heat map has this many cells a side, whatever the map's size.
inline constexpr int heat_side = 48;

/// Counts by cell, row by row from z = 0.
struct HeatMap {
  std::vector<std::uint32_t> counts = std::vector<std::uint32_t>(std::size_t{heat_side} * heat_side);

  void fields(Fields& f);
};

struct TeamDetails {
  TurnTimes turn_times;
  std::vector<HeatMap> heat_maps;  ///< One for each in the game's report plan.
  std::string log;                 ///< Of its first faulty program, if any.

  void fields(Fields& f);
};

struct Outcome {
  std::int64_t id = 0;
  MatchResult result;
  std::vector<TeamDetails> teams;
  ProgramRecord programs;
  std::optional<ai::QTable> lessons;
  Seed map_seed = 0;  ///< Of the map that was played, as in a BatchMap. The result has the match's seed.

  void fields(Fields& f);
};

/// The plan that a fixture stands for. If the game needs more teams, its default opponent plays those.
/// A task has its own teams and opponents.
MatchPlan plan_of(const Registry& registry, const Conditions& conditions, const Fixture& fixture);

/// That of every match under the conditions. Throws InputError for bad rules.
Layout layout_of(const Registry& registry, const Conditions& conditions);

/// Checks the plan but seats nobody, since a mixed team need only fit the side that it gets later.
Layout checked_layout(const Registry& registry, MatchPlan plan);

/// The batch's first match, on its map.
MatchSpec site_of(const Registry& registry, const Conditions& conditions, const Batch& batch);

/// Generates or loads the batch's map. Throws InputError.
SharedMap map_of(const Registry& registry, const Conditions& conditions, const Batch& batch);

bool has_crashed_agent(const MatchResult& result);

/// 1 for a win, a half for a draw, and 0 for a loss or a forfeit.
double points_of(const MatchResult& result, int team);

/// The same for team 0 or 1 against the other of the two. If a third team wins, their scores decide.
double points_in_pair(const MatchResult& result, int team);

}  // namespace holmgang::lab
