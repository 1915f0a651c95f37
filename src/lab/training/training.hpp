#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "holmgang/ai/estimate.hpp"
#include "holmgang/engine/learning.hpp"
#include "lab/play/runner.hpp"

// Trains an agent that learns. The result depends on the spec alone, never on where or how many matches
// are played at once.
namespace holmgang::lab {

/// These matches all start from one table, and their lessons are then added in order.
inline constexpr int matches_in_a_round = 16;

struct TrainingSpec {
  AgentSpec learner;
  std::vector<AgentSpec> opponents;  ///< At least one. The first is the yardstick of the learning curve.
  std::optional<int> team;           ///< By default the learner plays both in turn.
  int matches = 0;
  int test_matches = 0;  ///< For each figure. An even number.
  Seed seed = 0;
};

/// How a table did on the test maps, without learning.
struct TestScore {
  int trained_for = 0;  ///< Matches.
  int opponent = 0;
  int wins = 0, draws = 0, losses = 0;
  ai::Estimate win_rate;  ///< A draw is half.
};

struct TestScores {
  std::vector<TestScore> curve;   ///< Each table against the first opponent.
  std::vector<TestScore> finals;  ///< The last table against each opponent.
};

/// Is told of every match, and may throw to stop the work.
using MatchListener = std::function<void(const MatchResult&)>;

/// Plays the spec's matches. `history` starts with the table to go on from, and ends with the newest even
/// if this throws. Between them stay the tables after 1, 2, 4, 8, ... rounds.
void train(const TrainingSpec& spec, Runner& runner, std::vector<Learned>& history,
           const MatchListener& listener);

/// How many matches `evaluate` plays.
std::int64_t evaluation_size(const TrainingSpec& spec, const std::vector<Learned>& history);
/// Every table plays the same maps and seeds, which training never draws.
TestScores evaluate(const TrainingSpec& spec, Runner& runner, const std::vector<Learned>& history,
                    const MatchListener& listener);

}  // namespace holmgang::lab
