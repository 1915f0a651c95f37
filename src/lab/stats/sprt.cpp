#include "lab/stats/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lab/stats/elo.hpp"

namespace holmgang::lab {
namespace {

/// One number for each outcome. Single matches use the first three.
using ByOutcome = std::array<double, 5>;

class OutcomeSample {
 public:
  explicit OutcomeSample(std::span<const std::int64_t> counts)
      : counts_(counts),
        total_(static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::int64_t{0}))) {}

  bool empty() const { return total_ == 0; }

  double log_likelihood(const ByOutcome& chances) const {
    double sum = 0;
    for (std::size_t i = 0; i < counts_.size(); ++i)
      sum += counts_[i] > 0 ? static_cast<double>(counts_[i]) * logarithm(chances[i]) : 0;
    return sum;
  }

  ByOutcome likeliest_with_mean(double mean) const {
    ByOutcome excess{};
    for (std::size_t i = 0; i < counts_.size(); ++i) excess[i] = score(i) - mean;
    return likeliest_balancing(excess);
  }

  /// The mean score is to exceed a half by `lead` standard deviations. Each round solves that condition as
  /// linearised at the last answer.
  ByOutcome likeliest_with_standard_lead(double lead) const {
    constexpr int most_rounds = 100;
    ByOutcome chances{};
    std::fill_n(chances.begin(), counts_.size(), 1 / static_cast<double>(counts_.size()));
    for (int round = 0; round < most_rounds; ++round) {
      double mean = 0, variance = 0;
      for (std::size_t i = 0; i < counts_.size(); ++i) mean += chances[i] * score(i);
      const auto squared_deviation = [&](std::size_t i) { return (score(i) - mean) * (score(i) - mean); };
      for (std::size_t i = 0; i < counts_.size(); ++i) variance += chances[i] * squared_deviation(i);
      if (variance <= 0) break;
      ByOutcome excess{};
      for (std::size_t i = 0; i < counts_.size(); ++i)
        excess[i] = score(i) - 0.5 - lead * (variance + squared_deviation(i)) / (2 * std::sqrt(variance));
      const ByOutcome before = std::exchange(chances, likeliest_balancing(excess));
      if (std::ranges::equal(before, chances, [](double a, double b) { return std::abs(a - b) < 1e-11; }))
        break;
    }
    return chances;
  }

 private:
  double score(std::size_t outcome) const {
    return static_cast<double>(outcome) / static_cast<double>(counts_.size() - 1);
  }

  /// The likeliest chances under which `excess`, which has both signs, averages zero. Each is the observed
  /// share over 1 + t * excess, for a multiplier t that is found by bisection. If t ends at a limit of its
  /// range, the rest of the probability goes to an outcome that was never seen. That is what keeps a short
  /// run of equal results from looking certain.
  ByOutcome likeliest_balancing(const ByOutcome& excess) const {
    constexpr int halvings = 50;
    const auto [least, most] = std::ranges::minmax_element(excess);
    double low = -1 / *most, high = -1 / *least, multiplier = 0;
    ByOutcome chances{};
    for (int i = 0; i < halvings; ++i) {
      multiplier = (low + high) / 2;
      double balance = 0;
      for (std::size_t outcome = 0; outcome < counts_.size(); ++outcome) {
        if (counts_[outcome] == 0) continue;
        chances[outcome] =
            static_cast<double>(counts_[outcome]) / (total_ * (1 + multiplier * excess[outcome]));
        balance += chances[outcome] * excess[outcome];
      }
      (balance > 0 ? low : high) = multiplier;
    }
    const double rest = 1 - std::accumulate(chances.begin(), chances.end(), 0.0);
    chances[(multiplier > 0 ? least : most) - excess.begin()] += std::max(rest, 0.0);
    return chances;
  }

  std::span<const std::int64_t> counts_;
  double total_;
};

}  // namespace

double Sprt::lower_bound() const { return logarithm(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return logarithm((1 - beta) / alpha); }

Verdict Sprt::verdict(double llr) const {
  if (llr >= upper_bound()) return Verdict::better;
  return llr <= lower_bound() ? Verdict::not_better : Verdict::undecided;
}

double Sprt::log_likelihood_ratio(std::span<const std::int64_t> counts) const {
  const OutcomeSample sample(counts);
  if (sample.empty()) return 0;
  const double matches_in_unit = static_cast<double>(counts.size() - 1) / 2;
  const auto log_likelihood_at = [&](double elo) {
    return sample.log_likelihood(
        model == EloModel::logistic
            ? sample.likeliest_with_mean(expected_share(elo / elo_per_logit))
            : sample.likeliest_with_standard_lead(std::sqrt(matches_in_unit) * elo / elo_per_deviation));
  };
  return log_likelihood_at(elo1) - log_likelihood_at(elo0);
}

double Sprt::slowest_matches_left(double llr) const {
  const double step = (elo1 - elo0) / elo_per_deviation;
  return std::max(0.0, (upper_bound() - llr) * (llr - lower_bound())) / (step * step);
}

}  // namespace holmgang::lab
