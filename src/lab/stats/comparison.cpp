#include "lab/stats/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "lab/stats/elo.hpp"
#include "lab/stats/stopped_interval.hpp"

namespace holmgang::lab {
namespace {

/// Indexes of a plan's agents.
constexpr int new_agent = 0, old_agent = 1, shared_opponent = 2;

/// Against an opponent midway between them, each agent is half their gap away from an even score.
double gap_per_pair_elo(const ComparisonPlan& plan) {
  return plan.design() == PairDesign::common_opponent ? 2 : 1;
}

/// The plan's test, as it applies to the scores of pairs.
Sprt test_of_pairs(const ComparisonPlan& plan) {
  Sprt test = plan.test;
  if (test.model == EloModel::logistic) {
    test.elo0 /= gap_per_pair_elo(plan);
    test.elo1 /= gap_per_pair_elo(plan);
  }
  return test;
}

/// Matches are numbered from 0, and 2n and 2n + 1 are a pair.
class ComparisonSchedule {
 public:
  explicit ComparisonSchedule(const ComparisonPlan& plan)
      : plan_(plan), per_seed_(plan.design() == PairDesign::fixed_roles ? 1 : 2) {}

  std::optional<Batch> next_batch() {
    if (scheduled_ >= plan_.most_matches()) return std::nullopt;
    // The map takes the match's seed, so `holmgang match` can play any of them again.
    Batch batch{seed_of(scheduled_)};
    for (int i = 0; i < per_seed_; ++i, ++scheduled_) {
      const auto [first, second] = agents_in(scheduled_);
      batch.fixtures.push_back({scheduled_, batch.map_seed, {plan_.agents[first], plan_.agents[second]}});
    }
    return batch;
  }

  /// By team.
  std::array<int, 2> agents_in(std::int64_t match) const {
    const bool is_second = match % 2 == 1;
    std::array agents{new_agent, old_agent};
    int team = plan_.team.value_or(0);
    if (plan_.design() == PairDesign::swapped_sides) team = is_second ? 1 : 0;
    if (plan_.design() == PairDesign::common_opponent) {
      agents = {is_second ? old_agent : new_agent, shared_opponent};
      if (!plan_.team) team = static_cast<int>(derive_seed(seed_of(match), "side") % 2);
    }
    if (team == 1) std::swap(agents[0], agents[1]);
    return agents;
  }

 private:
  Seed seed_of(std::int64_t match) const { return derive_seed(plan_.seed, "compare", match / per_seed_); }

  const ComparisonPlan& plan_;
  int per_seed_;
  std::int64_t scheduled_ = 0;
};

/// Returns whether this is the agent's first fault, or its first crash.
bool add_to_tally(AgentTally& tally, const MatchResult& result, int team) {
  const double points = points_in_pair(result, team);
  ++(points == 1 ? tally.wins : (points == 0 ? tally.losses : tally.draws));
  bool crashed = false, faulty = false;
  for (const PlayerResult& player : result.teams.at(team).players) {
    tally.timeouts += player.faults.timeouts;
    tally.invalid_actions += player.faults.invalid_actions;
    crashed = crashed || player.faults.crashed;
    faulty = faulty || crashed || player.faults.timeouts > 0 || player.faults.invalid_actions > 0;
  }
  tally.faulty_matches += faulty ? 1 : 0;
  tally.crashed_matches += crashed ? 1 : 0;
  return (faulty && tally.faulty_matches == 1) || (crashed && tally.crashed_matches == 1);
}

/// Returns the half-points that the match adds to its pair.
int add_to_comparison(Comparison& comparison, const MatchResult& result, std::array<int, 2> agents,
                      const ComparisonHooks& hooks) {
  ++comparison.matches;
  const bool first_is_news = add_to_tally(comparison.tallies[agents[0]], result, 0);
  const bool second_is_news = add_to_tally(comparison.tallies[agents[1]], result, 1);
  if ((first_is_news || second_is_news) && hooks.on_first_fault) hooks.on_first_fault(result);
  // NEW's side gets what it scored and what OLD did not. These differ only if both teams forfeit.
  const auto for_new = [&](int team) {
    return agents.at(team) == new_agent ? points_in_pair(result, team) : 1 - points_in_pair(result, team);
  };
  return static_cast<int>(for_new(agents[0] == shared_opponent ? 1 : 0) +
                          for_new(agents[1] == shared_opponent ? 0 : 1));
}

}  // namespace

PairDesign ComparisonPlan::design() const {
  if (agents.size() > shared_opponent) return PairDesign::common_opponent;
  return team ? PairDesign::fixed_roles : PairDesign::swapped_sides;
}

std::int64_t ComparisonPlan::most_matches() const {
  if (cap) return *cap / 2 * 2;
  // Five times the slowest case's mean, in round hundreds.
  const double hundreds = std::ceil(5 * test_of_pairs(*this).slowest_matches_left(0) / 100);
  return 100 * static_cast<std::int64_t>(std::clamp(hundreds, 2.0, 1e7));
}

Comparison compare_agents(const ComparisonPlan& plan, Runner& runner, const ComparisonHooks& hooks) {
  const Sprt test = test_of_pairs(plan);
  ComparisonSchedule schedule(plan);
  Comparison comparison{.tallies = std::vector<AgentTally>(plan.agents.size())};
  std::map<std::int64_t, MatchResult> waiting;
  int half_points = 0;
  const auto take = [&](const Outcome& outcome) {
    waiting.emplace(outcome.id, outcome.result);
    while (const auto due = waiting.extract(comparison.matches)) {
      half_points += add_to_comparison(comparison, due.mapped(), schedule.agents_in(due.key()), hooks);
      if (comparison.matches % 2 == 1) continue;
      ++comparison.pairs.at(std::exchange(half_points, 0));
      comparison.llr = test.log_likelihood_ratio(comparison.pairs);
      comparison.verdict = test.verdict(comparison.llr);
      if (hooks.after_pair) hooks.after_pair(comparison);
      if (comparison.verdict != Verdict::undecided) return false;
    }
    return true;
  };
  runner.play([&] { return schedule.next_batch(); }, take);
  return comparison;
}

Rating rate_new_agent(const ComparisonPlan& plan, const Comparison& comparison) {
  ResultTally tally;
  for (std::size_t half_points = 0; half_points < comparison.pairs.size(); ++half_points) {
    const double points = static_cast<double>(half_points) / 2, first = std::min(points, 1.0);
    tally.add_pair("new", "old", first, points - first, comparison.pairs[half_points]);
  }
  const std::vector<Rating> both = rate(tally, "old").agents;
  Rating rating = both.at(both.at(0).name == "new" ? 0 : 1);
  for (double* elo : {&rating.elo, &rating.low, &rating.high}) *elo *= gap_per_pair_elo(plan);
  if (comparison.verdict == Verdict::undecided || rating.flag != RatingFlag::none) return rating;

  const Sprt& test = plan.test;
  const ai::Estimate plain{rating.elo, rating.low, rating.high};
  const double error = test.model == EloModel::logistic
                           ? standard_error_of(plain)
                           : elo_per_deviation / std::sqrt(static_cast<double>(comparison.matches));
  const double other_bound = comparison.verdict == Verdict::better ? test.lower_bound() : test.upper_bound();
  const ai::Estimate lead =
      interval_after_stopping(plain, comparison.llr, other_bound, (test.elo1 - test.elo0) / error);
  rating.low = lead.low;
  rating.high = lead.high;
  return rating;
}

std::int64_t likely_matches(const ComparisonPlan& plan, const Comparison& so_far) {
  const Sprt test = test_of_pairs(plan);
  const auto played = static_cast<double>(so_far.matches);
  double total = played + test.slowest_matches_left(so_far.llr);
  if (so_far.llr != 0)
    total = std::min(total, played * (so_far.llr > 0 ? test.upper_bound() : test.lower_bound()) / so_far.llr);
  return std::llround(std::clamp(total, played, static_cast<double>(plan.most_matches())));
}

}  // namespace holmgang::lab
