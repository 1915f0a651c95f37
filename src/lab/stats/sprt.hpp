#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace holmgang::lab {

/// Pairs by the half-points that they gave: two losses, a loss and a draw, an even split, and so on.
using PairCounts = std::array<std::int64_t, 5>;

enum class EloModel : std::uint8_t {
  logistic,   ///< A hypothesis fixes the mean score, as ratings do.
  normalized  ///< It fixes the lead in standard deviations, so a test's length does not depend on the game.
};

enum class Verdict : std::uint8_t { undecided, better, not_better };

/// A generalised sequential probability ratio test of a lead of `elo1` against one of `elo0`.
struct Sprt {
  /// Past these, a hypothesis asks for results that are all but certain.
  static constexpr double most_logistic_elo = 800, most_normalized_elo = 100;

  double elo0 = 0, elo1 = 30;
  double alpha = 0.05;  ///< The chance of "better" at a lead of `elo0`.
  double beta = 0.05;   ///< The chance of "not better" at a lead of `elo1`.
  EloModel model = EloModel::logistic;

  double lower_bound() const;
  double upper_bound() const;
  Verdict verdict(double llr) const;

  /// Compares the likeliest distributions that the two hypotheses allow. `counts` go by half-points: three
  /// for single matches, or five for pairs.
  double log_likelihood_ratio(std::span<const std::int64_t> counts) const;

  /// On average, from `llr` on, when the lead is midway between the hypotheses and the test takes longest. It
  /// assumes independent matches without draws.
  double slowest_matches_left(double llr) const;
};

}  // namespace holmgang::lab
