#pragma once

#include <set>

#include "lab/balance/knob.hpp"
#include "lab/balance/samples.hpp"
#include "lab/balance/trial_store.hpp"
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

  void add(std::int64_t match, const PlayerResult& player);
};

/// An agent crashed in every match at a point, which so says nothing about its strength.
struct BrokenAgent : InputError {
  BrokenAgent(const std::string& message, const std::string& log, std::optional<std::size_t> knob)
      : InputError(message, log), fraction(knob) {}

  std::optional<std::size_t> fraction;  ///< The knob that it seems to have failed on for not being whole.
};

/// Turns rounds into matches. No map or seed is used in two rounds.
class TrialPlayer {
 public:
  /// `team` is the first agent's, where teams have different roles. A match that the `store` holds is not
  /// played again; it may be null. `on_match` is called after each match.
  TrialPlayer(const Registry& registry, Runner& runner, TrialStore* store, MatchPlan plan, Knobs knobs,
              int team, std::function<void()> on_match);

  /// `point_at` says what a trial's value stands for. Throws BrokenAgent.
  Samples play(const Round& round, const std::function<Point(double)>& point_at);

  /// The matches of one trial: one for each team, or just one where teams have different roles.
  int sides() const { return sides_; }
  std::int64_t matches() const { return matches_; }
  std::int64_t maps() const { return maps_; }
  /// In the order of the plan's teams.
  const std::vector<AgentFaults>& faults() const { return faults_; }

 private:
  class RoundInPlay;

  const Registry& registry_;
  Runner& runner_;
  TrialStore* store_;
  MatchPlan plan_;
  Knobs knobs_;
  std::function<void()> on_match_;
  int first_side_;
  int sides_ = 1;
  std::int64_t matches_ = 0;
  std::int64_t maps_ = 0;
  std::vector<AgentFaults> faults_;
};

}  // namespace holmgang::lab::balancing
