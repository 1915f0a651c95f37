#pragma once

#include <set>

#include "lab/balance/knob.hpp"
#include "lab/balance/samples.hpp"
#include "lab/play/runner.hpp"

namespace holmgang::lab::balancing {

/// One value on one of a map's seeds, played once from each side.
struct Trial {
  double value = 0;
  int seed = 0;  ///< An index. Values with the same one get the same seed.

  bool operator<(const Trial& other) const {
    return std::pair(value, seed) < std::pair(other.value, other.seed);
  }
};

/// The trials for each of some new maps.
using Round = std::vector<std::set<Trial>>;

/// The matches in which one of the agents crashed, timed out or gave an invalid order.
struct AgentFaults {
  std::int64_t matches = 0;
  std::int64_t crashes = 0;
  std::int64_t example_id = 0;
  PlayerResult example;  ///< The first crash, or without any the first fault.

  void add(const Outcome& outcome, const PlayerResult& player);
};

/// Turns rounds into matches. No map or seed is used in two rounds.
class TrialPlayer {
 public:
  /// `team` is the first agent's, where teams have different roles. `on_match` is called after each match.
  TrialPlayer(const Registry& registry, Runner& runner, MatchPlan plan, Knob knob, int team,
              std::function<void()> on_match);

  /// Throws InputError if an agent crashes in every match at some value.
  Samples play(const Round& round);

  /// The matches of one trial: one for each team, or just one where teams have different roles.
  int sides() const { return sides_; }
  std::int64_t matches() const { return matches_; }
  std::int64_t maps() const { return maps_; }
  /// In the order of the plan's teams.
  const std::vector<AgentFaults>& faults() const { return faults_; }

 private:
  Runner& runner_;
  MatchPlan plan_;
  Knob knob_;
  std::function<void()> on_match_;
  int first_side_;
  int sides_ = 1;
  std::int64_t matches_ = 0;
  std::int64_t maps_ = 0;
  std::vector<AgentFaults> faults_;
};

}  // namespace holmgang::lab::balancing
