#pragma once

#include "hosting/run.hpp"

namespace holmgang {

/// What one match showed of an agent, over all the seats of its team. Times are CPU seconds.
struct Checkup {
  std::string agent;
  std::string opponent;
  Seed seed = 0;
  bool passed = false;
  std::string outcome;  ///< "win", "draw" or "loss". A forfeit is a loss.
  std::string end;      ///< As in a result.
  double score = 0;
  double opponent_score = 0;  ///< The best of the other teams'.
  int seats = 0;
  std::optional<double> start_seconds;  ///< Of the slowest seat that got ready.
  int turns = 0;
  double median_turn_seconds = 0;
  double slow_turn_seconds = 0;  ///< The 99th percentile.
  double longest_turn_seconds = 0;
  int turns_on_the_bank = 0;
  int queries = 0;
  int timeouts = 0;
  int invalid_actions = 0;
  std::vector<Complaint> complaints;  ///< Commonest first.
  int crashes = 0;
  std::string error, log;  ///< Of the first seat that crashed, or did not end well.

  void fields(Fields& f);
};

/// Plays `spec`, whose first team is the agent in question. A registered one is run through `holmgang agent`.
Checkup examine(const Registry& registry, MatchSpec spec, const MatchHooks& hooks);

}  // namespace holmgang
