#pragma once

#include <vector>

#include "lab/stats/laplacian.hpp"
#include "lab/stats/ratings.hpp"

// Agents are numbered from 0 here, and strengths are in logits.
namespace holmgang::lab {

/// Each two agents that met, with all their matches, counted for `a`. There may be millions.
struct Encounters {
  /// The sums lie here too, because they are read many times, and the counts are scattered in memory.
  struct Results {
    const ResultTally::Pairing* counts = nullptr;
    std::uint32_t matches = 0, half_points = 0;
  };

  std::vector<Link> links;
  std::vector<Results> results;
};

struct StrengthFit {
  std::vector<double> strengths;
  /// For each agent, one that stands for all who are joined to it by matches.
  std::vector<int> group;
  /// For each agent, one that stands for all who are joined to it both ways by points taken. The likelihood
  /// has a maximum only within such a tier.
  std::vector<int> tier;
};

/// Within a tier, differences are those of plain maximum likelihood. The gaps between tiers, which would be
/// infinite, are fitted as if each tier had also drawn one match, spread over its opponents outside.
StrengthFit fit_strengths(int agents, const Encounters& encounters);

/// `order` lists every agent once. `origin` has each one's weight in the zero of its group's scale.
Variances variances_of(const StrengthFit& fit, const Encounters& encounters, std::vector<int> order,
                       const std::vector<double>& origin);

}  // namespace holmgang::lab
