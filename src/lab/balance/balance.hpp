#pragma once

#include "lab/balance/curve.hpp"
#include "lab/balance/directions.hpp"
#include "lab/balance/ladder.hpp"
#include "lab/balance/trials.hpp"

// Finds the values of some numbers at which an agent wins chosen shares of its matches.
namespace holmgang::lab::balancing {

struct Request {
  MatchPlan plan;  ///< The first agent's win rate counts. The rules are the runner's, and all seeds come from
                   ///< this one.
  Knobs knobs;
  std::vector<double> targets;
  double tolerance = 0.03;  ///< How far an answer's measured win rate may be from its target.
  bool one_map = false;     ///< Whether the runner plays on a map file. Each "map" is then a group of seeds.
  int team = 0;             ///< The first agent's, where teams have different roles.
  bool as_written = false;  ///< Whether several knobs keep their directions, even against each other.
};

struct Answer {
  double target = 0;
  double value = 0;      ///< On the ladder's axis.
  Sample measured;       ///< On maps and seeds that played no part in choosing the value.
  bool reached = false;  ///< Whether that is within the tolerance.
  bool crosses = false;  ///< Whether the curve passes through the target anywhere.
  int attempts = 0;      ///< How many answers were measured, this one included.
};

struct Findings {
  Ladder ladder;  ///< Of the request's knobs, some of which may have been turned round or found to be whole.
  std::vector<Effect> effects;  ///< By knob. Empty unless directions were measured.
  std::vector<Answer> answers;  ///< In the order of the targets.
  Samples samples;              ///< The search's.
  std::vector<AgentFaults> faults;
  std::int64_t matches = 0;
  std::int64_t maps = 0;
};

/// Gets the matches played, a guess at how many there will be in all, and a word for the present stage.
using Progress = std::function<void(std::int64_t, std::int64_t, const char*)>;

/// The findings do not depend on the order in which the runner plays, nor on which matches the `store`
/// holds already. Throws BrokenAgent.
Findings balance(const Registry& registry, Runner& runner, const Request& request, const Progress& progress,
                 TrialStore* store = nullptr);

}  // namespace holmgang::lab::balancing
