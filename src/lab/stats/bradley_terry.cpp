#include "lab/stats/bradley_terry.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>

#include "ai/components.hpp"
#include "lab/stats/elo.hpp"

namespace holmgang::lab {
namespace {

/// One term of the likelihood.
struct Contest {
  double matches = 0, points = 0;
  double head_start = 0;  ///< Is added to the strength of `a`.
};

/// Of one match. The floor keeps the system solvable however far apart two agents are.
double match_information(double share) { return std::max(share * (1 - share), 1e-9); }

/// Gives `expected_share` for any two agents, with one exponential for each agent and none for each
/// encounter.
class Shares {
 public:
  explicit Shares(const std::vector<double>& strengths) : strengths_(strengths), odds_(strengths.size()) {
    // A long line of agents that each only beat the next can lie further apart than odds reach.
    constexpr double widest = 300;
    for (std::size_t i = 0; i < odds_.size(); ++i)
      odds_[i] = std::abs(strengths[i]) < widest ? exponential(strengths[i]) : 0;
  }

  double of(Link link, double head_start = 0) const {
    const double own = odds_[link.a], other = odds_[link.b];
    if (head_start == 0 && own * other > 0) return own / (own + other);
    return expected_share(strengths_[link.a] + head_start - strengths_[link.b]);
  }

 private:
  const std::vector<double>& strengths_;
  std::vector<double> odds_;
};

/// Newton's method. The logistic loss is self-concordant in Bach's sense, so a step of length d that is cut
/// to log(1 + d) always gains likelihood, and no line search is needed.
std::vector<double> most_likely_strengths(const std::vector<int>& roots, const std::vector<Link>& links,
                                          const auto& contest_of_link) {
  constexpr int most_steps = 1000;
  constexpr double settled = 1e-7;
  std::vector<double> strengths(roots.size()), information(links.size());
  if (links.empty()) return strengths;
  for (int steps = 0; steps < most_steps; ++steps) {
    const Shares shares(strengths);
    std::vector<double> surplus(roots.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
      const auto [a, b] = links[i];
      const auto [matches, points, head_start] = contest_of_link(i);
      const double share = shares.of(links[i], head_start);
      surplus[a] += points - matches * share;
      surplus[b] -= points - matches * share;
      information[i] = matches * match_information(share);
    }
    const std::vector<double> step = solve_laplacian(roots, {links, information}, std::move(surplus));
    double length = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (information[i] > 0) length = std::max(length, std::abs(step[links[i].a] - step[links[i].b]));
    }
    const double cut = length > settled ? logarithm(1 + length) / length : 1;
    for (std::size_t i = 0; i < strengths.size(); ++i) strengths[i] += cut * step[i];
    if (length <= settled) return strengths;
  }
  throw std::range_error("the ratings do not settle");
}

/// Of the graph with an arrow from one agent to another wherever `has_arrow(its half-points against it)`.
std::vector<int> components_among(int agents, const Encounters& encounters, const auto& has_arrow) {
  std::vector<std::vector<int>> arrows(agents);
  for (std::size_t i = 0; i < encounters.links.size(); ++i) {
    const auto [a, b] = encounters.links[i];
    const auto [counts, matches, half_points] = encounters.results[i];
    if (has_arrow(half_points)) arrows[a].push_back(b);
    if (has_arrow(2 * matches - half_points)) arrows[b].push_back(a);
  }
  return ai::strong_component_roots(arrows);
}

/// Gives each encounter's contest, with the imagined draws between tiers. There may be millions, so none is
/// kept.
class Contests {
 public:
  Contests(const Encounters& encounters, const std::vector<int>& tier)
      : encounters_(encounters), tier_(tier), matches_outside_(tier.size()) {
    for (std::size_t i = 0; i < encounters.links.size(); ++i) {
      if (is_within_tier(i)) continue;
      for (const int agent : {encounters.links[i].a, encounters.links[i].b})
        matches_outside_[tier[agent]] += encounters.results[i].matches;
    }
  }

  bool is_within_tier(std::size_t i) const {
    return tier_[encounters_.links[i].a] == tier_[encounters_.links[i].b];
  }

  Contest operator[](std::size_t i) const {
    const auto [a, b] = encounters_.links[i];
    const double matches = encounters_.results[i].matches;
    const double draws =
        is_within_tier(i) ? 0 : matches / std::min(matches_outside_[tier_[a]], matches_outside_[tier_[b]]);
    return {matches + draws, encounters_.results[i].half_points / 2.0 + draws / 2};
  }

 private:
  const Encounters& encounters_;
  const std::vector<int>& tier_;
  std::vector<double> matches_outside_;
};

std::vector<double> strengths_by_tier(const Encounters& encounters, const StrengthFit& fit) {
  const std::vector<int>& tier = fit.tier;
  const Contests contests(encounters, tier);
  std::vector<double> strengths = most_likely_strengths(tier, encounters.links, [&](std::size_t i) {
    return contests.is_within_tier(i) ? contests[i] : Contest{};
  });

  // Each tier now moves as one with the agent that stands for it. The others are held.
  std::vector<Link> between;
  std::vector<std::uint32_t> encounter_of;
  for (std::uint32_t i = 0; i < encounters.links.size(); ++i) {
    if (contests.is_within_tier(i)) continue;
    const auto [a, b] = encounters.links[i];
    between.push_back({static_cast<std::uint16_t>(tier[a]), static_cast<std::uint16_t>(tier[b])});
    encounter_of.push_back(i);
  }
  std::vector<int> roots(tier.size());
  for (int agent = 0; agent < std::ssize(tier); ++agent)
    roots[agent] = tier[agent] == agent ? tier[fit.group[agent]] : agent;
  const std::vector<double> shifts = most_likely_strengths(roots, between, [&](std::size_t i) {
    const auto [a, b] = encounters.links[encounter_of[i]];
    Contest contest = contests[encounter_of[i]];
    contest.head_start = strengths[a] - strengths[b];
    return contest;
  });
  for (std::size_t agent = 0; agent < tier.size(); ++agent) strengths[agent] += shifts[tier[agent]];
  return strengths;
}

/// The variance of the points in some independent units, each a match or a pair, from their residuals.
/// `resistance` is the variance that independent matches would leave in the two agents' difference.
///
/// The fit absorbs a part of each residual, its leverage, which is given back as in the HC2 estimator. Few
/// residuals, or pairs that all split, would claim a precision that is not there. So the estimate is blended
/// with the most that units can vary, which weighs as much as two even pairs for each rating that is fitted.
double variance_of_points(std::span<const std::uint32_t> by_half_points, double share, double resistance) {
  const double unit_matches = static_cast<double>(by_half_points.size() - 1) / 2;
  const double unit_information = unit_matches * match_information(share);
  double units = 0, squares = 0;
  for (std::size_t half_points = 0; half_points < by_half_points.size(); ++half_points) {
    const auto count = static_cast<double>(by_half_points[half_points]);
    const double residual = static_cast<double>(half_points) / 2 - unit_matches * share;
    units += count;
    squares += count * residual * residual;
  }
  const double most = units * unit_matches * unit_information;
  return (squares + resistance * most) / (1 - unit_information * resistance + resistance);
}

}  // namespace

StrengthFit fit_strengths(int agents, const Encounters& encounters) {
  StrengthFit fit{
      .group = components_among(agents, encounters, [](std::uint32_t /*taken*/) { return true; }),
      .tier = components_among(agents, encounters, [](std::uint32_t taken) { return taken > 0; })};
  fit.strengths = strengths_by_tier(encounters, fit);
  return fit;
}

Variances variances_of(const StrengthFit& fit, const Encounters& encounters, std::vector<int> order,
                       const std::vector<double>& origin) {
  const std::vector<Link>& links = encounters.links;
  const Contests contests(encounters, fit.tier);
  const Shares shares(fit.strengths);
  std::vector<double> weights(links.size());
  for (std::size_t i = 0; i < links.size(); ++i)
    weights[i] = contests[i].matches * match_information(shares.of(links[i]));
  const InverseLaplacian if_independent(fit.group, {links, weights}, std::move(order));

  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto& [singles, pairs, double_forfeits] = *encounters.results[i].counts;
    if (contests.is_within_tier(i)) {
      const double share = shares.of(links[i]),
                   resistance = if_independent.of_difference(links[i].a, links[i].b);
      weights[i] =
          variance_of_points(singles, share, resistance) + variance_of_points(pairs, share, resistance);
    } else {
      // Results that all went one way show no spread, so a pair counts as a single match.
      weights[i] *= 2 - static_cast<double>(singles.front() + singles.back()) / encounters.results[i].matches;
    }
  }
  return if_independent.sandwich({links, weights}, origin);
}

}  // namespace holmgang::lab
