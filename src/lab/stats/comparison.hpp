#pragma once

#include <functional>
#include <optional>

#include "lab/play/runner.hpp"
#include "lab/stats/ratings.hpp"
#include "lab/stats/sprt.hpp"

namespace holmgang::lab {

/// What the two matches of a pair are.
enum class PairDesign : std::uint8_t {
  swapped_sides,   ///< The agents meet twice on one seed, once on each side.
  fixed_roles,     ///< They meet on two seeds, in the same roles. A role's advantage counts as the agent's.
  common_opponent  ///< Each meets a third agent, on one seed and in one role.
};

struct ComparisonPlan {
  /// The new one, the old one, and perhaps a common opponent.
  std::vector<AgentSpec> agents;
  /// Of the new agent, and with an opponent of the old one too. Without it the two swap sides, or draw their
  /// side against the opponent for each pair.
  std::optional<int> team;
  Seed seed = 0;
  Sprt test;
  std::optional<std::int64_t> cap;  ///< In matches.

  PairDesign design() const;
  /// Whole pairs. Without a cap it is so many that a test rarely ends undecided.
  std::int64_t most_matches() const;
};

/// How one agent of the plan has done.
struct AgentTally {
  std::int64_t wins = 0, draws = 0, losses = 0;
  std::int64_t faulty_matches = 0, crashed_matches = 0, timeouts = 0, invalid_actions = 0;
};

struct Comparison {
  Verdict verdict = Verdict::undecided;
  double llr = 0;
  std::int64_t matches = 0;
  PairCounts pairs{};  ///< For the new agent. With an opponent, it is credited with what the old one drops.
  std::vector<AgentTally> tallies;
};

/// Both are optional.
struct ComparisonHooks {
  std::function<void(const Comparison&)> after_pair;
  /// Gets each agent's first faulty match, and the first in which it crashed.
  std::function<void(const MatchResult&)> on_first_fault;
};

/// Plays until there is a verdict or the cap is reached. Pairs count in the order of their seeds, and any
/// that finished beyond the last are dropped: the result is the same on any runner, and quick wins weigh no
/// more than slow losses.
Comparison compare_agents(const ComparisonPlan& plan, Runner& runner, const ComparisonHooks& hooks = {});

/// The new agent's rating, with the old one as the anchor. Its interval allows for the stop at a verdict. It
/// needs one pair at least.
Rating rate_new_agent(const ComparisonPlan& plan, const Comparison& comparison);

/// A guess at the matches that the whole comparison will take.
std::int64_t likely_matches(const ComparisonPlan& plan, const Comparison& so_far);

}  // namespace holmgang::lab
