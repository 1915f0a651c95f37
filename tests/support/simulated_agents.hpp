#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <vector>

#include "holmgang/core/random.hpp"
#include "lab/stats/comparison.hpp"
#include "lab/stats/elo.hpp"

// Results between agents of known strength, for the tests and for bench/statistics_survey.cpp.
namespace holmgang::test {

/// However its maps behave, an agent's mean score is exactly what its Elo lead stands for.
struct SimulatedGame {
  const char* name = "";
  float suits_an_agent = 0;  ///< The share of maps on which both matches have the same luck.
  float suits_a_side = 0;    ///< The share on which the luck changes hands with the sides.
  double drawishness = 0;    ///< The share of draws between equals.

  std::array<double, 2> play_pair(double elo, Random& random) const {
    const double share = lab::expected_share(elo / lab::elo_per_logit);
    const double margin = drawishness * std::min(share, 1 - share);
    const auto points = [&](double luck) {
      return luck < share - margin ? 1 : (luck < share + margin ? 0.5 : 0);
    };
    const float map = random.uniform(), first = random.uniform();
    float second = random.uniform();
    if (map < suits_an_agent) second = first;
    if (map >= 1 - suits_a_side) second = 1 - first;
    return {points(first), points(second)};
  }
};

inline constexpr std::array simulated_games{
    SimulatedGame{"independent matches"}, SimulatedGame{"maps suit an agent", 0.8F},
    SimulatedGame{"maps suit a side", 0, 0.8F}, SimulatedGame{"draws, both effects", 0.3F, 0.3F, 0.4}};

struct SimulatedField {
  int agents = 2;
  int pairs = 1;
  int neighbours = agents;  ///< Each meets so many on either side in a random seating.
};

/// The share of intervals that hold the truth. Strengths are normal, with a deviation of 150 Elo.
inline double interval_coverage(const SimulatedGame& game, const SimulatedField& field, int tournaments) {
  Random random(derive_seed(field.agents, game.name, field.pairs));
  int covered = 0;
  for (int tournament = 0; tournament < tournaments; ++tournament) {
    std::vector<double> truth(field.agents);
    double mean = 0;
    for (double& elo : truth) {
      elo = 150 * random.normal();
      mean += elo / field.agents;
    }
    lab::ResultTally tally;
    for (int a = 0; a < field.agents; ++a) {
      for (int b = 0; b < a; ++b) {
        if (std::min(a - b, field.agents - (a - b)) > field.neighbours) continue;
        const std::string first = std::to_string(a), second = std::to_string(b);
        for (int pair = 0; pair < field.pairs; ++pair) {
          const auto [home, away] = game.play_pair(truth[a] - truth[b], random);
          tally.add_pair(first, second, home, away);
        }
      }
    }
    for (const lab::Rating& rating : rate(tally).agents) {
      const double elo = truth[std::stoi(rating.name)] - mean;
      covered += rating.low <= elo && elo <= rating.high ? 1 : 0;
    }
  }
  return static_cast<double>(covered) / (tournaments * field.agents);
}

struct SimulatedVerdicts {
  double better = 0;  ///< A share of the tests.
  double mean_matches = 0;
  double covered = 0;  ///< The share of tests whose interval holds the true lead.
};

inline SimulatedVerdicts simulate_tests(const SimulatedGame& game, const lab::Sprt& test, double elo,
                                        int tests) {
  Random random(derive_seed(static_cast<Seed>(1000 + elo), game.name));
  SimulatedVerdicts verdicts;
  for (int i = 0; i < tests; ++i) {
    lab::PairCounts pairs{};
    lab::Verdict verdict = lab::Verdict::undecided;
    while (verdict == lab::Verdict::undecided) {
      const auto [home, away] = game.play_pair(elo, random);
      ++pairs.at(static_cast<std::size_t>(2 * (home + away)));
      verdict = test.verdict(test.log_likelihood_ratio(pairs));
      verdicts.mean_matches += 2.0 / tests;
    }
    const std::int64_t matches = 2 * std::reduce(pairs.begin(), pairs.end());
    const lab::Rating lead =
        lab::rate_new_agent({.test = test}, {verdict, test.log_likelihood_ratio(pairs), matches, pairs});
    if (lead.low <= elo && elo <= lead.high) verdicts.covered += 1.0 / tests;
    if (verdict == lab::Verdict::better) verdicts.better += 1.0 / tests;
  }
  return verdicts;
}

}  // namespace holmgang::test
