#include "lab/stats/ratings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "lab/stats/bradley_terry.hpp"
#include "lab/stats/cycles.hpp"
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

/// The agents that have one scale.
struct RatedGroup {
  std::vector<int> members;  ///< Best first.
  double zero = 0;           ///< The strength that has the rating 0.
  bool zero_is_flagged = false;
};

/// Ratings that differ only by rounding count as equal.
double elo_for_ranking(const Rating& rating) { return std::round(rating.elo * 1e6); }

bool ranks_above(const Rating& a, const Rating& b) {
  const double first = elo_for_ranking(a), second = elo_for_ranking(b);
  return first != second ? first > second : a.name < b.name;
}

/// Measures each of `members` from the mean of `origin`.
RatedGroup place_on_scale(const std::vector<int>& members, const std::vector<int>& origin,
                          const StrengthFit& fit, std::vector<Rating>& ratings) {
  RatedGroup group{members, 0, origin.size() == 1 && ratings[origin.front()].flag != RatingFlag::none};
  for (const int agent : origin) group.zero += fit.strengths[agent];
  group.zero /= static_cast<double>(origin.size());
  for (const int agent : members) ratings[agent].elo = elo_per_logit * (fit.strengths[agent] - group.zero);
  std::ranges::sort(group.members, [&](int a, int b) { return ranks_above(ratings[a], ratings[b]); });
  return group;
}

void rank_with_intervals(const RatedGroup& group, const StrengthFit& fit, const Variances& variances,
                         std::vector<Rating>& ratings) {
  for (const int agent : group.members) {
    Rating& rating = ratings[agent];
    const ai::Estimate elo = elo_estimate(fit.strengths[agent] - group.zero, variances.from_origin[agent],
                                          rating.flag == RatingFlag::none && !group.zero_is_flagged);
    rating.low = elo.low;
    rating.high = elo.high;
  }
  for (std::size_t i = 1; i < group.members.size(); ++i) {
    const int ahead = group.members[i - 1], behind = group.members[i];
    const bool tied = elo_for_ranking(ratings[ahead]) == elo_for_ranking(ratings[behind]);
    ratings[behind].rank = tied ? ratings[ahead].rank : static_cast<int>(i) + 1;
    ratings[ahead].lead = elo_estimate(fit.strengths[ahead] - fit.strengths[behind],
                                       variances.from_next[ahead], fit.tier[ahead] == fit.tier[behind]);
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

std::string cycle_caveat(const Ratings& ratings) {
  const auto name = [&](std::size_t win) {
    return in_quotes(ratings.agents[ratings.cycles.front().at(win).winner].name);
  };
  const std::size_t count = ratings.cycles.size();
  return fmt::format(
      "{0} beats {1}, {1} beats {2} and {2} beats {0}, each beyond chance. One rating for each agent hides "
      "such "
      "a cycle{3}.",
      name(0), name(1), name(2),
      count == 1 ? ""
                 : fmt::format(", and there are {}{}", ratings.has_more_cycles ? "more than " : "", count));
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
  Encounters encounters;
  encounters.links.reserve(tally.pairings());
  encounters.results.reserve(tally.pairings());
  bool has_double_forfeits = false;
  tally.for_each([&](std::uint16_t a, std::uint16_t b, const ResultTally::Pairing& counts) {
    const std::uint32_t matches = counts.matches(), half_points = counts.half_points();
    for (const int agent : {a, b}) ratings[agent].matches += matches + counts.double_forfeits;
    ratings[a].points += half_points / 2.0;
    ratings[b].points += matches - half_points / 2.0;
    has_double_forfeits = has_double_forfeits || counts.double_forfeits > 0;
    if (matches == 0) return;
    encounters.links.push_back({a, b});
    encounters.results.push_back({&counts, matches, half_points});
  });

  const StrengthFit fit = fit_strengths(static_cast<int>(names.size()), encounters);
  std::vector<RatedGroup> groups;
  std::vector<int> order;
  std::vector<double> weights_in_origin(names.size());
  for (const std::vector<int>& members : members_by_group(fit)) {
    for (const int agent : members) ratings[agent].group = static_cast<int>(groups.size());
    flag_outside_main_field(members, fit, ratings);
    const bool anchored = anchor && std::ranges::binary_search(members, number_of(anchor_name));
    const std::vector<int> origin = anchored ? std::vector{number_of(anchor_name)} : members;
    for (const int agent : origin) weights_in_origin[agent] = 1 / static_cast<double>(origin.size());
    groups.push_back(place_on_scale(members, origin, fit, ratings));
    order.insert(order.end(), groups.back().members.begin(), groups.back().members.end());
  }
  const Variances variances = variances_of(fit, encounters, std::move(order), weights_in_origin);
  for (const RatedGroup& group : groups) rank_with_intervals(group, fit, variances, ratings);
  std::ranges::sort(ratings, ranks_above);

  constexpr std::size_t most_cycles = 10;
  std::vector<Cycle> cycles = find_cycles(tally, ratings, most_cycles + 1);
  const bool has_more_cycles = cycles.size() > most_cycles;
  if (has_more_cycles) cycles.pop_back();
  return {std::move(ratings), static_cast<int>(groups.size()), has_double_forfeits, std::move(cycles),
          has_more_cycles};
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
  if (!ratings.cycles.empty()) caveats.push_back(cycle_caveat(ratings));
  return caveats;
}

Value cycles_json(const Ratings& ratings) {
  Value::List cycles;
  for (const Cycle& cycle : ratings.cycles) {
    Value::List agents, shares, matches;
    for (const CycleWin& win : cycle) {
      agents.emplace_back(ratings.agents[win.winner].name);
      shares.emplace_back(win.share);
      matches.emplace_back(win.matches);
    }
    cycles.emplace_back(Value::Object{{"agents", agents}, {"shares", shares}, {"matches", matches}});
  }
  return Value::Object{{"cycles", cycles}, {"more_cycles", ratings.has_more_cycles}};
}

}  // namespace holmgang::lab
