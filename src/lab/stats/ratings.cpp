#include "lab/stats/ratings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "lab/stats/bradley_terry.hpp"
#include "lab/stats/elo.hpp"

namespace holmgang::lab {
namespace {

/// From logits. Where no maximum exists the normal interval is far too wide, and would not even exclude a tie
/// after twenty straight wins. Wilson's takes its place, which on this scale is symmetric too.
ai::Estimate elo_estimate(double value, double variance, bool well_posed) {
  double margin = ai::estimate_with_error(0, std::sqrt(std::max(variance, 0.0))).high;
  if (!well_posed) margin = 2 * logarithm(margin / 2 + std::sqrt(margin * margin / 4 + 1));
  return {elo_per_logit * value, elo_per_logit * (value - margin), elo_per_logit * (value + margin)};
}

/// The main field is the tier that is larger than any other.
void flag_outside_main_field(const std::vector<int>& members, const StrengthFit& fit,
                             std::vector<Rating>& ratings) {
  std::vector<int> tier_size(fit.tier.size());
  for (const int agent : members) ++tier_size[fit.tier[agent]];
  const int largest = std::ranges::max(tier_size);
  const bool has_main_field = members.size() > 1 && std::ranges::count(tier_size, largest) == 1;
  for (const int agent : members) {
    if (has_main_field && tier_size[fit.tier[agent]] == largest) continue;
    Rating& rating = ratings[agent];
    rating.flag = RatingFlag::one_sided;
    if (rating.points == 0) rating.flag = RatingFlag::winless;
    if (rating.points == static_cast<double>(rating.matches)) rating.flag = RatingFlag::unbeaten;
  }
}

/// Measures each of `members` from the mean of `origin`.
void place_on_scale(const std::vector<int>& members, const std::vector<int>& origin, const StrengthFit& fit,
                    std::vector<Rating>& ratings) {
  const auto mean_over_origin = [&](const auto& value_of) {
    double sum = 0;
    for (const int agent : origin) sum += value_of(agent);
    return sum / static_cast<double>(origin.size());
  };
  const auto covariance_with_origin = [&](int agent) {
    return mean_over_origin([&](int other) { return fit.covariance.at(agent, other); });
  };
  const double zero = mean_over_origin([&](int agent) { return fit.strengths[agent]; });
  const double variance_of_zero = mean_over_origin(covariance_with_origin);
  const bool zero_is_flagged = origin.size() == 1 && ratings[origin.front()].flag != RatingFlag::none;
  for (const int agent : members) {
    Rating& rating = ratings[agent];
    const ai::Estimate elo =
        elo_estimate(fit.strengths[agent] - zero,
                     fit.covariance.at(agent, agent) - 2 * covariance_with_origin(agent) + variance_of_zero,
                     rating.flag == RatingFlag::none && !zero_is_flagged);
    rating.elo = elo.value;
    rating.low = elo.low;
    rating.high = elo.high;
  }
}

/// Ratings that differ only by rounding count as equal.
double elo_for_ranking(const Rating& rating) { return std::round(rating.elo * 1e6); }

bool ranks_above(const Rating& a, const Rating& b) {
  const double first = elo_for_ranking(a), second = elo_for_ranking(b);
  return first != second ? first > second : a.name < b.name;
}

void rank_with_leads(std::vector<int> members, const StrengthFit& fit, std::vector<Rating>& ratings) {
  std::ranges::sort(members, [&](int a, int b) { return ranks_above(ratings[a], ratings[b]); });
  for (std::size_t i = 1; i < members.size(); ++i) {
    const int ahead = members[i - 1], behind = members[i];
    const bool tied = elo_for_ranking(ratings[ahead]) == elo_for_ranking(ratings[behind]);
    ratings[behind].rank = tied ? ratings[ahead].rank : static_cast<int>(i) + 1;
    ratings[ahead].lead =
        elo_estimate(fit.strengths[ahead] - fit.strengths[behind],
                     fit.covariance.of_difference(ahead, behind), fit.tier[ahead] == fit.tier[behind]);
  }
}

/// The largest first, and then by their first names.
std::vector<std::vector<int>> members_by_group(const StrengthFit& fit) {
  std::vector<std::vector<int>> groups(fit.group.size());
  for (int agent = 0; agent < std::ssize(fit.group); ++agent) groups[fit.group[agent]].push_back(agent);
  std::erase(groups, std::vector<int>());
  std::ranges::sort(groups, {}, [](const std::vector<int>& members) {
    return std::pair(-std::ssize(members), members.front());
  });
  return groups;
}

/// "'a', 'b' and 3 more", or empty.
std::string names_flagged(const Ratings& ratings, RatingFlag flag) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> names;
  for (const Rating& rating : ratings.agents) {
    if (rating.flag == flag) names.push_back(in_quotes(rating.name));
  }
  if (names.size() > most_named) {
    names[most_named - 1] = fmt::format("{} more", names.size() - most_named + 1);
    names.resize(most_named);
  }
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

}  // namespace

std::string flag_name(RatingFlag flag) {
  constexpr std::array names{"", "unbeaten", "winless", "one-sided"};
  return names.at(static_cast<std::size_t>(flag));
}

Ratings rate(const ResultTally& tally, const std::optional<std::string>& anchor) {
  const std::vector<std::string> names = tally.names();
  const std::string anchor_name = anchor ? spelling_among(names, *anchor) : "";
  if (anchor && !std::ranges::binary_search(names, anchor_name))
    throw InputError(unknown_name("anchor", *anchor, names));
  if (names.empty()) return {};
  const auto number_of = [&](const std::string& name) {
    return static_cast<int>(std::ranges::lower_bound(names, name) - names.begin());
  };

  std::vector<Rating> ratings(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) ratings[i].name = names[i];
  std::vector<Encounter> encounters;
  encounters.reserve(tally.pairings());
  bool has_double_forfeits = false;
  for (int a = 0; a < std::ssize(names); ++a) {
    for (int b = a + 1; b < std::ssize(names); ++b) {
      const ResultTally::Pairing* counts = tally.find(names[a], names[b]);
      if (counts == nullptr) continue;
      const Encounter encounter{a, b, *counts};
      for (const int agent : {a, b})
        ratings[agent].matches += static_cast<std::int64_t>(encounter.matches()) + counts->double_forfeits;
      ratings[a].points += encounter.points();
      ratings[b].points += encounter.matches() - encounter.points();
      if (encounter.matches() > 0) encounters.push_back(encounter);
      has_double_forfeits = has_double_forfeits || counts->double_forfeits > 0;
    }
  }

  const StrengthFit fit = fit_strengths(static_cast<int>(names.size()), encounters);
  int groups = 0;
  for (const std::vector<int>& members : members_by_group(fit)) {
    for (const int agent : members) ratings[agent].group = groups;
    ++groups;
    flag_outside_main_field(members, fit, ratings);
    const bool anchored = anchor && std::ranges::binary_search(members, number_of(anchor_name));
    place_on_scale(members, anchored ? std::vector{number_of(anchor_name)} : members, fit, ratings);
    rank_with_leads(members, fit, ratings);
  }
  std::ranges::sort(ratings, ranks_above);
  return {std::move(ratings), groups, has_double_forfeits};
}

std::vector<std::string> caveats_of(const Ratings& ratings) {
  std::vector<std::string> caveats;
  if (ratings.groups > 1) {
    caveats.push_back(fmt::format(
        "The agents fall into {} groups that never met{}. Ratings in different groups cannot be compared.",
        ratings.groups, ratings.has_double_forfeits ? ", except in matches that both sides forfeited" : ""));
  }
  const auto explain = [&](RatingFlag flag, const char* fact, const char* limit) {
    if (const std::string names = names_flagged(ratings, flag); !names.empty())
      caveats.push_back(fmt::format("{} {}, so the results set no {}.", names, fact, limit));
  };
  explain(RatingFlag::unbeaten, "won every match", "upper limit: trust only the interval's low end");
  explain(RatingFlag::winless, "lost every match", "lower limit: trust only the interval's high end");
  explain(RatingFlag::one_sided, "only won, or only lost, against some part of the field",
          "limit to that gap");
  return caveats;
}

}  // namespace holmgang::lab
