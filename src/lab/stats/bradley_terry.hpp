#pragma once

#include <vector>

#include "lab/stats/laplacian.hpp"
#include "lab/stats/ratings.hpp"

// Agents are numbered from 0 here, and strengths are in logits.
namespace holmgang::lab {

/// All the matches between two agents, counted for `a`.
struct Encounter {
  int a = 0, b = 0;
  ResultTally::Pairing counts;

  double matches() const;
  double points() const;
};

struct StrengthFit {
  std::vector<double> strengths;
  Covariance covariance;
  /// For each agent, one that stands for all who are joined to it by matches.
  std::vector<int> group;
  /// For each agent, one that stands for all who are joined to it both ways by points taken. The likelihood
  /// has a maximum only within such a tier.
  std::vector<int> tier;
};

/// Within a tier, differences are those of plain maximum likelihood. The gaps between tiers, which would be
/// infinite, are fitted as if each tier had also drawn one match, spread over its opponents outside.
StrengthFit fit_strengths(int agents, const std::vector<Encounter>& encounters);

}  // namespace holmgang::lab
