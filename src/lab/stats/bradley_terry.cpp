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
  int a = 0, b = 0;
  double matches = 0, points = 0;
  double head_start = 0;  ///< Is added to the strength of `a`.
};

/// Of one match. The floor keeps the system solvable however far apart two agents are.
double match_information(double share) { return std::max(share * (1 - share), 1e-9); }

/// Newton's method. The logistic loss is self-concordant in Bach's sense, so a step of length d that is cut
/// to log(1 + d) always gains likelihood, and no line search is needed.
std::vector<double> most_likely_strengths(const std::vector<int>& roots,
                                          const std::vector<Contest>& contests) {
  constexpr int most_steps = 1000;
  constexpr double settled = 1e-7;
  std::vector<double> strengths(roots.size());
  if (contests.empty()) return strengths;
  for (int steps = 0; steps < most_steps; ++steps) {
    std::vector<double> surplus(roots.size());
    std::vector<WeightedLink> information;
    information.reserve(contests.size());
    for (const auto& [a, b, matches, points, head_start] : contests) {
      const double share = expected_share(strengths[a] + head_start - strengths[b]);
      surplus[a] += points - matches * share;
      surplus[b] -= points - matches * share;
      information.push_back({a, b, matches * match_information(share)});
    }
    const std::vector<double> step = solve_laplacian(roots, information, std::move(surplus));
    double length = 0;
    for (const Contest& contest : contests)
      length = std::max(length, std::abs(step[contest.a] - step[contest.b]));
    const double cut = length > settled ? logarithm(1 + length) / length : 1;
    for (std::size_t i = 0; i < strengths.size(); ++i) strengths[i] += cut * step[i];
    if (length <= settled) return strengths;
  }
  throw std::range_error("the ratings do not settle");
}

void find_groups_and_tiers(int agents, const std::vector<Encounter>& encounters, StrengthFit& fit) {
  std::vector<std::vector<int>> met(agents), took_points_from(agents);
  for (const Encounter& encounter : encounters) {
    met[encounter.a].push_back(encounter.b);
    met[encounter.b].push_back(encounter.a);
    if (encounter.points() > 0) took_points_from[encounter.a].push_back(encounter.b);
    if (encounter.points() < encounter.matches()) took_points_from[encounter.b].push_back(encounter.a);
  }
  fit.group = ai::strong_component_roots(met);
  fit.tier = ai::strong_component_roots(took_points_from);
}

/// One for each encounter, with the imagined draws between tiers.
std::vector<Contest> contests_of(const std::vector<Encounter>& encounters, const std::vector<int>& tier) {
  std::vector<double> matches_outside(tier.size());
  for (const Encounter& encounter : encounters) {
    if (tier[encounter.a] == tier[encounter.b]) continue;
    for (const int agent : {encounter.a, encounter.b}) matches_outside[tier[agent]] += encounter.matches();
  }
  std::vector<Contest> contests;
  contests.reserve(encounters.size());
  for (const Encounter& encounter : encounters) {
    const int first = tier[encounter.a], second = tier[encounter.b];
    const double draws =
        first == second ? 0 : encounter.matches() / std::min(matches_outside[first], matches_outside[second]);
    contests.push_back(
        {encounter.a, encounter.b, encounter.matches() + draws, encounter.points() + draws / 2});
  }
  return contests;
}

std::vector<double> strengths_by_tier(const std::vector<Contest>& contests, const StrengthFit& fit) {
  const std::vector<int>& tier = fit.tier;
  std::vector<Contest> within, between;
  for (const Contest& contest : contests)
    (tier[contest.a] == tier[contest.b] ? within : between).push_back(contest);
  std::vector<double> strengths = most_likely_strengths(tier, within);

  // Each tier now moves as one with the agent that stands for it. The others are held.
  for (Contest& contest : between) {
    contest.head_start = strengths[contest.a] - strengths[contest.b];
    contest.a = tier[contest.a];
    contest.b = tier[contest.b];
  }
  std::vector<int> roots(tier.size());
  for (int agent = 0; agent < std::ssize(tier); ++agent)
    roots[agent] = tier[agent] == agent ? tier[fit.group[agent]] : agent;
  const std::vector<double> shifts = most_likely_strengths(roots, between);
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

Covariance covariance_of_strengths(const std::vector<Encounter>& encounters,
                                   const std::vector<Contest>& contests, const StrengthFit& fit) {
  const auto share_in = [&](const Contest& contest) {
    return expected_share(fit.strengths[contest.a] - fit.strengths[contest.b]);
  };
  std::vector<WeightedLink> links;
  links.reserve(contests.size());
  for (const Contest& contest : contests)
    links.push_back({contest.a, contest.b, contest.matches * match_information(share_in(contest))});
  const Covariance if_independent = invert_laplacian(fit.group, links);

  for (std::size_t i = 0; i < links.size(); ++i) {
    auto& [a, b, weight] = links[i];
    const auto& [singles, pairs, double_forfeits] = encounters[i].counts;
    if (fit.tier[a] == fit.tier[b]) {
      const double share = share_in(contests[i]), resistance = if_independent.of_difference(a, b);
      weight = variance_of_points(singles, share, resistance) + variance_of_points(pairs, share, resistance);
    } else {
      // Results that all went one way show no spread, so a pair counts as a single match.
      weight *= 2 - static_cast<double>(singles.front() + singles.back()) / encounters[i].matches();
    }
  }
  return sandwich(if_independent, links);
}

}  // namespace

double Encounter::matches() const {
  std::int64_t total = 0;
  for (const std::int64_t count : counts.singles) total += count;
  for (const std::int64_t count : counts.pairs) total += 2 * count;
  return static_cast<double>(total);
}

double Encounter::points() const {
  std::int64_t half_points = counts.singles[1] + std::int64_t{2} * counts.singles[2];
  for (int i = 1; i < std::ssize(counts.pairs); ++i) half_points += std::int64_t{i} * counts.pairs[i];
  return static_cast<double>(half_points) / 2;
}

StrengthFit fit_strengths(int agents, const std::vector<Encounter>& encounters) {
  StrengthFit fit;
  find_groups_and_tiers(agents, encounters, fit);
  const std::vector<Contest> contests = contests_of(encounters, fit.tier);
  fit.strengths = strengths_by_tier(contests, fit);
  fit.covariance = covariance_of_strengths(encounters, contests, fit);
  return fit;
}

}  // namespace holmgang::lab
